/* Decides whether a command or a whole batch can be applied, before any of it is. Each step is judged
 * against the world as the steps before it will leave it. */
#pragma once

#include "commands/optional.h"
#include "state/world.h"

typedef struct tac_planned {
    tac_command command;
    tac_id body;                  /* the target, or the id that a spawn will take */
    tac_id made;                  /* the first id that it takes, if it makes anything */
    tac_id others[3];             /* what its other references name */
    tac_body_type type;           /* of that body */
    tac_id space;                 /* likewise */
    tac_mass mass;                /* of a spawn */
    tac_vec3 centre;              /* of a spawn, in the world */
    tac_parts parts;              /* of a spawn */
    const tac_geometry *geometry; /* that define_geometry names, unless it has that name already */
    int keys_added;               /* by set_data: 1, 0 or -1 */
} tac_planned;

typedef struct tac_plan {
    tac_world *world;
    tac_planned *steps;
    uint32_t count;
    tac_part *parts; /* of all the spawns */
    uint32_t part_count;
    uint32_t materials, channels, profiles; /* how many the world had */
    uint64_t hash_sum;                      /* and its sum */
    uint32_t geometry_names;                /* how many it has after the steps so far */
    uint32_t issued, living;                /* the world's counter and body count after the steps so far */
    /* The room that the steps need. */
    uint32_t bodies, shapes, joints, data, new_geometry_names;
    uint32_t rows[TAC_KIND_COUNT];
    uint64_t text_bytes;
} tac_plan;

/* Lays the plan out in the world's scratch. Materials, channels, profiles and geometry join the world at
 * once, for the later steps to find. So whatever this returns, tac_close_plan must follow. */
tac_status tac_make_plan(tac_world *world, const tac_command *command, tac_plan *plan, tac_error *error);

/* Unless the plan was carried out, leaves the world as it was before. */
void tac_close_plan(const tac_plan *plan, bool carried_out);

/* ---- For the rules of ops ---- */

/* Sets the `body`, `type` and `space` of `found` to those of a body that lives after the steps so far. */
tac_status tac_plan_find_body(const tac_plan *plan, tac_ref ref, const char *field, tac_planned *found,
                              tac_error *error);

bool tac_plan_has_body(const tac_plan *plan, tac_ref ref);

uint32_t tac_plan_steps_on(const tac_plan *plan, tac_id body, tac_op op);

/* `action` ends the sentence "only a dynamic body can". */
tac_status tac_require_type(const tac_planned *step, tac_body_type type, const char *action,
                            tac_error *error);

/* Refuses a position that is given and outside the world. */
tac_status tac_check_position(const tac_plan *plan, tac_vec3 position, tac_error *error);

bool tac_plan_despawns(const tac_plan *plan, tac_id body);

/* Refuses a direction that is given and zero. */
tac_status tac_check_direction(const char *field, tac_vec3 direction, tac_error *error);

/* Sets the step's `made`. */
tac_status tac_plan_take_ids(tac_plan *plan, tac_planned *step, tac_error *error);

/* Fails with TAC_ERROR_LIMIT, saying that `what` is limited by the world's `setting`. */
tac_status tac_past_limit(tac_error *error, const char *field, const char *what, uint32_t limit,
                          const char *setting);
