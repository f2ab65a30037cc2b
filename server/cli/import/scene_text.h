/* The JSON of a scene with one imported body. Every number is written so that it reads back as one Q32.32. */
#pragma once

#include <tactus/internal/buffer.h>

#include "import/mesh.h"
#include "import/options.h"
#include "import/soft/filling.h"

typedef struct cli_scene_text {
    tac_buffer bytes;
    double steps; /* in a metre: a power of ten, to which lengths are rounded so that they stay short */
    size_t shape_count;
    char summary[320]; /* what was made, for the user */
} cli_scene_text;

static inline double cli_rounded(const cli_scene_text *text, double length)
{
    return round(length * text->steps) / text->steps;
}

/* `floor` is the height of the body's lowest point. Lengths are within ±2^31. */
void cli_begin_scene(cli_scene_text *text, const cli_import_options *options, double floor);
void cli_end_scene(cli_scene_text *text);

/* A whole scene. The points and the skin are measured from `position`. */
void cli_write_soft_body(cli_scene_text *text, const cli_import_options *options, const cli_filling *filling,
                         const cli_mesh *skin, point position);

/* `use` may be NULL. */
void cli_write_mesh(cli_scene_text *text, const cli_mesh *mesh, const char *use);
void cli_write_hull(cli_scene_text *text, const point_list *points, const char *use);

double cli_height_of(const cli_height_map *map, const cli_import_options *options, uint32_t sample);

/* Returns how many of its cells are holes. */
uint32_t cli_write_height_field(cli_scene_text *text, const cli_height_map *map,
                                const cli_import_options *options, point position);
