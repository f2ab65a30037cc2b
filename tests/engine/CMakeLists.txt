tactus_sources(sources support/)
add_library(engine_test_support OBJECT ${sources})
tactus_configure(engine_test_support)
target_include_directories(engine_test_support PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(engine_test_support PUBLIC tactus::engine PkgConfig::cmocka)

# Each other folder is one program, which may use the private headers.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders support)
foreach(folder IN LISTS folders)
    tactus_sources(sources ${folder}/)
    tactus_test(engine_${folder} SOURCES ${sources} LIBRARIES engine_test_support)
    target_include_directories(test_engine_${folder} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
endforeach()
target_compile_definitions(test_engine_state PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

add_custom_target(update_world_fixture
    COMMAND ${CMAKE_COMMAND} -E env TACTUS_WRITE_FIXTURE=1
        $<TARGET_FILE:test_engine_state> the_fixture_of_format_1_loads_whole)

add_executable(example_embedded ${PROJECT_SOURCE_DIR}/examples/embedded.c)
tactus_configure(example_embedded)
target_link_libraries(example_embedded PRIVATE tactus::engine)
add_test(NAME example_embedded COMMAND example_embedded)
