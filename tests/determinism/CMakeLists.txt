find_package(Threads REQUIRED)

tactus_sources(sources ./)
add_executable(determinism ${sources})
tactus_configure(determinism)
set_target_properties(determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(determinism PRIVATE tactus::engine Threads::Threads)

set(pins ${CMAKE_CURRENT_SOURCE_DIR}/pins.txt)
add_test(NAME determinism_pins COMMAND determinism ${pins})
add_test(NAME determinism_pins_portable COMMAND determinism --portable --expect-kernel portable ${pins})
add_test(NAME determinism_pins_threads COMMAND determinism --threads 4 ${pins})
set_tests_properties(determinism_pins determinism_pins_portable determinism_pins_threads PROPERTIES TIMEOUT 240)
set_tests_properties(determinism_pins_threads PROPERTIES LABELS threads)
