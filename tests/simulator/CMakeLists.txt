# It reaches into the server's private headers.
add_library(simulator STATIC game.c hearing.c player.c seat.c stage.c trial.c witness.c ../determinism/dice.c)
tactus_configure(simulator)
target_include_directories(simulator PUBLIC ${PROJECT_SOURCE_DIR}/server ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(simulator PUBLIC tactus::server tactus::replay m)

add_executable(tactus_simulate main.c)
tactus_configure(tactus_simulate)
target_link_libraries(tactus_simulate PRIVATE simulator)

add_executable(tactus_bench_rollback rollback.c)
tactus_configure(tactus_bench_rollback)
target_compile_definitions(tactus_bench_rollback PRIVATE _XOPEN_SOURCE=700)
target_include_directories(tactus_bench_rollback PRIVATE ${PROJECT_SOURCE_DIR}/protocol)
target_link_libraries(tactus_bench_rollback PRIVATE simulator)

tactus_test(simulator_seeds SOURCES seeds.c LIBRARIES simulator)
# A seed takes ten times as long under a sanitizer.
set(seeds 200)
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
    set(seeds 30)
endif()
target_compile_definitions(test_simulator_seeds PRIVATE SEEDS=${seeds})

foreach(subject lockstep prediction)
    tactus_test(simulator_${subject} SOURCES ${subject}.c match.c LIBRARIES simulator server_support)
endforeach()
