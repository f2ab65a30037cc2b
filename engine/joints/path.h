/* The wire of a path joint: a smooth curve through points that are fixed in body A. Each stretch is a cubic
 * Hermite curve, and distances are measured along the chords. */
#pragma once

#include "state/rows.h"

typedef struct tac_path_place {
    tac_vec3 position, tangent; /* the tangent is of unit length */
    tac_fixed distance;         /* counts whole laps of a closed path */
} tac_path_place;

tac_status tac_check_path(const tac_add_joint *join, tac_error *error);

/* Needs room for one row more than the path has points. `origin` and `rotation` are body A's. */
void tac_store_path(tac_world *world, tac_id joint, const tac_add_joint *join, tac_vec3 origin,
                    tac_quat rotation);

/* The place nearest to a point, searched for from the one at `distance`. */
tac_path_place tac_follow_path(const tac_world *world, const tac_joint_state *joint, tac_vec3 point,
                               tac_fixed distance);

/* The distance of the nearest place of all. */
tac_fixed tac_search_path(const tac_world *world, const tac_joint_state *joint, tac_vec3 point);

tac_fixed tac_path_length(const tac_world *world, tac_id joint);
