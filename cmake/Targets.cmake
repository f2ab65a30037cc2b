# What every target of the project has in common.
include(GNUInstallDirs)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# On Windows gcc spills AVX registers with moves that need more alignment than it gives the stack.
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    add_compile_options(-Wa,-muse-unaligned-vector-move)
    # Its isfinite sets this one off.
    add_compile_options(-Wno-float-conversion)
endif()

function(tactus_configure target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden)
    # WebAssembly is never linked into a shared library, and would pay for that at each use of an address.
    if(NOT EMSCRIPTEN)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
        $<$<BOOL:${EMSCRIPTEN}>:-Wno-string-conversion> # see tac_help
        $<$<BOOL:${TACTUS_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# tactus_sources(VARIABLE ITEM...) lists C files. An item that ends in a slash stands for all under that folder.
function(tactus_sources variable)
    set(sources)
    foreach(item IN LISTS ARGN)
        if(item MATCHES "/$")
            file(GLOB_RECURSE item CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${item}*.c)
        endif()
        list(APPEND sources ${item})
    endforeach()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# tactus_library(engine ITEM...) makes tactus_engine, alias tactus::engine. Its public headers are
# in include/tactus/, and those for the other libraries alone in include/tactus/internal/, which is not installed.
# Its own sources include private headers by their path from the library's folder.
function(tactus_library name)
    tactus_sources(sources ${ARGN})
    add_library(tactus_${name} STATIC ${sources})
    add_library(tactus::${name} ALIAS tactus_${name})
    tactus_configure(tactus_${name})
    target_include_directories(tactus_${name}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    if(TACTUS_INSTALL)
        # Once the folder has said what the library links with.
        cmake_language(EVAL CODE "cmake_language(DEFER CALL tactus_install_library ${name})")
    endif()
endfunction()

# tactus_lint_only(NAME ITEM...) gives clang-tidy the flags for sources that only another platform builds.
function(tactus_lint_only name)
    tactus_sources(sources ${ARGN})
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${sources})
    tactus_configure(${name})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
