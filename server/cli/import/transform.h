/* Affine maps, which may shear and mirror. */
#pragma once

#include "import/point.h"

typedef struct transform {
    point rows[3];
    point shift;
} transform;

static inline transform no_transform(void)
{
    return (transform){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
}

static inline point transformed(const transform *map, point at)
{
    return plus((point){dot(map->rows[0], at), dot(map->rows[1], at), dot(map->rows[2], at)}, map->shift);
}

/* `inner` first, then `outer`. */
static inline transform chained(const transform *outer, transform inner)
{
    transform both = {.shift = transformed(outer, inner.shift)};
    for (int k = 0; k < 3; k++) {
        point row = outer->rows[k];
        both.rows[k] =
            plus(plus(times(inner.rows[0], row.x), times(inner.rows[1], row.y)), times(inner.rows[2], row.z));
    }
    return both;
}

/* A mirror turns counter-clockwise triangles clockwise. */
static inline bool is_mirror(const transform *map)
{
    return dot(cross(map->rows[0], map->rows[1]), map->rows[2]) < 0;
}
