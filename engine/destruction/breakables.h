/* Bodies that fracture when they are hit hard enough. A blow only marks one, since making its pieces needs
 * memory: the next step begins with that. */
#pragma once

#include "commands/limits.h"
#include "commands/rules.h"
#include "state/rows.h"

enum { TAC_MAX_PIECES = 256 };

typedef struct tac_breakable_state {
    tac_id body;
    tac_fixed impulse;
    uint32_t pieces, broken;
    tac_vec3 point, blow; /* of what broke it, in the world */

    /* If that was a blast, it is kept for the pieces. Its radius is otherwise 0. */
    tac_vec3 blast_position;
    tac_fixed blast_radius, blast_impulse, blast_speed;
} tac_breakable_state;

extern const tac_kind tac_breakable_kind;
extern const tac_op_rules tac_fracture_rules, tac_set_breakable_rules;

/* Convex, and no larger than a dynamic body. */
static inline bool can_be_cut(const tac_solid *solid)
{
    return solid->type != TAC_PLANE && !is_triangulated(solid) &&
           largest_part(solid->core) + solid->radius <= TAC_MAX_DYNAMIC_SIZE;
}

/* Marks a breakable body that is still whole, if the blast's `impulse` on it is too much. Returns whether it
 * did: the blast is then owed to its pieces. */
bool tac_note_blast(tac_world *world, const tac_body *body, const tac_explode *blast, tac_fixed impulse,
                    tac_vec3 point);

/* Marks those that this tick's contacts have broken, after the solve. */
void tac_note_blows(tac_world *world);

bool tac_has_broken_bodies(const tac_world *world);

/* One that cannot be cut, or whose pieces would pass a limit, stays whole. Fails only for memory. */
tac_status tac_fracture_broken_bodies(tac_world *world, tac_error *error);
