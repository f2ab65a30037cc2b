#include "import/scene_text.h"

#include <string.h>

#include <tactus/convert.h>

enum { LONGEST_CHARACTER = 4 };

static void put(cli_scene_text *text, const char *words)
{
    tac_buffer_append(&text->bytes, words, strlen(words));
}

static void put_number(cli_scene_text *text, double value)
{
    char digits[TAC_FIXED_TEXT_SIZE];
    tac_buffer_append(&text->bytes, digits, tac_format_fixed(tac_number(value), digits));
}

static void put_numbers(cli_scene_text *text, const double *values, int count)
{
    for (int i = 0; i < count; i++) {
        put(text, i == 0 ? "[" : ", ");
        put_number(text, values[i]);
    }
    put(text, "]");
}

static void put_point(cli_scene_text *text, point at)
{
    put_numbers(text, (double[]){cli_rounded(text, at.x), cli_rounded(text, at.y), cli_rounded(text, at.z)},
                3);
}

/* A byte that is not part of UTF-8 becomes an underscore. */
static void put_name(cli_scene_text *text, const char *name, size_t size)
{
    put(text, "\"");
    for (size_t at = 0, length = 0; at < size; at += length) {
        for (length = 1; length <= LONGEST_CHARACTER && at + length <= size; length++)
            if (tac_is_text(name + at, length))
                break;
        char escape[8];
        if (length > LONGEST_CHARACTER || at + length > size) {
            put(text, "_");
            length = 1;
        } else if ((unsigned char)name[at] < 0x20 || name[at] == 0x7F || name[at] == '"' ||
                   name[at] == '\\') {
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)name[at]);
            put(text, escape);
        } else {
            tac_buffer_append(&text->bytes, name + at, length);
        }
    }
    put(text, "\"");
}

static void put_body_name(cli_scene_text *text, const cli_import_options *options)
{
    const char *slash = strrchr(options->path, '/');
    const char *file = slash ? slash + 1 : options->path, *ending = strrchr(file, '.');
    if (options->name)
        put_name(text, options->name, strlen(options->name));
    else
        put_name(text, file, ending && ending > file ? (size_t)(ending - file) : strlen(file));
}

static void begin_commands(cli_scene_text *text, const cli_import_options *options, double floor)
{
    put(text, "{\"commands\": [\n");
    if (options->ground) {
        put(text, "  {\"op\": \"spawn\", \"type\": \"static\", \"position\": ");
        put_point(text, (point){0, floor, 0});
        put(text, ", \"shapes\": [{\"type\": \"plane\"}]},\n");
    }
}

void cli_begin_scene(cli_scene_text *text, const cli_import_options *options, double floor)
{
    begin_commands(text, options, floor);
    put(text, "  {\"op\": \"spawn\", \"name\": ");
    put_body_name(text, options);
    put(text, ", \"type\": \"");
    put(text, cli_body_type_name(options->type));
    put(text, "\", ");
    if (options->mass > 0) {
        put(text, "\"mass\": ");
        put_number(text, options->mass);
        put(text, ", ");
    }
    put(text, "\"shapes\": [");
}

void cli_end_scene(cli_scene_text *text)
{
    put(text, "]}\n]}\n");
}

static void begin_shape(cli_scene_text *text, const char *type, const char *use)
{
    put(text, text->shape_count++ == 0 ? "\n    {\"type\": \"" : ",\n    {\"type\": \"");
    put(text, type);
    if (use) {
        put(text, "\", \"use\": \"");
        put(text, use);
    }
    put(text, "\", ");
}

static void begin_item(cli_scene_text *text, size_t index, size_t per_line)
{
    if (index > 0)
        put(text, ",");
    put(text, index % per_line == 0 ? "\n      " : " ");
}

static void put_points(cli_scene_text *text, const point_list *points)
{
    for (size_t i = 0; i < points->count; i++) {
        begin_item(text, i, 3);
        put_point(text, points->items[i]);
    }
}

