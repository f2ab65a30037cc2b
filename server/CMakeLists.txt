find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(libwebsockets REQUIRED IMPORTED_TARGET libwebsockets>=4.1)
pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl)

tactus_library(server base/ hub/ loop/ query/ record/ recover/ room/ simulation/ watch/ token/ web/)
# flock is not in POSIX.
target_compile_definitions(tactus_server PRIVATE _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE _DARWIN_C_SOURCE)
# Nor is in6_pktinfo.
set_source_files_properties(loop/udp.c PROPERTIES COMPILE_DEFINITIONS "_GNU_SOURCE;__APPLE_USE_RFC_3542")
target_link_libraries(tactus_server
    PUBLIC tactus::link tactus::scene
    PRIVATE tactus::replay PkgConfig::jansson PkgConfig::libsodium PkgConfig::libuv PkgConfig::libwebsockets
        PkgConfig::openssl)

add_subdirectory(threads)
add_subdirectory(cli)
