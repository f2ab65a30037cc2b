tactus_test(examples SOURCES scenes.c LIBRARIES cli_program)
target_compile_definitions(test_examples PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples/scenes")
