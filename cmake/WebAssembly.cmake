# Builds with Emscripten. Its programs are bare modules, with no JavaScript of its own.
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
# Pairing 64-bit numbers into vectors gains nothing here, and with Emscripten 3.1.6 at -O3 it gave wrong rotations.
add_compile_options(-msimd128 -fno-slp-vectorize)
add_link_options(-msimd128 -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB -sINITIAL_MEMORY=8MB)

# emcc spends longer starting than most files take to compile, so clang is called with the flags that it would get.
cmake_path(REPLACE_FILENAME CMAKE_C_COMPILER em-config OUTPUT_VARIABLE em_config)
execute_process(COMMAND ${em_config} LLVM_ROOT OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REGEX MATCH "^[0-9]+" major "${CMAKE_C_COMPILER_VERSION}")
if(llvm AND flags AND EXISTS ${llvm}/clang-${major})
    string(REPLACE <CMAKE_C_COMPILER> "\"${llvm}/clang-${major}\" ${flags}" CMAKE_C_COMPILE_OBJECT
        "${CMAKE_C_COMPILE_OBJECT}")
endif()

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
