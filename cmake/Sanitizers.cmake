# Makes a build with sanitizers or coverage quicker to compile, link and run.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_C_FLAGS MATCHES "-fsanitize|-fcoverage")
    return()
endif()

# A hundred programs each hold the instrumented engine, which lld links three times as fast.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=lld TACTUS_HAS_LLD)
if(TACTUS_HAS_LLD)
    add_link_options(-fuse-ld=lld)
endif()

# gcc would poison and unpoison each temporary of each inlined operation. The fuzz preset keeps this check.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    file(GLOB kernels ${PROJECT_SOURCE_DIR}/engine/*/kernel_*.c)
    set_source_files_properties(${kernels} TARGET_DIRECTORY tactus_engine PROPERTIES
        COMPILE_FLAGS -fno-sanitize-address-use-after-scope)
endif()
