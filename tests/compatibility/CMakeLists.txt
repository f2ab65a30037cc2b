# docs/compatibility.md says what these tests hold each build to. They need the GNU tools.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()
set(fixtures ${PROJECT_SOURCE_DIR}/tests/fixtures/format1)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

tactus_sources(sources census/)
add_executable(census ${sources})
tactus_configure(census)
target_include_directories(census PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(census PRIVATE tactus::replay tactus::scene)

tactus_node_test(compatibility_promises promises.mjs $<TARGET_FILE:census>)
tactus_node_test(compatibility_files files.mjs)
tactus_node_test(compatibility_wire wire.mjs)
tactus_test(compatibility_sessions SOURCES sessions.c LIBRARIES tactus::replay)
target_compile_definitions(test_compatibility_sessions PRIVATE FIXTURES="${fixtures}")

# ---- A program that sees only the headers of release 1.0 ----

tactus_sources(sources release-1.0/)
add_library(program_of_1_0 OBJECT ${sources})
tactus_configure(program_of_1_0)
target_include_directories(program_of_1_0 PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(program_of_1_0 PRIVATE FIXTURES="${fixtures}")
target_link_libraries(program_of_1_0 PUBLIC PkgConfig::cmocka)

set(static_libraries tactus::client tactus::replay tactus::server tactus::threads)
set(libraries ${static_libraries})
if(TARGET tactus_server_shared)
    list(TRANSFORM libraries REPLACE "::(.*)" "_\\1_shared")
endif()
tactus_test(compatibility_program LIBRARIES program_of_1_0 ${libraries} tactus_shared pthread)

# ---- Later releases, each made by replacing a few of today's objects ----

function(raise_revision target)
    target_sources(${target} PRIVATE later/revision.c)
    target_link_options(${target} PRIVATE LINKER:--wrap=tac_world_step,--wrap=tac_world_step_in)
endfunction()

foreach(need jansson libuv)
    pkg_check_modules(${need} REQUIRED IMPORTED_TARGET ${need})
endforeach()
get_target_property(links tactus LINK_LIBRARIES)
add_executable(tactus_next_revision $<TARGET_OBJECTS:tactus>)
tactus_configure(tactus_next_revision)
target_link_libraries(tactus_next_revision PRIVATE ${links})
raise_revision(tactus_next_revision)
foreach(script files wire)
    tactus_node_test(compatibility_${script}_next_revision later/run.mjs $<TARGET_FILE:tactus_next_revision> ${script}.mjs)
endforeach()

tactus_test(compatibility_sessions_next_revision SOURCES sessions.c LIBRARIES tactus::replay)
target_compile_definitions(test_compatibility_sessions_next_revision PRIVATE FIXTURES="${fixtures}")
raise_revision(test_compatibility_sessions_next_revision)

# One struct that the library reads in a list, one that it fills, and one that it fills in a list.
foreach(header vehicle world query)
    set(path ${PROJECT_SOURCE_DIR}/engine/include/tactus/${header}.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(REGEX REPLACE "} tac_(wheel|body_info|hit);" "    tac_vec3 added_later;\n\\0" text "${text}")
    file(CONFIGURE OUTPUT grown/tactus/${header}.h CONTENT "${text}" @ONLY)
endforeach()
set(users commands/table.c control/vehicle_commands.c query/hits.c query/query.c state/read.c)
list(TRANSFORM users PREPEND ${PROJECT_SOURCE_DIR}/engine/)
tactus_test(compatibility_program_grown_structs SOURCES later/growth.c ${users}
    LIBRARIES program_of_1_0 ${static_libraries} tactus_shared pthread)
target_include_directories(test_compatibility_program_grown_structs
    PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/grown ${PROJECT_SOURCE_DIR}/engine)

if(TARGET tactus_server_shared)
    add_custom_target(record_release
        COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/record/main.mjs $<TARGET_FILE:tactus> $<TARGET_FILE:census>)
    add_dependencies(record_release tactus_installable)
endif()
