# Builds with Emscripten. Its programs are bare modules, with no JavaScript of its own.
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
# Pairing 64-bit numbers into vectors gains nothing here, and with Emscripten 3.1.6 at -O3 it gave wrong rotations.
add_compile_options(-msimd128 -fno-slp-vectorize)
add_link_options(-msimd128 -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB -sINITIAL_MEMORY=8MB)

# Two of the system's libraries are used as headers alone. They get a folder of their own, since the rest of the
# system's headers are for another machine.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header xxhash.h msgpack/unpack_template.h)
    string(REGEX REPLACE "/.*" "" name ${header})
    find_path(SYSTEM_FOLDER_OF_${name} ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
        NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${SYSTEM_FOLDER_OF_${name}}/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()
set(XXHASH_INCLUDE_DIR ${borrowed} CACHE PATH "")
set(MSGPACK_INCLUDE_DIR ${borrowed} CACHE PATH "")
