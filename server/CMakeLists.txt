find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(libwebsockets REQUIRED IMPORTED_TARGET libwebsockets>=4.1)
pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl)

tactus_library(server agones/ api/ base/ hub/ loop/ query/ record/ recover/ room/ simulation/ watch/ token/ web/)

# The API serves its own description, as the bytes of a C array.
set(description ${CMAKE_CURRENT_SOURCE_DIR}/../docs/openapi.json)
file(READ ${description} description_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" description_bytes "${description_bytes}")
file(CONFIGURE OUTPUT generated/openapi_json.inl CONTENT "${description_bytes}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${description})
target_include_directories(tactus_server SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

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
