pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)

# The rig reaches into the server's private headers.
add_library(server_support STATIC process.c replays.c rig.c talk.c)
tactus_configure(server_support)
target_include_directories(server_support PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_compile_definitions(server_support
    PUBLIC _DEFAULT_SOURCE
    PRIVATE TACTUS_PROGRAM="$<TARGET_FILE:tactus>" SERVER_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(server_support PUBLIC cli_program tactus::server tactus::client PkgConfig::libuv)

foreach(subject asides choirs clock command_line commands crashes end_to_end events faults geometry grants hooks inputs joining limits
        media messages mishaps neighbours power_cuts queries receipts recovery restoring resuming rewinding rooms
        slow_clients workers)
    tactus_test(server_${subject} SOURCES ${subject}.c LIBRARIES server_support)
endforeach()
target_compile_definitions(test_server_limits PRIVATE SERVER_PAGE="${PROJECT_SOURCE_DIR}/docs/server.md")
target_compile_definitions(test_server_media PRIVATE MEDIA_SCENE="${CMAKE_CURRENT_SOURCE_DIR}/media.json")
foreach(subject choirs media rooms)
    target_include_directories(test_server_${subject} PRIVATE ${PROJECT_SOURCE_DIR}/protocol)
endforeach()
pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)
target_link_libraries(test_server_resuming PRIVATE PkgConfig::libsodium)
tactus_fuzz(recovery SOURCES fuzz_recovery.c LIBRARIES server_support)
foreach(subject end_to_end geometry hooks media neighbours queries receipts workers)
    tactus_threaded(server_${subject} test_server_${subject})
endforeach()

tactus_test(server_operating SOURCES operating.c LIBRARIES server_support)
tactus_threaded(server_operating test_server_operating)

add_executable(example_client ${PROJECT_SOURCE_DIR}/examples/client.c)
tactus_configure(example_client)
target_link_libraries(example_client PRIVATE tactus::client)
target_compile_definitions(test_server_end_to_end PRIVATE EXAMPLE_CLIENT="$<TARGET_FILE:example_client>")
add_dependencies(test_server_end_to_end example_client)
