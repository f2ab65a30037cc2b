find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tactus_library(engine
    base/array.c
    base/error.c
    base/text.c
    commands/check_fields.c
    commands/record.c
    commands/table.c
    math/fixed.c
    math/rotation.c)
target_include_directories(tactus_engine SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
