find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.44)

tactus_library(threads pool.c)
target_compile_definitions(tactus_threads PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(tactus_threads PUBLIC tactus::engine PRIVATE PkgConfig::libuv)
