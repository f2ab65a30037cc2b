tactus_test(wire_messages SOURCES messages.c LIBRARIES server_support)
target_compile_definitions(test_wire_messages PRIVATE PROTOCOL_PAGE="${PROJECT_SOURCE_DIR}/docs/protocol.md")
tactus_test(wire_vectors SOURCES vectors.c LIBRARIES server_support)
target_compile_definitions(test_wire_vectors PRIVATE PROTOCOL_PAGE="${PROJECT_SOURCE_DIR}/docs/protocol.md")

# scripts/test installs Node and the package. Without them ctest lists this test as not run.
find_program(NODE_PROGRAM node)
add_test(NAME wire_plain_client
    COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/plain_client.mjs $<TARGET_FILE:tactus>)
set_tests_properties(wire_plain_client PROPERTIES
    TIMEOUT 240 SKIP_REGULAR_EXPRESSION "Cannot find package '@msgpack/msgpack'")
if(NOT NODE_PROGRAM)
    set_tests_properties(wire_plain_client PROPERTIES DISABLED ON)
endif()

tactus_fuzz(server_peer SOURCES fuzz_server.c conversation.c LIBRARIES server_support)
tactus_fuzz(client_session SOURCES fuzz_client.c LIBRARIES tactus::protocol)
if(TACTUS_FUZZ)
    set(seeds ${PROJECT_BINARY_DIR}/tests/fuzz/seeds)
    add_executable(make_wire_seeds make_seeds.c conversation.c)
    tactus_configure(make_wire_seeds)
    set_target_properties(make_wire_seeds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(make_wire_seeds PRIVATE server_support)
    add_custom_command(OUTPUT ${seeds}/server_peer/0 COMMAND make_wire_seeds WORKING_DIRECTORY ${seeds}
        DEPENDS make_wire_seeds)
    add_custom_target(wire_seeds ALL DEPENDS ${seeds}/server_peer/0)
    add_dependencies(fuzzers wire_seeds)
endif()
