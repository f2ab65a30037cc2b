# The codecs need only headers, so that a client builds wherever the engine does.
find_path(MSGPACK_INCLUDE_DIR msgpack/unpack_template.h REQUIRED)
tactus_library(protocol base/ codec/ session/ snapshot/ wire/)
target_include_directories(tactus_protocol SYSTEM PRIVATE ${MSGPACK_INCLUDE_DIR})
target_link_libraries(tactus_protocol PUBLIC tactus::engine PRIVATE $<$<PLATFORM_ID:Linux>:m>)

set(replay_reading replay/entry.c replay/reader.c replay/records.c replay/stretches.c replay/verify.c)
if(EMSCRIPTEN)
    # The host parses JSON, decompresses and hashes.
    tactus_library(scene scene/definitions.c scene/names.c scene/play.c scene/queries.c scene/read.c)
    tactus_library(replay ${replay_reading} replay/host/)
    target_include_directories(tactus_replay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
    target_link_libraries(tactus_scene PUBLIC tactus::protocol)
    target_link_libraries(tactus_replay PUBLIC tactus::protocol)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd>=1.4)

if(TACTUS_CLIENT_ONLY)
    tactus_library(replay replay/compression_zstd.c)
else()
    pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.13)
    tactus_library(scene scene/)
    target_link_libraries(tactus_scene PUBLIC tactus::protocol PRIVATE PkgConfig::jansson)
    tactus_library(replay ${replay_reading} replay/chain_sodium.c replay/compression_zstd.c replay/evidence.c
        replay/signing.c replay/writer.c)
    tactus_lint_only(replay_host replay/host/)
    target_link_libraries(replay_host PRIVATE tactus::protocol)
endif()
target_include_directories(tactus_replay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(tactus_replay PUBLIC tactus::protocol PRIVATE PkgConfig::libsodium PkgConfig::libzstd)

tactus_library(link link/)
target_link_libraries(tactus_link PUBLIC tactus::protocol PRIVATE PkgConfig::libsodium)
