add_library(engine_test_support OBJECT
    support/builders.c support/reference.c support/suite.c support/worlds.c)
tactus_configure(engine_test_support)
target_include_directories(engine_test_support PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(engine_test_support PUBLIC tactus::engine PkgConfig::cmocka)

# engine_test(FOLDER FILE...) makes one program of a folder's files, which may use the private headers.
function(engine_test folder)
    list(TRANSFORM ARGN PREPEND ${folder}/)
    tactus_test(engine_${folder} SOURCES ${ARGN} LIBRARIES engine_test_support)
    target_include_directories(test_engine_${folder} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
endfunction()

engine_test(physics fast_bodies.c free_motion.c friction.c impacts.c kinematic.c resting.c sleep.c stability.c)
engine_test(levels levels.c resting.c seams.c storms.c ../shapes/forms.c)
engine_test(math mass.c numbers.c text.c)
engine_test(collision broad_phase.c convex_pairs.c extremes.c narrow_phase.c solids.c specimens.c triangles.c)
engine_test(commands batches.c limits.c names_and_data.c refusals.c releases.c)
engine_test(events contacts.c crossings.c crowds.c journal.c shapes.c triggers.c)
engine_test(shapes channels.c forms.c geometry.c materials.c sharing.c)
engine_test(state equivalence.c memory.c random_commands.c saving.c table.c)
target_compile_definitions(test_engine_state PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

add_custom_target(update_world_fixture
    COMMAND ${CMAKE_COMMAND} -E env TACTUS_WRITE_FIXTURE=1
        $<TARGET_FILE:test_engine_state> the_fixture_of_format_1_loads_whole)
if(TARGET update_fixtures)
    add_dependencies(update_fixtures update_world_fixture)
endif()

add_executable(example_embedded ${PROJECT_SOURCE_DIR}/examples/embedded.c)
tactus_configure(example_embedded)
target_link_libraries(example_embedded PRIVATE tactus::engine)
add_test(NAME example_embedded COMMAND example_embedded)
