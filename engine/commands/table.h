/* How the rows of the command table are written. */
#pragma once

#include <tactus/internal/schema.h>

#include "base/array.h"
#include "commands/limits.h"
#include "state/objects.h"

#define FIELD(number_, name_, type_, record, member) \
    .name = (name_), .number = (number_), .type = TAC_FIELD_##type_, .offset = offsetof(record, member)
#define RANGE(low, high) .min = (low), .max = (high)
#define UP_TO(limit) RANGE(-(limit), limit)
#define REQUIRED .presence = TAC_REQUIRED
#define OPTIONAL .presence = TAC_OPTIONAL
#define VARIANT(name_, number_, fields_, help_)                                                          \
    {                                                                                                    \
        .name = (name_), .number = (number_), .field_count = TAC_COUNT_OF(fields_), .fields = (fields_), \
        .help = (help_)                                                                                  \
    }

/* The start of an op's row. Its fields are in an array of its own name. */
#define OP_ROW(op, number_, help_) \
    .name = #op, .number = (number_), .field_count = TAC_COUNT_OF(op), .fields = (op), .help = (help_)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `op.member` names a member for offsetof */
#define OP(op, number, member, type) FIELD(number, #member, type, tac_command, op.member)
#define A_REF RANGE(1, TAC_MAX_NAME_BYTES)
#define A_GIVEN_ID                           \
    RANGE(0, (int64_t)TAC_MAX_ID), OPTIONAL, \
        .help = "The id that a client gives it. A scene leaves it out and counts from 1."
#define IN_SPACE     \
    A_REF, OPTIONAL, \
        .help = "The host of the space to put it in. Its pose and velocities are then in the host's frame."
#define BODY FIELD(1, "body", REF, tac_command, body), A_REF
#define TARGET                                           \
    {                                                    \
        BODY, REQUIRED, .help = "The body's name or id." \
    }

/* For what the engine normalises or clamps, where size does not matter. */
#define ANY_SIZE UP_TO(TAC_WHOLE(1000000000))

#define A_NAME RANGE(1, TAC_NAME_SIZE - 1)

/* The hulls, meshes and height fields of define_geometry, and all shapes. */
extern const tac_schema tac_geometry_table, tac_shape_table;

/* clang-format off */

/* The five fields of a tac_filtering at `member`, numbered from `first`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes no parentheses around a member */
#define FILTERING_FIELDS(first, record, member)                                                            \
    {FIELD((first), "profile", TEXT, record, member.profile), A_NAME, OPTIONAL,                            \
     .help = "Gives it a channel and responses, which the next four fields change."},                      \
    {FIELD((first) + 1, "channel", TEXT, record, member.channel), A_NAME, OPTIONAL,                        \
     .help = "The channel that it is on."},                                                                \
    {FIELD((first) + 2, "ignore", NAMES, record, member.ignore), RANGE(0, TAC_MOST_CHANNELS), OPTIONAL,    \
     .help = "Channels that it ignores. `all` stands for those that no list names."},                      \
    {FIELD((first) + 3, "overlap", NAMES, record, member.overlap), RANGE(0, TAC_MOST_CHANNELS), OPTIONAL,  \
     .help = "Channels that it notices without blocking."},                                                \
    {FIELD((first) + 4, "block", NAMES, record, member.block), RANGE(0, TAC_MOST_CHANNELS), OPTIONAL,      \
     .help = "Channels that it blocks."}
/* NOLINTEND(bugprone-macro-parentheses) */

/* What every op that makes bodies for a purpose begins with. Its name leaves room for those of its parts. */
#define PLACING_FIELDS(op, position_help)                                                                 \
    {OP(op, 1, id, ID), A_GIVEN_ID},                                                                      \
    {OP(op, 2, name, TEXT), RANGE(1, TAC_MAX_NAME_BYTES - 128), OPTIONAL, .help = "Any text that no living body has."}, \
    {OP(op, 3, position, VECTOR), UP_TO(TAC_MAX_POSITION), .unit = "m", .help = (position_help)},         \
    {OP(op, 4, rotation, ROTATION), ANY_SIZE, .initial = {0, 0, 0, TAC_ONE}, .help = "Its y is up."},     \
    {OP(op, 5, space, REF), IN_SPACE}

/* What a shape and a material both state. ROW(number, member, type) places a field. */
#define SURFACE_FIELDS(ROW)                                                                                \
    {ROW(3, density, NUMBER), RANGE(TAC_MIN_DENSITY, TAC_MAX_DENSITY), OPTIONAL, .unit = "kg/m³",          \
     .help = "Gives the body its mass, or shares out the mass that it states. 1000 if nothing says."},     \
    {ROW(4, friction, NUMBER), RANGE(0, TAC_MAX_FRICTION), OPTIONAL, .help = "0.6 if nothing says."},      \
    {ROW(5, restitution, NUMBER), RANGE(0, TAC_ONE), OPTIONAL, .help = "0 if nothing says."},              \
    {ROW(13, rolling_resistance, NUMBER), RANGE(0, TAC_ONE), OPTIONAL,                                     \
     .help = "Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says."}, \
    {ROW(14, surface_velocity, VECTOR), UP_TO(TAC_MAX_SURFACE_SPEED), OPTIONAL, .unit = "m/s",             \
     .help = "Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says."},         \
    {ROW(15, friction_combine, CHOICE), RANGE(0, TAC_COMBINE_MAX), .choices = tac_combine_names,           \
     .help = "A pair takes the later of its two rules, and by default the geometric mean."},               \
    {ROW(16, restitution_combine, CHOICE), RANGE(0, TAC_COMBINE_MAX), .choices = tac_combine_names,        \
     .help = "A pair takes the later of its two rules, and by default the larger."}

/* clang-format on */

extern const char *const tac_combine_names[];
