/* The ops on a medium of any type, and the fields that those of each type share. Only commands/table.c and
 * the files of ops include this. */
#pragma once

#include "commands/table.h"
#include "media/commands.h"

/* clang-format off */

/* Numbers 1 to 8, of an op whose struct has a tac_medium_head named `head`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes no parentheses around a member */
#define MEDIUM_HEAD(op, position_help)                                                                         \
    {FIELD(1, "id", ID, tac_command, op.head.id), A_GIVEN_ID},                                                 \
    {FIELD(2, "name", TEXT, tac_command, op.head.name), RANGE(1, TAC_MAX_NAME_BYTES), OPTIONAL,                \
     .help = "Any text that no living medium has."},                                                           \
    {FIELD(3, "position", VECTOR, tac_command, op.head.position), UP_TO(TAC_MAX_POSITION), .unit = "m",        \
     .help = (position_help)},                                                                                 \
    FILTERING_FIELDS(4, tac_command, op.head.filtering)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Number 1, of an op whose struct has a tac_ref named `medium`. */
#define TARGET_MEDIUM(op) \
    {OP(op, 1, medium, REF), A_REF, REQUIRED, .refers = TAC_OBJECT_MEDIUM, .help = "The medium's name or id."}

#define SPAWNS_MEDIUM .makes = TAC_MAKES_MEDIUM, .privilege = TAC_PRIVILEGE_MEDIA

static const tac_field despawn_medium[] = {TARGET_MEDIUM(despawn_medium)};

static const tac_field push_medium[] = {
    TARGET_MEDIUM(push_medium),
    {OP(push_medium, 2, position, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "The middle of the push. Absent: all of the medium alike."},
    {OP(push_medium, 3, radius, NUMBER), RANGE(TAC_MIN_DIMENSION, TAC_MAX_BLAST_RADIUS), OPTIONAL, .unit = "m",
     .help = "It falls evenly to nothing at this distance."},
    {OP(push_medium, 4, velocity, VECTOR), UP_TO(TAC_MAX_SPEED), .unit = "m/s", .help = "Added, whatever the mass."},
    {OP(push_medium, 5, outward_speed, NUMBER), UP_TO(TAC_MAX_SPEED), .unit = "m/s",
     .help = "Added away from the middle. Below 0 it pulls."},
};

#define TAC_MEDIA_OPS \
    {OP_ROW(despawn_medium, TAC_DESPAWN_MEDIUM, "Removes a medium."), .rules = &tac_despawn_medium_rules}, \
    {OP_ROW(push_medium, TAC_PUSH_MEDIUM, "Changes the velocity of a medium, or of a part of it."), \
     .rules = &tac_push_medium_rules}
/* clang-format on */
