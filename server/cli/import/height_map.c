#include "import/height_map.h"

#include <math.h>
#include <string.h>

#include <tactus/internal/errors.h>

#include "import/memory.h"

tac_status cli_check_sides(uint64_t columns, uint64_t rows, tac_error *error)
{
    if (columns > CLI_LONGEST_SIDE || rows > CLI_LONGEST_SIDE)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "is %U by %U samples, and a height field has at most %u a side; cut it into tiles",
                        columns, rows, (uint32_t)CLI_LONGEST_SIDE);
    if (columns < 2 || rows < 2)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "is %U by %U samples, and a height field needs at least 2 a side", columns, rows);
    return TAC_OK;
}

static void read_samples(const uint8_t *bytes, size_t width, bool big_endian, cli_height_map *map)
{
    size_t count = (size_t)map->columns * map->rows;
    map->samples = cli_allocate(count, sizeof *map->samples);
    for (size_t i = 0; i < count; i++, bytes += width)
        map->samples[i] = (uint16_t)(width == 1 ? bytes[0] : bytes[!big_endian] << 8 | bytes[big_endian]);
}

tac_status cli_read_raw(const uint8_t *bytes, size_t size, cli_raw_layout layout, cli_height_map *map,
                        tac_error *error)
{
    bool stated = layout.columns > 0;
    if (!stated)
        layout.columns = layout.rows = (uint32_t)sqrt((double)size / 2);
    uint64_t needed = 2 * (uint64_t)layout.columns * layout.rows;
    if (size != needed && !stated)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "has %U bytes, which is no square of 16-bit samples; give --size COLUMNSxROWS",
                        (uint64_t)size);
    if (size != needed)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "has %U bytes, but %u by %u samples of 16 bits take %U; check --size", (uint64_t)size,
                        layout.columns, layout.rows, needed);
    tac_status status = cli_check_sides(layout.columns, layout.rows, error);
    if (status != TAC_OK)
        return status;
    *map = (cli_height_map){.columns = layout.columns, .rows = layout.rows, .white = UINT16_MAX};
    read_samples(bytes, 2, layout.big_endian, map);
    return TAC_OK;
}

static bool is_space(uint8_t byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Skips spaces and comments, and reads a number and the one space that ends it. */
static bool read_header_number(const uint8_t **at, const uint8_t *end, uint32_t *number)
{
    for (bool in_comment = false; *at < end && (in_comment || is_space(**at) || **at == '#'); ++*at)
        in_comment = (in_comment || **at == '#') && **at != '\n' && **at != '\r';
    int digits = 0;
    for (*number = 0; *at < end && **at >= '0' && **at <= '9' && digits < 9; ++*at, digits++)
        *number = 10 * *number + (uint32_t)(**at - '0');
    return digits > 0 && *at < end && is_space(*(*at)++);
}

static tac_status check_samples(cli_height_map *map, tac_error *error)
{
    for (uint32_t i = 0; i < map->columns * map->rows; i++) {
        uint32_t sample = map->samples[i];
        if (sample <= map->white)
            continue;
        free(map->samples);
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "is damaged: row %u, column %u is %u, above the header's maximum of %u",
                        i / map->columns, i % map->columns, sample, map->white);
    }
    return TAC_OK;
}

tac_status cli_read_pgm(const uint8_t *bytes, size_t size, cli_height_map *map, tac_error *error)
{
    if (size < 2 || memcmp(bytes, "P5", 2) != 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "is not a binary PGM, which starts with \"P5\"; save it as that or as a PNG");
    const uint8_t *at = bytes + 2, *end = bytes + size;
    *map = (cli_height_map){0};
    if (!read_header_number(&at, end, &map->columns) || !read_header_number(&at, end, &map->rows) ||
        !read_header_number(&at, end, &map->white) || map->white == 0 || map->white > UINT16_MAX)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "is damaged: its header needs a width, a height and a maximum from 1 to 65535");
    tac_status status = cli_check_sides(map->columns, map->rows, error);
    if (status != TAC_OK)
        return status;
    size_t width = map->white > UINT8_MAX ? 2 : 1;
    uint64_t needed = (uint64_t)width * map->columns * map->rows, left = (uint64_t)(end - at);
    if (left < needed)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "is cut short: its samples take %U bytes, and %U are there", needed, left);
    read_samples(at, width, true, map);
    return check_samples(map, error);
}
