# What `cmake --install` and `cpack` deliver of the libraries. docs/packages.md describes it.
include(CMakePackageConfigHelpers)

set(tactus_cmake_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tactus)

# Builds what is installed, and no tests.
add_custom_target(tactus_installable)

# The libraries of protocol/ share a folder of headers, and the flat ABI is a library of its own.
function(tactus_public_headers variable name)
    file(GLOB headers CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/include/tactus/*.h)
    if(name MATCHES "^(client|link|replay|scene)$")
        list(FILTER headers INCLUDE REGEX "/${name}[.]h$")
    else()
        list(FILTER headers EXCLUDE REGEX "/(replay|scene)[.]h$")
    endif()
    set(${variable} ${headers} PARENT_SCOPE)
endfunction()

# The functions of the installed headers get the version TACTUS_1. What the libraries export only for each other
# gets one that names the release, so that no program comes to rely on it and two releases cannot be mixed.
function(tactus_version_symbols twin name)
    tactus_public_headers(headers ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(public "")
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(REGEX MATCHALL "\nTAC_API [^(]+" functions "${text}")
        list(TRANSFORM functions REPLACE ".*[ *\n](tac_[a-z0-9_]+)$" "\\1")
        foreach(function IN LISTS functions)
            string(APPEND public " ${function};")
        endforeach()
    endforeach()
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
    file(CONFIGURE OUTPUT ${script} CONTENT
        "TACTUS_${PROJECT_VERSION_MAJOR} {${public} };\nTACTUS_PRIVATE_${PROJECT_VERSION} { global: tac_*; local: *; };\n")
    target_link_options(${twin} PRIVATE LINKER:--version-script=${script})
    set_target_properties(${twin} PROPERTIES LINK_DEPENDS ${script})
endfunction()

# libtactus_NAME.so, from the objects of the static library. The target is tactus::NAME_shared.
function(tactus_add_shared_twin name links)
    set(twin tactus_${name}_shared)
    add_library(${twin} SHARED $<TARGET_OBJECTS:tactus_${name}>)
    set_target_properties(${twin} PROPERTIES
        LINKER_LANGUAGE C OUTPUT_NAME tactus_${name} EXPORT_NAME ${name}_shared
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        target_link_options(${twin} PRIVATE LINKER:--no-undefined)
        tactus_version_symbols(${twin} ${name})
    endif()
    # A static library gets this one through the protocol's.
    if(UNIX AND NOT name STREQUAL engine)
        list(APPEND links m)
    endif()
    foreach(link IN LISTS links)
        if(link MATCHES "^tactus::(.*)")
            target_link_libraries(${twin} PUBLIC tactus_${CMAKE_MATCH_1}_shared)
        else()
            target_link_libraries(${twin} PRIVATE ${link})
        endif()
    endforeach()
endfunction()

# tactus-NAME.pc. It finds the rest from its own place, so the installed tree may be moved.
function(tactus_install_pkg_config name links)
    foreach(link IN LISTS links)
        if(link MATCHES "^tactus::(.*)")
            string(APPEND ours " tactus-${CMAKE_MATCH_1}")
        elseif(link MATCHES "^PkgConfig::(.*)")
            string(APPEND others " ${CMAKE_MATCH_1}")
        endif()
    endforeach()
    file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    file(CONFIGURE OUTPUT tactus-${name}.pc @ONLY CONTENT [[
Name: tactus-@name@
Description: The @name@ library of Tactus, a deterministic physics server
Version: @PROJECT_VERSION@
Requires:@ours@
Requires.private:@others@
Cflags: -I${pcfiledir}/@headers@
Libs: -L${pcfiledir}/.. -ltactus_@name@
Libs.private: -lm
]])
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tactus-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The engine is exported apart, so that finding it needs none of the network's libraries.
function(tactus_install_library name)
    get_target_property(links tactus_${name} LINK_LIBRARIES)
    if(NOT links)
        set(links "")
    endif()
    set(targets tactus_${name})
    set_target_properties(tactus_${name} PROPERTIES EXPORT_NAME ${name})
    if(TACTUS_SHARED)
        tactus_add_shared_twin(${name} "${links}")
        list(APPEND targets tactus_${name}_shared)
    endif()
    set(set network)
    if(name STREQUAL engine)
        set(set engine)
    endif()
    add_dependencies(tactus_installable ${targets})
    install(TARGETS ${targets} EXPORT tactus-${set} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/tactus TYPE INCLUDE PATTERN internal EXCLUDE)
    tactus_install_pkg_config(${name} "${links}")
endfunction()

# A macro, since CPack reads the variables of the folder.
macro(tactus_install_package)
    install(EXPORT tactus-engine NAMESPACE tactus:: DESTINATION ${tactus_cmake_dir})
    if(NOT TACTUS_ENGINE_ONLY)
        install(EXPORT tactus-network NAMESPACE tactus:: DESTINATION ${tactus_cmake_dir})
    endif()
    write_basic_package_version_file(tactus-config-version.cmake COMPATIBILITY SameMajorVersion)
    install(FILES cmake/tactus-config.cmake ${PROJECT_BINARY_DIR}/tactus-config-version.cmake
        DESTINATION ${tactus_cmake_dir})

    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The Tactus maintainers")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION games)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # libwebsockets loads this one by itself.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libwebsockets-evlib-uv)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS
        "libjansson-dev, libsodium-dev, libssl-dev, libuv1-dev, libwebsockets-dev, libzstd-dev")
    include(CPack)
endmacro()
