set(seeds ${PROJECT_BINARY_DIR}/tests/fuzz/seeds)

tactus_fuzz(command SOURCES command.c LIBRARIES tactus::protocol)
tactus_fuzz(engine SOURCES engine.c world_checks.c LIBRARIES tactus::protocol)
tactus_fuzz(receipt SOURCES receipt.c LIBRARIES tactus::protocol)
tactus_fuzz(replay SOURCES replay.c LIBRARIES replay_tools)
tactus_fuzz(saved_world SOURCES saved_world.c world_checks.c LIBRARIES tactus::protocol)
tactus_fuzz(scene SOURCES scene.c LIBRARIES tactus::scene)

target_include_directories(fuzz_saved_world PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_include_directories(fuzz_saved_world SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_options(fuzz_saved_world PRIVATE LINKER:--wrap=tac_world_checksum)

# Made from scenes at each build, so that they never fall behind a format.
set(scenes ${PROJECT_SOURCE_DIR}/tests/fixtures/yard.json ${PROJECT_SOURCE_DIR}/examples/scenes/quarry.json)
add_executable(make_seeds make_seeds.c)
tactus_configure(make_seeds)
set_target_properties(make_seeds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(make_seeds PRIVATE replay_tools)
add_custom_command(OUTPUT ${seeds}/scene/0 COMMAND make_seeds ${scenes} WORKING_DIRECTORY ${seeds}
    DEPENDS make_seeds ${scenes})
add_custom_target(seeds ALL DEPENDS ${seeds}/scene/0)
add_dependencies(fuzzers seeds)