static void put_triangles(cli_scene_text *text, const cli_mesh *mesh)
{
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        begin_item(text, i, 5);
        put_numbers(text, (double[]){c[0], c[1], c[2]}, 3);
    }
}

void cli_write_soft_body(cli_scene_text *text, const cli_import_options *options, const cli_filling *filling,
                         const cli_mesh *skin, point position)
{
    begin_commands(text, options, position.y + box_around(skin->vertices.items, skin->vertices.count).low.y);
    put(text, "  {\"op\": \"spawn_soft_body\", \"name\": ");
    put_body_name(text, options);
    if (options->mass > 0) {
        put(text, ", \"mass\": ");
        put_number(text, options->mass);
    }
    put(text, ", \"position\": ");
    put_point(text, position);
    put(text, ",\n     \"points\": [");
    put_points(text, &filling->points);
    put(text, "],\n     \"tetrahedra\": [");
    for (size_t i = 0; i < filling->tetrahedra.count; i++) {
        const uint32_t *c = filling->tetrahedra.items[i].at;
        begin_item(text, i, 4);
        put_numbers(text, (double[]){c[0], c[1], c[2], c[3]}, 4);
    }
    put(text, "],\n     \"skin\": [");
    put_points(text, &skin->vertices);
    put(text, "],\n     \"skin_triangles\": [");
    put_triangles(text, skin);
    cli_end_scene(text);
}

void cli_write_mesh(cli_scene_text *text, const cli_mesh *mesh, const char *use)
{
    begin_shape(text, "mesh", use);
    put(text, "\"vertices\": [");
    put_points(text, &mesh->vertices);
    put(text, "],\n     \"triangles\": [");
    put_triangles(text, mesh);
    put(text, "]}");
}

void cli_write_hull(cli_scene_text *text, const point_list *points, const char *use)
{
    begin_shape(text, "hull", use);
    put(text, "\"points\": [");
    put_points(text, points);
    put(text, "]}");
}

double cli_height_of(const cli_height_map *map, const cli_import_options *options, uint32_t sample)
{
    const double *range = options->height_range;
    return range[0] + (range[1] - range[0]) * sample / map->white;
}

static uint32_t put_holes(cli_scene_text *text, const cli_height_map *map, uint32_t hole)
{
    uint32_t count = 0;
    for (uint32_t row = 0; row + 1 < map->rows; row++) {
        const uint16_t *near = map->samples + (size_t)row * map->columns, *far = near + map->columns;
        for (uint32_t i = 0; i + 1 < map->columns; i++) {
            if (near[i] != hole && near[i + 1] != hole && far[i] != hole && far[i + 1] != hole)
                continue;
            if (count == 0)
                put(text, ",\n     \"holes\": [");
            begin_item(text, count++, 8);
            put_numbers(text, (double[]){row, i}, 2);
        }
    }
    if (count > 0)
        put(text, "]");
    return count;
}

uint32_t cli_write_height_field(cli_scene_text *text, const cli_height_map *map,
                                const cli_import_options *options, point position)
{
    begin_shape(text, "height_field", NULL);
    if (!same_point(position, (point){0})) {
        put(text, "\"position\": ");
        put_point(text, position);
        put(text, ", ");
    }
    put(text, "\"spacing\": ");
    put_numbers(text, options->spacing, 2);
    put(text, ", \"heights\": [");
    const uint16_t *sample = map->samples;
    for (uint32_t row = 0; row < map->rows; row++) {
        begin_item(text, row, 1);
        for (uint32_t column = 0; column < map->columns; column++) {
            put(text, column == 0 ? "[" : ", ");
            put_number(text, cli_rounded(text, cli_height_of(map, options, *sample++)));
        }
        put(text, "]");
    }
    put(text, "]");
    uint32_t holes = put_holes(text, map, options->hole);
    put(text, "}");
    return holes;
}
