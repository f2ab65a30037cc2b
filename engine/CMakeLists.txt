find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tactus_library(engine
    base/error.c
    base/text.c)
target_include_directories(tactus_engine SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
