/* Decides whether a command or a whole batch can be applied, before any of it is. Each step is judged
 * against the world as the steps before it will leave it. */
#pragma once

#include "state/world.h"

typedef struct tac_planned {
    tac_command command;
    tac_id body;        /* the target, or the id that a spawn will take */
    tac_body_type type; /* of that body */
    tac_mass mass;      /* of a spawn */
    tac_vec3 centre;    /* of a spawn, in the world */
    int keys_added;     /* by set_data: 1, 0 or -1 */
} tac_planned;

typedef struct tac_plan {
    const tac_world *world;
    tac_planned *steps;
    uint32_t count;
    uint32_t issued, living; /* the world's counter and body count after the steps so far */
    /* The room that the steps need. */
    uint32_t bodies, shapes, forces, data;
    uint64_t text_bytes;
} tac_plan;

/* Lays the plan out in the world's scratch, and changes nothing else. */
tac_status tac_make_plan(tac_world *world, const tac_command *command, tac_plan *plan, tac_error *error);
