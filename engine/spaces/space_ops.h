/* The ops on local spaces. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"
#include "spaces/commands.h"
#include "spaces/spaces.h"

/* clang-format off */
#define PORTAL(number, member, type) FIELD(number, #member, type, tac_portal, member)
static const tac_field portal[] = {
    {PORTAL(1, position, VECTOR), UP_TO(TAC_MAX_POSITION), .unit = "m", .help = "Of its middle, in the host."},
    {PORTAL(2, facing, VECTOR), ANY_SIZE, REQUIRED, .help = "Out of the space, in the host."},
    {PORTAL(3, half_size, PAIR), RANGE(TAC_MIN_DIMENSION, TAC_MAX_POSITION), REQUIRED, .unit = "m",
     .help = "Across, and then along the host's y, or along its z if the portal faces along y."},
};
static const tac_variant portal_variant = VARIANT("portal", 0, portal, "A way into a space.");
static const tac_schema portal_table = {"portal", NULL, sizeof(tac_portal), 1, &portal_variant};

static const tac_field set_space[] = {
    TARGET,
    {OP(set_space, 2, gravity, VECTOR), UP_TO(TAC_MAX_GRAVITY), OPTIONAL, .unit = "m/s²",
     .help = "In the host's frame. Absent: the world's, as if the host stood unturned."},
    {OP(set_space, 3, portals, LIST), RANGE(0, TAC_MAX_PORTALS), OPTIONAL, .items = &portal_table,
     .help = "They replace those that it had."},
};

static const tac_field remove_space[] = {TARGET};

#define TAC_SPACE_OPS \
    {OP_ROW(set_space, TAC_SET_SPACE, "Makes a body the host of a space, or changes the one that it has."), \
     .privilege = TAC_PRIVILEGE_WORLD, .rules = &tac_set_space_rules}, \
    {OP_ROW(remove_space, TAC_REMOVE_SPACE, "Ends a body's space, and leaves what was in it in the world."), \
     .privilege = TAC_PRIVILEGE_WORLD, .rules = &tac_remove_space_rules}
/* clang-format on */
