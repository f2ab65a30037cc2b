find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)

tactus_library(server
    base/bucket.c
    base/context.c
    base/outbox.c
    base/packet.c
    hub/hub.c
    hub/join.c
    hub/keys.c
    hub/messages.c
    hub/peer.c
    loop/address.c
    loop/builder.c
    loop/query_lane.c
    loop/runner.c
    loop/server.c
    loop/tcp.c
    query/desk.c
    record/recorder.c
    record/replay_file.c
    room/announce.c
    room/clock.c
    room/inbox.c
    room/intake.c
    room/members.c
    room/queries.c
    room/room.c
    room/status.c
    room/workshop.c
    simulation/commands.c
    simulation/permission.c
    simulation/publish.c
    simulation/request.c
    simulation/scene_names.c
    simulation/simulation.c
    simulation/turn.c)
# flock is not in POSIX.
target_compile_definitions(tactus_server PRIVATE _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE _DARWIN_C_SOURCE)
target_link_libraries(tactus_server
    PUBLIC tactus::scene
    PRIVATE tactus::replay PkgConfig::libsodium PkgConfig::libuv)

add_subdirectory(threads)
add_subdirectory(cli)
