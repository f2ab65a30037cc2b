tactus_node_test(token_admission admission.mjs)
tactus_node_test(token_signing signing.mjs)
tactus_test(token_spent SOURCES spent.c LIBRARIES server_support)

tactus_fuzz(token SOURCES fuzz.c LIBRARIES tactus::server SEEDS seeds)
if(TACTUS_FUZZ)
    target_include_directories(fuzz_token PRIVATE ${PROJECT_SOURCE_DIR}/server)
endif()
