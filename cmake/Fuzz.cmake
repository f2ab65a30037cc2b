option(TACTUS_FUZZ "Build the libFuzzer targets, which needs clang" OFF)

if(TACTUS_FUZZ)
    if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
        message(FATAL_ERROR "TACTUS_FUZZ needs clang; use `cmake --preset fuzz`")
    endif()
    add_compile_options(-fsanitize=fuzzer-no-link
        -fsanitize-coverage-ignorelist=${PROJECT_SOURCE_DIR}/tests/fuzz/unguided.txt)
    add_link_options(-fsanitize=fuzzer-no-link)
    add_custom_target(fuzzers) # every one, with its first inputs
endif()

# tactus_fuzz(NAME SOURCES file... LIBRARIES target... [SEEDS folder]) makes fuzz_NAME, and a folder for its
# first inputs: tests/fuzz/seeds/NAME in the build tree. It does nothing without TACTUS_FUZZ.
function(tactus_fuzz name)
    if(NOT TACTUS_FUZZ)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 fuzz "" "SEEDS" "SOURCES;LIBRARIES")
    add_executable(fuzz_${name} ${fuzz_SOURCES})
    add_dependencies(fuzzers fuzz_${name})
    tactus_configure(fuzz_${name})
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_${name} PRIVATE ${fuzz_LIBRARIES})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)

    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests/fuzz/seeds/${name})
    if(fuzz_SEEDS)
        file(COPY ${fuzz_SEEDS}/ DESTINATION ${PROJECT_BINARY_DIR}/tests/fuzz/seeds/${name})
    endif()
endfunction()
