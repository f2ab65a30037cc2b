add_custom_target(update_docs)

# generated_from_table(TOOL FILE TEST): the tool prints the end of the file, and the test fails if that is stale.
function(generated_from_table tool file test)
    add_executable(${tool} ${tool}.c)
    tactus_configure(${tool})
    set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(${tool} PRIVATE tactus::protocol)

    set(splice ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:${tool}> -DPAGE=${PROJECT_SOURCE_DIR}/${file})
    set(script -P ${CMAKE_CURRENT_SOURCE_DIR}/splice.cmake)
    add_test(NAME ${test} COMMAND ${splice} ${script})
    add_custom_target(update_${tool} COMMAND ${splice} -DWRITE=ON ${script} DEPENDS ${tool})
    add_dependencies(update_docs update_${tool})
endfunction()

generated_from_table(command_reference docs/commands.md commands_page_is_current)
generated_from_table(command_types clients/web/src/commands.ts command_types_are_current)
generated_from_table(wire_numbers clients/web/src/snapshots/numbers.ts wire_numbers_are_current)

# The pages' programs link the shared libraries, which a sanitizer's build has not.
if(TACTUS_SHARED AND NOT CMAKE_C_FLAGS MATCHES sanitize)
    tactus_node_test(manual manual/check.mjs)
endif()
