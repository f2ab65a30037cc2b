find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tactus_sources(sources ./)
list(FILTER sources EXCLUDE REGEX "_avx(2|512)[.]c$")
tactus_library(engine ${sources})
target_include_directories(tactus_engine SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT EMSCRIPTEN)
    set(wide solver/kernel_avx2.c media/kernel_avx2.c)
    target_sources(tactus_engine PRIVATE ${wide} solver/kernel_avx512.c)
    set_source_files_properties(${wide} PROPERTIES COMPILE_OPTIONS -mavx2)
    set_source_files_properties(solver/kernel_avx512.c PROPERTIES COMPILE_OPTIONS "-mavx512vbmi;-mavx512vl;-mavx512dq")
    target_compile_definitions(tactus_engine PRIVATE TAC_HAS_AVX2_KERNEL)
endif()
