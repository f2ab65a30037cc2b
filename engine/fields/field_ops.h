/* The ops that push many bodies. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"
#include "fields/commands.h"
#include "fields/fields.h"

/* clang-format off */
static const char *const effects[] = {NULL, "drag", "wind", "water", "point_gravity", "attraction"};

#define A_LENGTH RANGE(TAC_MIN_DIMENSION, TAC_MAX_POSITION), .unit = "m"

static const tac_field set_field[] = {
    {OP(set_field, 1, name, TEXT), A_NAME, REQUIRED, .help = "It replaces the field of this name."},
    {OP(set_field, 2, type, CHOICE), RANGE(TAC_DRAG, TAC_ATTRACTION), REQUIRED, .choices = effects,
     .help = "What it does."},
    {OP(set_field, 3, position, VECTOR), UP_TO(TAC_MAX_POSITION), .unit = "m",
     .help = "The middle of its region, the source of point gravity, or a point on the surface of endless water."},
    {OP(set_field, 4, rotation, ROTATION), ANY_SIZE, .initial = {0, 0, 0, TAC_ONE}, .help = "Of a box, or of that surface."},
    {OP(set_field, 5, half_extents, VECTOR), A_LENGTH, OPTIONAL, .help = "Keeps it to a box."},
    {OP(set_field, 6, radius, NUMBER), A_LENGTH, OPTIONAL, .help = "Keeps it to a ball."},
    {OP(set_field, 7, velocity, VECTOR), UP_TO(TAC_MAX_SPEED), OPTIONAL, .unit = "m/s",
     .help = "Of the air or the water. Wind needs it."},
    {OP(set_field, 8, density, NUMBER), RANGE(0, TAC_MAX_FLUID_DENSITY), OPTIONAL, .unit = "kg/m³",
     .help = "Absent: 1000 for water, and otherwise 1.2."},
    {OP(set_field, 9, drag_coefficient, NUMBER), RANGE(0, TAC_MAX_DRAG_COEFFICIENT), .initial = {TAC_ONE},
     .help = "Quadratic drag is half of it, times the density, the frontal area and the speed squared."},
    {OP(set_field, 10, linear_drag, NUMBER), RANGE(0, TAC_MAX_LINEAR_DRAG), OPTIONAL, .unit = "N·s/m³",
     .help = "Linear drag is it, times the frontal area and the speed. Absent: 1500 for water, and otherwise 0."},
    {OP(set_field, 11, acceleration, NUMBER), UP_TO(TAC_MAX_GRAVITY), OPTIONAL, .unit = "m/s²",
     .help = "Of point gravity or attraction, at the next field's distance. Below 0 it repels."},
    {OP(set_field, 12, at_distance, NUMBER), RANGE(TAC_MIN_DYNAMIC_SIZE, TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "From the source. The pull goes as the inverse square."},
    {OP(set_field, 13, mass, NUMBER), RANGE(TAC_MIN_MASS, TAC_MAX_MASS), OPTIONAL, .unit = "kg",
     .help = "Of the body that would give that attraction."},
    {OP(set_field, 14, min_mass, NUMBER), RANGE(0, TAC_MAX_MASS), .unit = "kg",
     .help = "Lighter bodies feel attraction but give none, which costs far less."},
};

static const tac_field remove_field[] = {{OP(remove_field, 1, name, TEXT), A_NAME, REQUIRED, .help = "The field's."}};

static const tac_field explode[] = {
    {OP(explode, 1, position, VECTOR), UP_TO(TAC_MAX_POSITION), REQUIRED, .unit = "m", .help = "Of the blast."},
    {OP(explode, 2, radius, NUMBER), RANGE(TAC_MIN_DIMENSION, TAC_MAX_BLAST_RADIUS), REQUIRED, .unit = "m",
     .help = "It falls evenly to nothing at this distance from a shape's surface."},
    {OP(explode, 3, impulse, NUMBER), UP_TO(TAC_MAX_BLAST_IMPULSE), .unit = "N·s/m²",
     .help = "On each square metre that faces it. Below 0 it pulls."},
    {OP(explode, 4, speed, NUMBER), UP_TO(TAC_MAX_SPEED), .unit = "m/s", .help = "Added to a body, whatever its mass."},
};

#define TAC_FIELD_OPS \
    {OP_ROW(set_field, TAC_SET_FIELD, "Makes or replaces a field, and wakes the bodies in it."), \
     .privilege = TAC_PRIVILEGE_WORLD, .rules = &tac_set_field_rules}, \
    {OP_ROW(remove_field, TAC_REMOVE_FIELD, "Removes a field, and wakes the bodies in it."), \
     .privilege = TAC_PRIVILEGE_WORLD, .rules = &tac_remove_field_rules}, \
    {OP_ROW(explode, TAC_EXPLODE, "Pushes bodies away from a point, and may break them."), \
     .privilege = TAC_PRIVILEGE_WORLD, .rules = &tac_explode_rules}
/* clang-format on */
