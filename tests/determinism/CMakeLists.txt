find_package(Threads REQUIRED)

tactus_sources(sources ./)
add_executable(determinism ${sources})
tactus_configure(determinism)
set_target_properties(determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(determinism PRIVATE tactus::engine Threads::Threads)

# tests/browser runs that one.
if(EMSCRIPTEN)
    return()
endif()

set(pins ${CMAKE_CURRENT_SOURCE_DIR}/pins.txt)
add_test(NAME determinism_pins COMMAND determinism ${pins})
# A sanitizer makes it ten times slower, and the run above already takes it through the whole of each scene.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=address")
    set(length --openings)
endif()
add_test(NAME determinism_pins_portable COMMAND determinism ${length} --portable --expect-kernel portable ${pins})
add_test(NAME determinism_pins_threads COMMAND determinism ${length} --threads 4 ${pins})
set_tests_properties(determinism_pins determinism_pins_portable determinism_pins_threads PROPERTIES TIMEOUT 600)
if(NOT EMSCRIPTEN)
    tactus_threaded(determinism_pins_threads determinism)
endif()
