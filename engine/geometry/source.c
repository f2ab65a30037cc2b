#include "geometry/source.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <tactus/command.h>

tac_geometry_source tac_trim_source(const tac_geometry_source *source)
{
    tac_geometry_source trimmed = {.type = source->type};
    if (source->type == TAC_HEIGHT_FIELD) {
        trimmed.heights = source->heights;
        trimmed.rows = source->rows;
        trimmed.columns = source->columns;
        trimmed.spacing_x = source->spacing_x;
        trimmed.spacing_z = source->spacing_z;
    } else {
        trimmed.points = source->points;
        trimmed.point_count = source->point_count;
    }
    if (source->type == TAC_MESH) {
        trimmed.triangles = source->triangles;
        trimmed.triangle_count = source->triangle_count;
    }
    if (source->type != TAC_HULL)
        trimmed.materials = source->materials;
    return trimmed;
}

tac_source_sizes tac_size_source(const tac_geometry_source *source)
{
    size_t cells = source->rows && source->columns ? (size_t)(source->rows - 1) * (source->columns - 1) : 0;
    return (tac_source_sizes){
        .points = source->points ? source->point_count * sizeof(tac_vec3) : 0,
        .heights = source->heights ? (size_t)source->rows * source->columns * sizeof(tac_fixed) : 0,
        .triangles = source->triangles ? 3 * sizeof(uint32_t) * source->triangle_count : 0,
        .materials = source->materials ? cells + source->triangle_count : 0};
}

typedef struct outline {
    int64_t numbers[8];
} outline;

static outline outline_of(const tac_geometry_source *source)
{
    return (outline){{source->type, source->point_count, source->triangle_count, source->rows,
                      source->columns, source->spacing_x, source->spacing_z, source->materials != NULL}};
}

static uint64_t hash_on(uint64_t hash, const void *bytes, size_t size)
{
    return size > 0 ? XXH3_64bits_withSeed(bytes, size, hash) : hash;
}

uint64_t tac_hash_source(const tac_geometry_source *source)
{
    tac_geometry_source trimmed = tac_trim_source(source);
    tac_source_sizes sizes = tac_size_source(&trimmed);
    outline numbers = outline_of(&trimmed);
    uint64_t hash = hash_on(0, &numbers, sizeof numbers);
    hash = hash_on(hash, trimmed.points, sizes.points);
    hash = hash_on(hash, trimmed.heights, sizes.heights);
    hash = hash_on(hash, trimmed.triangles, sizes.triangles);
    hash = hash_on(hash, trimmed.materials, sizes.materials);
    return hash ? hash : 1;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return size == 0 || a == b || (a && b && memcmp(a, b, size) == 0);
}

bool tac_same_source(const tac_geometry_source *a, const tac_geometry_source *b)
{
    tac_geometry_source first = tac_trim_source(a), second = tac_trim_source(b);
    outline outlines[2] = {outline_of(&first), outline_of(&second)};
    tac_source_sizes sizes = tac_size_source(&first);
    return same_bytes(&outlines[0], &outlines[1], sizeof outlines[0]) &&
           same_bytes(first.points, second.points, sizes.points) &&
           same_bytes(first.heights, second.heights, sizes.heights) &&
           same_bytes(first.triangles, second.triangles, sizes.triangles) &&
           same_bytes(first.materials, second.materials, sizes.materials);
}
