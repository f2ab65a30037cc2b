/* What bodies are made of. docs/shapes.md explains shapes, materials and channels. */
#pragma once

#include <tactus/defaults.h>
#include <tactus/error.h>

typedef enum tac_shape_type {
    TAC_SPHERE = 1,
    TAC_CAPSULE = 2,
    TAC_BOX = 3,
    TAC_PLANE = 4,
    TAC_CYLINDER = 5,
    TAC_HULL = 6,
    TAC_MESH = 7,
    TAC_HEIGHT_FIELD = 8,
    TAC_GEOMETRY = 9 /* one of the last three, by the name that define_geometry gave it */
} tac_shape_type;

typedef enum tac_shape_use { TAC_USE_BOTH = 0, TAC_USE_SIMULATION = 1, TAC_USE_QUERIES = 2 } tac_shape_use;

/* How two shapes' frictions or restitutions become one. If they disagree, the later in this list wins. */
typedef enum tac_combine {
    TAC_COMBINE_DEFAULT = 0,
    TAC_COMBINE_GEOMETRIC_MEAN = 1,
    TAC_COMBINE_MEAN = 2,
    TAC_COMBINE_MIN = 3,
    TAC_COMBINE_PRODUCT = 4,
    TAC_COMBINE_MAX = 5
} tac_combine;

/* Of a pair's two responses the weaker wins. */
typedef enum tac_response { TAC_IGNORE = 0, TAC_OVERLAP = 1, TAC_BLOCK = 2 } tac_response;

typedef struct tac_names {
    const char *const *items;
    uint32_t count;
} tac_names;

/* A channel, and a response to every channel: a profile's, with the changes that follow it here. */
typedef struct tac_filtering {
    const char *profile, *channel;
    tac_names ignore, overlap, block; /* "all" stands for the channels that none of them names */
} tac_filtering;

/* As a material index: this cell or triangle is left out. */
enum { TAC_HOLE = 255 };

typedef struct tac_geometry tac_geometry;

typedef struct tac_shape {
    uint32_t size;
    tac_shape_type type;
    tac_fixed radius;      /* sphere, capsule, cylinder */
    tac_fixed half_height; /* capsule, cylinder: half its axis, along local Y */
    tac_vec3 half_extents; /* box */
    tac_vec3 position;     /* in the body */
    tac_quat rotation;
    tac_fixed density, friction, restitution; /* each, if absent, is its material's */
    bool trigger;                             /* notices other shapes, and blocks none */
    bool events;                              /* report its contacts */
    tac_shape_use use;

    const char *material;
    tac_fixed rolling_resistance;
    tac_vec3 surface_velocity;
    tac_combine friction_combine, restitution_combine;
    tac_filtering filtering;

    const tac_vec3 *points; /* a hull's points, or a mesh's vertices */
    uint32_t point_count;
    const uint32_t *triangles; /* three indices each */
    uint32_t triangle_count;
    const tac_fixed *heights; /* row by row */
    uint32_t rows, columns;
    tac_fixed spacing[2];
    const uint32_t *holes; /* the row and column of a cell each */
    uint32_t hole_count;
    const uint8_t *material_indices; /* into `materials`, one for each triangle or cell */
    uint32_t material_rows;          /* a mesh's triangles, or a height field's rows of cells */
    uint32_t material_columns;       /* a height field's columns of cells */
    tac_names materials;
    const char *geometry; /* of TAC_GEOMETRY */

    const tac_geometry *built; /* see tac_shape_build */
} tac_shape;

static inline tac_shape tac_shape_default(tac_shape_type type)
{
    tac_shape shape;
    tac_schema_init(tac_shape_schema(), type, &shape, sizeof shape);
    return shape;
}
