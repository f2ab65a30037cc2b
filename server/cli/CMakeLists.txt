find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

# The built-in scene becomes the bytes of a C array.
file(READ arena.json arena_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" arena_bytes "${arena_bytes}")
file(CONFIGURE OUTPUT generated/arena_json.inl CONTENT "${arena_bytes}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS arena.json)

tactus_sources(sources bots/ common/ inspect/ run/ serve/ terminal/ verify/)
add_executable(tactus diff.c import.c main.c ping.c token.c view.c ${sources})
tactus_configure(tactus)
target_compile_definitions(tactus PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(tactus PRIVATE .)
target_include_directories(tactus SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(tactus PRIVATE
    tactus::client
    tactus::replay
    tactus::scene
    tactus::server
    tactus::threads
    PkgConfig::jansson
    PkgConfig::libuv
    m)
add_executable(tactus::tactus ALIAS tactus)

if(TACTUS_INSTALL)
    add_dependencies(tactus_installable tactus)
    install(TARGETS tactus)
    # If scripts/build-web has made it. The program looks for it here, beside its own folder.
    install(DIRECTORY ${PROJECT_BINARY_DIR}/share/tactus/viewer DESTINATION ${CMAKE_INSTALL_BINDIR}/../share/tactus OPTIONAL)
    install(FILES shell/tactus.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME tactus)
    install(FILES shell/_tactus DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()
if(TACTUS_INSTALL AND NOT CMAKE_CROSSCOMPILING)
    install(CODE "set(program $<TARGET_FILE:tactus>)\nset(page ${CMAKE_CURRENT_BINARY_DIR}/tactus.1)")
    install(SCRIPT shell/manual.cmake)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tactus.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

add_subdirectory(import)
add_dependencies(tactus tactus-import)
