/* A point, or a small ball, against an obstacle of any shape. These only read, so any thread may call them.
 */
#pragma once

#include "media/obstacles.h"

typedef struct tac_depth {
    tac_fixed depth; /* below 0, the distance outside */
    tac_vec3 normal; /* the way out, in the world */
} tac_depth;

/* How deep a point is in the obstacle as it stands at the end of the substep. Off a hull's corners the
 * distance is too short. A mesh or height field is solid behind its nearest triangle; false if none is within
 * `reach`, except that a height field is solid all the way down. */
bool tac_depth_in_obstacle(const tac_obstacle *obstacle, tac_vec3 point, tac_fixed reach, tac_depth *found);

/* False if nothing in a box of the world can meet a mesh or height field that stands still. A level's bounds
 * hold all that is on it, so this rules out what they cannot. */
bool tac_has_triangles_near(const tac_obstacle *obstacle, tac_vec3 low, tac_vec3 high);

/* For a ball that went from one place to another in the substep, while the obstacle moved too. If they met,
 * gives how far the ball must be moved to end on the side that it came from. No speed carries it through. */
bool tac_meet_obstacle(const tac_obstacle *obstacle, tac_vec3 from, tac_vec3 to, tac_fixed radius,
                       tac_depth *met);
