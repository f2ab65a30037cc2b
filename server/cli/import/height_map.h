/* Height maps: grey PNG, binary PGM, and bare 16-bit samples. */
#pragma once

#include <tactus/error.h>

enum { CLI_LONGEST_SIDE = 4097 };

typedef struct cli_height_map {
    uint16_t *samples; /* row by row, from the top of the picture; its owner frees it */
    uint32_t columns, rows;
    uint32_t white; /* the highest value that the file could hold */
} cli_height_map;

typedef struct cli_raw_layout {
    uint32_t columns, rows; /* 0 for a square of whatever size the file has */
    bool big_endian;
} cli_raw_layout;

/* A failed read leaves nothing to free. */
tac_status cli_read_png(const uint8_t *bytes, size_t size, cli_height_map *map, tac_error *error);
tac_status cli_read_pgm(const uint8_t *bytes, size_t size, cli_height_map *map, tac_error *error);
tac_status cli_read_raw(const uint8_t *bytes, size_t size, cli_raw_layout layout, cli_height_map *map,
                        tac_error *error);

tac_status cli_check_sides(uint64_t columns, uint64_t rows, tac_error *error);
