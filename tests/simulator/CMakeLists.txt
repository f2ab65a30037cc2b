# It reaches into the server's private headers.
add_library(simulator STATIC game.c hearing.c player.c seat.c stage.c trial.c witness.c ../determinism/dice.c)
tactus_configure(simulator)
target_include_directories(simulator PUBLIC ${PROJECT_SOURCE_DIR}/server ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(simulator PUBLIC tactus::server tactus::replay m)

add_executable(tactus_simulate main.c)
tactus_configure(tactus_simulate)
target_link_libraries(tactus_simulate PRIVATE simulator)
