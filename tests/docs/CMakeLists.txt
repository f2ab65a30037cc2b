add_executable(command_reference command_reference.c)
tactus_configure(command_reference)
set_target_properties(command_reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(command_reference PRIVATE tactus::engine)

set(splice ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:command_reference> -DPAGE=${PROJECT_SOURCE_DIR}/docs/commands.md)
add_test(NAME commands_page_is_current COMMAND ${splice} -P ${CMAKE_CURRENT_SOURCE_DIR}/splice.cmake)
add_custom_target(update_docs COMMAND ${splice} -DWRITE=ON -P ${CMAKE_CURRENT_SOURCE_DIR}/splice.cmake
    DEPENDS command_reference)
