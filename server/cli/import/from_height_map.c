#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "import/convert.h"

/* The largest map, as a PNG of four 16-bit channels that does not compress, is half of this. */
enum { LARGEST_FILE = 1 << 28, READ_STEP = 1 << 16, WIDEST = 1000000 };

static tac_status read_all(FILE *file, tac_buffer *bytes, tac_error *error)
{
    for (size_t got = READ_STEP; got == READ_STEP;) {
        uint8_t *end = tac_buffer_reserve(bytes, READ_STEP);
        if (!end)
            return tac_out_of_memory(error);
        got = fread(end, 1, READ_STEP, file);
        bytes->size += got;
        if (bytes->size > LARGEST_FILE)
            return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                            "is larger than any height map of %u samples a side; cut it into tiles",
                            (uint32_t)CLI_LONGEST_SIDE);
    }
    return ferror(file) ? tac_fail(error, TAC_ERROR_SYSTEM, "cannot read", "%s", strerror(errno)) : TAC_OK;
}

static tac_status read_map(const cli_import_options *options, FILE *file, cli_height_map *map,
                           tac_error *error)
{
    tac_buffer bytes = {0};
    tac_status status = read_all(file, &bytes, error);
    if (status == TAC_OK && options->source == CLI_PNG)
        status = cli_read_png(bytes.bytes, bytes.size, map, error);
    else if (status == TAC_OK && options->source == CLI_PGM)
        status = cli_read_pgm(bytes.bytes, bytes.size, map, error);
    else if (status == TAC_OK)
        status = cli_read_raw(bytes.bytes, bytes.size, options->raw, map, error);
    tac_buffer_free(&bytes);
    return status;
}

/* Leaves out the samples that mark holes. */
static box bounds_of(const cli_height_map *map, const cli_import_options *options)
{
    box bounds = {
        {0, HUGE_VAL, 0},
        {(map->columns - 1) * options->spacing[0], -HUGE_VAL, (map->rows - 1) * options->spacing[1]}};
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++)
        if (map->samples[i] != options->hole)
            bounds = box_with(bounds, (point){0, cli_height_of(map, options, map->samples[i]), 0});
    return bounds;
}

static tac_status write_map(const cli_height_map *map, const cli_import_options *options,
                            cli_scene_text *text, tac_error *error)
{
    box bounds = bounds_of(map, options);
    if (bounds.low.y > bounds.high.y)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "has only samples of %u, so --hole leaves no ground",
                        options->hole);
    if (most(bounds.high.x, bounds.high.z) > WIDEST)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "would be more than 1000 km across; lower --spacing");
    text->steps = 1e6;
    point shift = cli_shift_to_origin(options->origin, bounds);
    cli_begin_scene(text, options, bounds.low.y + shift.y);
    uint32_t holes = cli_write_height_field(text, map, options, shift);
    cli_end_scene(text);
    snprintf(text->summary, sizeof text->summary,
             "a height field of %u x %u samples%s; %g x %g m, heights %.4g to %.4g m, holes in %u cells",
             map->columns, map->rows,
             map->white <= UINT8_MAX ? " (only 8 bits each, so slopes will be stepped)" : "", bounds.high.x,
             bounds.high.z, bounds.low.y + shift.y, bounds.high.y + shift.y, holes);
    return TAC_OK;
}

tac_status cli_convert_height_map(const cli_import_options *options, FILE *file, cli_scene_text *text,
                                  tac_error *error)
{
    cli_height_map map = {0};
    tac_status status = read_map(options, file, &map, error);
    if (status != TAC_OK)
        return status;
    status = write_map(&map, options, text, error);
    free(map.samples);
    return status;
}
