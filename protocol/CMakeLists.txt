# The codecs need only headers, so that a client builds wherever the engine does.
find_path(MSGPACK_INCLUDE_DIR msgpack/unpack_template.h REQUIRED)
tactus_library(protocol
    base/arena.c
    base/buffer.c
    base/list.c
    base/saved_world.c
    base/suggest.c
    codec/build.c
    codec/command.c
    codec/decode.c
    codec/decode_field.c
    codec/encode.c
    codec/node.c
    codec/pack.c
    codec/query.c
    codec/table.c
    codec/unpack.c
    session/handle.c
    session/lockstep.c
    session/reading.c
    session/session.c
    snapshot/events.c
    snapshot/kept_datum.c
    snapshot/replica.c
    snapshot/shelf.c
    snapshot/view.c
    snapshot/view_geometry.c
    snapshot/words.c
    snapshot/write.c
    wire/framer.c
    wire/queries.c
    wire/read.c
    wire/results.c
    wire/table.c
    wire/write.c)
target_include_directories(tactus_protocol SYSTEM PRIVATE ${MSGPACK_INCLUDE_DIR})
target_link_libraries(tactus_protocol PUBLIC tactus::engine)

find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.13)
pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd>=1.4)

tactus_library(scene
    scene/definitions.c
        scene/encoding.c
    scene/json.c
    scene/names.c
    scene/play.c
    scene/queries.c
    scene/read.c
    scene/syntax_error.c)
target_link_libraries(tactus_scene PUBLIC tactus::protocol PRIVATE PkgConfig::jansson)

tactus_library(replay
    replay/chain_sodium.c
    replay/compression_zstd.c
    replay/entry.c
    replay/reader.c
    replay/records.c
    replay/verify.c
    replay/writer.c)
target_include_directories(tactus_replay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(tactus_replay PUBLIC tactus::protocol PRIVATE PkgConfig::libsodium PkgConfig::libzstd)
