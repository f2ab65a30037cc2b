add_subdirectory(determinism)

# The rest need libraries that a cross compiler seldom has.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# tactus_test(NAME SOURCES file... LIBRARIES target...) makes one cmocka program and registers it.
function(tactus_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${test_SOURCES})
    tactus_configure(test_${name})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} PkgConfig::cmocka m)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 240)
endfunction()

if(NOT TACTUS_ENGINE_ONLY)
    add_subdirectory(protocol)
    add_subdirectory(threads)
    add_subdirectory(cli)
    add_subdirectory(server)
    add_subdirectory(client)
    add_subdirectory(wire)
    add_subdirectory(docs)
    if(TACTUS_FUZZ)
        add_subdirectory(fuzz)
    endif()
endif()
