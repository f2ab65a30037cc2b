/* The way that a shape went in this tick, and whether it met another on it. Its body is taken to have moved
 * in a straight line and turned the shorter way about one axis. */
#pragma once

#include "state/world.h"

/* Shapes that have met part only when they are this far apart, so a body on a border does not flicker. */
#define TAC_OVERLAP_LEEWAY TAC_FRACTION(1, 2000)

typedef struct tac_path {
    const tac_collider *collider;
    const tac_body_state *body; /* at the end */
    tac_vec3 move;              /* of the body's centre */
    tac_quat first_rotation;    /* signed to lie near the last */
    tac_fixed turn;             /* no less than the fastest that it turned, in radians a tick */
    tac_bounds bounds;          /* of all the way, with the leeway */
} tac_path;

/* The colliders must still stand where the tick began. */
tac_path tac_path_of(const tac_world *world, uint32_t shape);

typedef struct tac_togetherness {
    bool met;      /* at some time in the tick */
    bool together; /* at its end, to within the leeway */
} tac_togetherness;

/* `met` says that they are known to have. Planes, meshes and height fields do not meet each other. */
tac_togetherness tac_find_togetherness(const tac_path *one, const tac_path *other, bool met);
