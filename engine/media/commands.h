/* Spawning, despawning and pushing a medium of any type. */
#pragma once

#include "commands/rules.h"
#include "media/medium.h"

typedef struct tac_medium_order {
    tac_medium_type type;
    const tac_medium_head *head;
    uint64_t points, cells; /* that it needs room for */

    /* Sizes and fills its arrays, puts its own row, for which there is room, and sets `low` and `high`. It
     * starts with its origin at the head's position. It may use the world's scratch, and may fail. */
    tac_status (*build)(tac_world *world, tac_medium *medium, const tac_command *command, tac_error *error);
} tac_medium_order;

/* The `perform` of an op that spawns one. */
tac_status tac_spawn_medium(tac_world *world, const tac_command *command, const tac_medium_order *order,
                            tac_id *made, tac_error *error);

/* Looks up the field `medium` of a command. `types` has a bit for each type that will do. */
tac_status tac_find_medium(const tac_world *world, tac_ref ref, uint32_t types, tac_medium *medium,
                           tac_error *error);

void tac_blast_media(tac_world *world, const tac_explode *blast);

extern const tac_op_rules tac_despawn_medium_rules, tac_push_medium_rules;
