/* The ops on ropes, cloth and soft bodies. Only commands/table.c includes this. */
#pragma once

#include "deformables/pins.h"
#include "deformables/spawn.h"
#include "media/media_ops.h"

/* clang-format off */
/* The three ops have one struct, at one place in a command. */
#define FORM(number, member, type) OP(spawn_rope, number, member, type)
#define FORM_POINTS UP_TO(TAC_MAX_DEFORMABLE_SPAN), OPTIONAL, .unit = "m", .cell = TAC_CELL_NUMBER, .columns = 3
#define FORM_INDICES(count) RANGE(0, UINT32_MAX), OPTIONAL, .cell = TAC_CELL_INDEX, .columns = (count)
#define A_SIDE RANGE(TAC_SHORTEST_EDGE, TAC_MAX_DEFORMABLE_SPAN), OPTIONAL, .unit = "m"
#define A_COMPLIANCE RANGE(0, TAC_MAX_COMPLIANCE)

#define EVERY_DEFORMABLE(position_help, mass_help, usual_compliance)                                                   \
    MEDIUM_HEAD(spawn_rope, position_help),                                                                            \
    {FORM(9, rotation, ROTATION), ANY_SIZE, .initial = {0, 0, 0, TAC_ONE}, .help = "About its position."},             \
    {FORM(10, velocity, VECTOR), UP_TO(TAC_MAX_SPEED), .unit = "m/s", .help = "Of every point."},                      \
    {FORM(11, spacing, NUMBER), RANGE(TAC_SHORTEST_EDGE, TAC_WHOLE(2)), OPTIONAL, .unit = "m",                         \
     .help = "Between the points that it is cut into, as nearly as fits. They count along x, then y, then z."},        \
    {FORM(12, pinned, TABLE), FORM_INDICES(1), .help = "Points that are pinned to the world where they start."},       \
    {FORM(13, mass, NUMBER), RANGE(TAC_MIN_MASS, TAC_MAX_DEFORMABLE_MASS), OPTIONAL, .unit = "kg", .help = (mass_help)}, \
    {FORM(14, radius, NUMBER), RANGE(TAC_MIN_DIMENSION, TAC_MAX_POINT_RADIUS), OPTIONAL, .unit = "m",                  \
     .help = "Of each point, as shapes meet it. Absent: 1/2 of an edge, 11/16 with self_collision, 1/32 in a soft body."},                \
    {FORM(15, friction, NUMBER), RANGE(0, TAC_MAX_FRICTION), .initial = {TAC_FRACTION(6, 10)},                         \
     .help = "With a shape, the geometric mean of the two."},                                                          \
    {FORM(16, damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), .initial = {TAC_HALF}, .unit = "1/s",                       \
     .help = "Of each point's velocity against the mean of them all."},                                                \
    {FORM(17, compliance, NUMBER), A_COMPLIANCE, .initial = {(usual_compliance)}, .unit = "µm/N",                      \
     .help = "How far each edge stretches under a load."},                                                             \
    {FORM(18, substeps, COUNT), RANGE(1, TAC_MAX_DEFORMABLE_SUBSTEPS), OPTIONAL,                                       \
     .help = "Its own, in each tick: at least 120 a second. Absent: as many as give 600."}

#define ROPE_AND_CLOTH                                                                                                 \
    {FORM(21, bend_compliance, NUMBER), A_COMPLIANCE, .initial = {TAC_WHOLE(1000000)}, .unit = "µm/N",                 \
     .help = "Of a link across each joint between two elements."},                                                     \
    {FORM(22, tear, NUMBER), RANGE(TAC_ONE / 100, TAC_MAX_TEAR), OPTIONAL,                                             \
     .help = "An element goes when an edge of it has stretched by this share. Absent: never."},                        \
    {FORM(23, tethers, SWITCH), OPTIONAL,                                                                              \
     .help = "Keeps each point within reach of the pins. Absent: on, unless it has a compliance or can tear."},        \
    {FORM(24, self_collision, BOOLEAN), .help = "Keeps its points two radii apart."}

