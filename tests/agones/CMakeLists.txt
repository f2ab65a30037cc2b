tactus_test(agones_steward SOURCES steward.c LIBRARIES tactus::server)
target_include_directories(test_agones_steward PRIVATE ${PROJECT_SOURCE_DIR}/server)
tactus_node_test(agones_sidecar sidecar.mjs)

tactus_fuzz(agones_reply SOURCES fuzz.c LIBRARIES tactus::server SEEDS seeds)
if(TACTUS_FUZZ)
    target_include_directories(fuzz_agones_reply PRIVATE ${PROJECT_SOURCE_DIR}/server)
endif()
