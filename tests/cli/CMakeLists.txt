pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
set(fixtures ${PROJECT_SOURCE_DIR}/tests/fixtures)

add_library(cli_program STATIC program.c)
tactus_configure(cli_program)
target_compile_definitions(cli_program
    PUBLIC _POSIX_C_SOURCE=200809L TACTUS_FIXTURES="${fixtures}"
    PRIVATE TACTUS_PROGRAM="$<TARGET_FILE:tactus>" TACTUS_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(cli_program PUBLIC protocol_support replay_tools PkgConfig::jansson)
add_dependencies(cli_program tactus)

foreach(subject diff evidence inspect queries run usage verify)
    tactus_test(cli_${subject} SOURCES ${subject}.c LIBRARIES cli_program)
endforeach()
target_link_libraries(test_cli_evidence PRIVATE tactus::server)
tactus_threaded(cli_run test_cli_run)
tactus_threaded(cli_verify test_cli_verify)
