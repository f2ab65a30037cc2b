/* The command table's shapes. Numbers are never reused and defaults never change. */
#include "commands/table.h"

/* clang-format off */

const char *const tac_combine_names[] = {"default", "geometric_mean", "mean", "min", "product", "max"};
static const char *const uses[] = {"both", "simulation", "queries"};

#define SHAPE(number, member, type) FIELD(number, #member, type, tac_shape, member)
#define DIMENSION RANGE(TAC_MIN_DIMENSION, TAC_MAX_POSITION), REQUIRED, .unit = "m"
#define COORDINATES(count) \
    UP_TO(TAC_MAX_POSITION), REQUIRED, .unit = "m", .cell = TAC_CELL_NUMBER, .columns = (count)
#define INDICES(count) RANGE(0, UINT32_MAX), .cell = TAC_CELL_INDEX, .columns = (count)
#define MATERIAL_INDICES(number, name, count)                                                \
    FIELD(number, name, TABLE, tac_shape, material_indices), RANGE(0, TAC_HOLE), OPTIONAL,   \
    .cell = TAC_CELL_BYTE, .columns = (count)

#define EVERY_SHAPE                                                                                        \
    {SHAPE(1, position, VECTOR), UP_TO(TAC_MAX_POSITION), .unit = "m", .help = "Its place in the body."},  \
    {SHAPE(2, rotation, ROTATION), ANY_SIZE, .initial = {0, 0, 0, TAC_ONE},                                \
     .help = "Its rotation in the body."},                                                                 \
    {SHAPE(6, trigger, BOOLEAN),                                                                           \
     .help = "Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape."},  \
    {SHAPE(10, events, BOOLEAN), .help = "Reports when its contacts begin and end, and its hits."},        \
    {SHAPE(11, use, CHOICE), RANGE(0, TAC_USE_QUERIES), .choices = uses,                                   \
     .help = "A shape for queries alone has no mass and no contacts."},                                    \
    {SHAPE(12, material, TEXT), A_NAME, OPTIONAL,                                                          \
     .help = "Gives it those of the next seven fields that it leaves out."},                               \
    SURFACE_FIELDS(SHAPE),                                                                                 \
    FILTERING_FIELDS(17, tac_shape, filtering)

#define HULL                                                                                               \
    {SHAPE(22, points, TABLE), COORDINATES(3),                                                             \
     .help = "Any cloud that is not flat, of up to the world's max_hull_points."}

#define MESH                                                                                               \
    {FIELD(23, "vertices", TABLE, tac_shape, points), COORDINATES(3), .help = "Repeats do no harm."},      \
    {SHAPE(24, triangles, TABLE), INDICES(3), REQUIRED,                                                    \
     .help = "Indices into `vertices`, counter-clockwise seen from outside."},                             \
    {MATERIAL_INDICES(25, "triangle_materials", 1),                                                        \
     .help = "For each triangle, an index into the shape's `materials`."}

#define HEIGHT_FIELD                                                                                       \
    {SHAPE(26, heights, TABLE), COORDINATES(0),                                                            \
     .help = "`heights[i][j]` stands at x = j·spacing[0], z = i·spacing[1]."},                             \
    {SHAPE(27, spacing, PAIR), DIMENSION, .help = "From one height to the next."},                         \
    {SHAPE(28, holes, TABLE), INDICES(2), OPTIONAL,                                                        \
     .help = "Cells to leave out. `[i, j]` lies between `heights[i][j]` and `heights[i + 1][j + 1]`."},    \
    {MATERIAL_INDICES(29, "cell_materials", 0),                                                            \
     .help = "For each cell, an index into the shape's `materials`, or 255 for a hole."}

#define MATERIALS                                                                                          \
    {SHAPE(30, materials, NAMES), RANGE(0, TAC_MAX_SHAPE_MATERIALS), OPTIONAL,                             \
     .help = "What the indices of its triangles or cells stand for, each in place of `material`."}

static const tac_field sphere[] = {
    {SHAPE(7, radius, NUMBER), DIMENSION, .help = "Its radius."},
    EVERY_SHAPE,
};

static const tac_field capsule[] = {
    {SHAPE(7, radius, NUMBER), DIMENSION, .help = "Its radius."},
    {SHAPE(8, half_height, NUMBER), RANGE(0, TAC_MAX_POSITION), REQUIRED, .unit = "m",
     .help = "Half the distance between the centres of its caps."},
    EVERY_SHAPE,
};

static const tac_field box[] = {
    {SHAPE(9, half_extents, VECTOR), DIMENSION, .help = "Half its size along each local axis."},
    EVERY_SHAPE,
};

static const tac_field cylinder[] = {
    {SHAPE(7, radius, NUMBER), DIMENSION, .help = "Its radius."},
    {SHAPE(8, half_height, NUMBER), DIMENSION, .help = "Half the distance between its ends."},
    EVERY_SHAPE,
};

static const tac_field geometry[] = {
    {SHAPE(31, geometry, TEXT), A_NAME, REQUIRED, .help = "The name that define_geometry gave it."},
    MATERIALS,
    EVERY_SHAPE,
};

static const tac_field plane[] = {EVERY_SHAPE};
static const tac_field hull[] = {HULL, EVERY_SHAPE};
static const tac_field mesh[] = {MESH, MATERIALS, EVERY_SHAPE};
static const tac_field height_field[] = {HEIGHT_FIELD, MATERIALS, EVERY_SHAPE};

static const tac_variant shape_types[] = {
    VARIANT("sphere", TAC_SPHERE, sphere, "A solid ball."),
    VARIANT("capsule", TAC_CAPSULE, capsule, "All points within a radius of a segment along local Y."),
    VARIANT("box", TAC_BOX, box, "A solid box."),
    VARIANT("plane", TAC_PLANE, plane, "The solid half-space under local y = 0. Not for dynamic bodies."),
    VARIANT("cylinder", TAC_CYLINDER, cylinder, "A solid cylinder along local Y."),
    VARIANT("hull", TAC_HULL, hull, "The smallest convex solid that holds some points."),
    VARIANT("mesh", TAC_MESH, mesh, "A surface of triangles. On a dynamic body, for queries alone."),
    VARIANT("height_field", TAC_HEIGHT_FIELD, height_field, "A surface over a grid. On a dynamic body, for queries alone."),
    VARIANT("geometry", TAC_GEOMETRY, geometry, "A hull, mesh or height field that has been defined."),
};

static const tac_field bare_hull[] = {HULL};
static const tac_field bare_mesh[] = {MESH};
static const tac_field bare_height_field[] = {HEIGHT_FIELD};

static const tac_variant geometry_types[] = {
    VARIANT("hull", TAC_HULL, bare_hull, "As the shape."),
    VARIANT("mesh", TAC_MESH, bare_mesh, "As the shape."),
    VARIANT("height_field", TAC_HEIGHT_FIELD, bare_height_field, "As the shape."),
};

const tac_schema tac_shape_table = {"shape", "type", sizeof(tac_shape), TAC_COUNT_OF(shape_types), shape_types};
const tac_schema tac_geometry_table = {"geometry", "type", sizeof(tac_shape), TAC_COUNT_OF(geometry_types), geometry_types};

/* clang-format on */

const tac_schema *tac_shape_schema(void)
{
    return &tac_shape_table;
}

const tac_schema *tac_geometry_schema(void)
{
    return &tac_geometry_table;
}
