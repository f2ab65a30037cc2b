# These two reach into the protocol's private headers, so that the tests need not.
add_library(replay_tools STATIC replay_tools.c)
add_library(protocol_support STATIC support.c)
foreach(helper replay_tools protocol_support)
    tactus_configure(${helper})
    target_include_directories(${helper} PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/protocol)
    target_link_libraries(${helper} PUBLIC tactus::replay tactus::scene)
endforeach()
target_link_libraries(protocol_support PUBLIC PkgConfig::cmocka)

foreach(subject base codec pack replay_damage replay_writing scene scene_text shapes)
    tactus_test(protocol_${subject} SOURCES ${subject}.c LIBRARIES protocol_support replay_tools)
endforeach()
target_include_directories(test_protocol_replay_damage PRIVATE ${PROJECT_SOURCE_DIR}/protocol)
