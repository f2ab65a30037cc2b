find_package(PkgConfig REQUIRED)

# The codecs need only headers, so that a client builds wherever the engine does.
find_path(MSGPACK_INCLUDE_DIR msgpack/unpack_template.h REQUIRED)
tactus_library(protocol
    base/arena.c
    base/buffer.c
    base/saved_world.c
    base/suggest.c
    codec/node.c
    codec/pack.c
    codec/unpack.c)
target_include_directories(tactus_protocol SYSTEM PRIVATE ${MSGPACK_INCLUDE_DIR})
target_link_libraries(tactus_protocol PUBLIC tactus::engine)
