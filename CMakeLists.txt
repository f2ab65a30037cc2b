cmake_minimum_required(VERSION 3.21)
project(tactus VERSION 0.1.0 DESCRIPTION "A deterministic physics server for multiplayer games" LANGUAGES C)

option(TACTUS_ENGINE_ONLY "Build the engine alone, which needs only the xxHash header" OFF)
option(TACTUS_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(TACTUS_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(cmake/Targets.cmake)
include(cmake/Fuzz.cmake)

add_subdirectory(engine)
if(NOT TACTUS_ENGINE_ONLY)
    add_subdirectory(protocol)
    add_subdirectory(clients/c)
    add_subdirectory(server)
endif()

if(TACTUS_TESTS)
    enable_testing()
    add_subdirectory(tests)
    if(NOT TACTUS_ENGINE_ONLY)
        add_subdirectory(bench)
    endif()
endif()
