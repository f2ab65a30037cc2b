find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)

add_executable(tactus
    flags.c
    help.c
    host_flags.c
    input.c
    main.c
    progress.c
    report.c
    run.c
    run_recorder.c
    scene_file.c
    state_json.c
    verify.c)
tactus_configure(tactus)
target_compile_definitions(tactus PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(tactus PRIVATE
    tactus::replay
    tactus::scene
    tactus::threads
    PkgConfig::libuv)
install(TARGETS tactus)
