pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)

add_library(link_pair STATIC pair.c talk.c)
tactus_configure(link_pair)
target_include_directories(link_pair PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(link_pair PUBLIC tactus::link PkgConfig::libsodium)

foreach(subject delivery handshake impairment repair vectors)
    tactus_test(link_${subject} SOURCES ${subject}.c LIBRARIES link_pair cli_program)
endforeach()
target_include_directories(test_link_repair PRIVATE ${PROJECT_SOURCE_DIR}/protocol)
tactus_test(link_endpoint SOURCES endpoint.c LIBRARIES link_pair server_support)

set(page ${PROJECT_SOURCE_DIR}/docs/udp.md)
target_compile_definitions(test_link_vectors PRIVATE UDP_PAGE="${page}")
find_program(NODE_PROGRAM node)
add_test(NAME link_vectors_from_node COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/vectors.mjs ${page})
if(NOT NODE_PROGRAM)
    set_tests_properties(link_vectors_from_node PROPERTIES DISABLED ON)
endif()

add_executable(link_figures figures.c)
tactus_configure(link_figures)
target_link_libraries(link_figures PRIVATE link_pair)

tactus_fuzz(udp_link SOURCES fuzz.c LIBRARIES link_pair)
if(TACTUS_FUZZ)
    target_include_directories(fuzz_udp_link PRIVATE ${PROJECT_SOURCE_DIR}/protocol)
endif()
