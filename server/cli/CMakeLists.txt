find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)

add_executable(tactus
    flags.c
    help.c
    main.c
    progress.c
    report.c)
tactus_configure(tactus)
target_compile_definitions(tactus PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(tactus PRIVATE
    tactus::protocol
    PkgConfig::libuv)
install(TARGETS tactus)
