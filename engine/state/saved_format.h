/* A saved world, which docs/embedding.md also describes. Everything is little-endian.
 *
 *   header
 *   for each kind: section, a column for each field, then the objects with their fields in that order
 *   trailer
 *
 * A number is stored as it is in memory, and a text as a uint32_t length and its bytes. A geometry
 * is followed by a tac_saved_source and then its points, heights, triangles and material indices. An array
 * is followed by its numbers, each an int32_t. */
#pragma once

#include <stdint.h>

enum { TAC_SAVED_FORMAT = 1 };

#define TAC_SAVED_MAGIC                        \
    {                                          \
        'T', 'A', 'C', 'W', 'O', 'R', 'L', 'D' \
    }

typedef struct tac_saved_header {
    char magic[8];
    uint32_t format, physics_revision;
} tac_saved_header;

typedef struct tac_saved_section {
    uint16_t kind;
    uint16_t durable;
    uint32_t column_count;
    uint64_t object_count;
    uint64_t size; /* of the columns and objects, so that a private section can be skipped */
} tac_saved_section;

typedef struct tac_saved_column {
    uint8_t field, storage;
    uint16_t size; /* in bytes, in memory */
} tac_saved_column;

typedef struct tac_saved_source {
    uint32_t type, point_count, triangle_count, rows, columns;
    uint32_t has_materials;
    int64_t spacing_x, spacing_z;
} tac_saved_source;

typedef struct tac_saved_trailer {
    uint64_t checksum;  /* the world's */
    uint64_t file_hash; /* XXH3 of all bytes before this field */
} tac_saved_trailer;