static const tac_field spawn_rope[] = {
    EVERY_DEFORMABLE("Of its start, or what its points are measured from.", "Absent: 0.2 kg/m.", 0),
    {FORM(19, length, NUMBER), A_SIDE, .help = "Of a straight rope, along x."},
    {FORM(20, points, TABLE), FORM_POINTS, .help = "In place of a length: its points, in order."},
    ROPE_AND_CLOTH,
};

static const tac_field spawn_cloth[] = {
    EVERY_DEFORMABLE("Of its middle, or what its points are measured from.", "Absent: 0.2 kg/m².", 0),
    {FORM(19, size, PAIR), A_SIDE, .help = "Of a level sheet, along x and z."},
    {FORM(20, points, TABLE), FORM_POINTS, .help = "In place of a size: the points of any mesh."},
    {FIELD(25, "triangles", TABLE, tac_command, spawn_rope.elements), FORM_INDICES(3), .help = "Indices into `points`."},
    ROPE_AND_CLOTH,
};

static const tac_field spawn_soft_body[] = {
    EVERY_DEFORMABLE("Of its middle, or what its points are measured from.", "Absent: 1000 kg/m³.", TAC_WHOLE(100)),
    {FORM(19, half_extents, VECTOR), A_SIDE, .help = "Of a box."},
    {FORM(20, points, TABLE), FORM_POINTS, .help = "In place of a box: the corners of its tetrahedra."},
    {FIELD(25, "tetrahedra", TABLE, tac_command, spawn_rope.elements), FORM_INDICES(4),
     .help = "Indices into `points`. Seen from the fourth, the first three run counter-clockwise."},
    {FORM(26, volume_compliance, NUMBER), A_COMPLIANCE, .unit = "1/MPa",
     .help = "The share of its volume that a tetrahedron loses under a pressure."},
    {FORM(27, skin, TABLE), FORM_POINTS, .help = "The vertices of a finer surface, which is shown in place of its own."},
    {FORM(28, skin_triangles, TABLE), FORM_INDICES(3), .help = "Indices into `skin`."},
};

#define A_POINT RANGE(0, TAC_NO_POINT), .initial = {TAC_NO_POINT}
#define A_PIN_KEY RANGE(1, TAC_MAX_KEY_BYTES), OPTIONAL

static const tac_field pin[] = {
    TARGET_MEDIUM(pin),
    {OP(pin, 2, point, COUNT), A_POINT, .help = "Its index. The default stands for none."},
    {FIELD(3, "nearest_to", VECTOR, tac_command, pin.nearest_to), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "In place of an index: the point that is nearest to this. With a key, the nearest that no other pin holds."},
    {OP(pin, 4, key, TEXT), A_PIN_KEY, .help = "Names the pin. Given alone, it means the point that this pin holds."},
    {FIELD(5, "body", REF, tac_command, pin.body), A_REF, OPTIONAL, .help = "That holds it. Absent: the world."},
    {OP(pin, 6, position, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "Where it is held, in the world as it stands now. Absent: where the point is."},
};

static const tac_field unpin[] = {
    TARGET_MEDIUM(unpin),
    {OP(unpin, 2, point, COUNT), A_POINT, .help = "The index of the pinned point. The default stands for none."},
    {OP(unpin, 3, key, TEXT), A_PIN_KEY, .help = "The pin's. With neither, every pin goes."},
};

#define TAC_DEFORMABLE_OPS \
    {OP_ROW(spawn_rope, TAC_SPAWN_ROPE, "Makes a rope."), SPAWNS_MEDIUM, .rules = &tac_spawn_deformable_rules}, \
    {OP_ROW(spawn_cloth, TAC_SPAWN_CLOTH, "Makes a cloth or a net."), SPAWNS_MEDIUM, .rules = &tac_spawn_deformable_rules}, \
    {OP_ROW(spawn_soft_body, TAC_SPAWN_SOFT_BODY, "Makes a soft body of tetrahedra."), SPAWNS_MEDIUM, \
     .rules = &tac_spawn_deformable_rules}, \
    {OP_ROW(pin, TAC_PIN, "Holds a point of a rope, cloth or soft body, or moves a pin."), .rules = &tac_pin_rules}, \
    {OP_ROW(unpin, TAC_UNPIN, "Removes pins."), .rules = &tac_unpin_rules}
/* clang-format on */
