/* The narrow phase: where two solids touch or nearly do. It works in the frame of the first, so nothing
 * depends on where in the world they stand. */
#pragma once

#include "geometry/solid.h"

typedef struct tac_patch_point {
    tac_vec3 on_b; /* on B's surface; A's is `gap` back along the normal */
    tac_fixed gap; /* below 0 is overlap */
} tac_patch_point;

typedef struct tac_patch {
    tac_vec3 normal; /* from A to B */
    /* The solids are at least this far apart along the normal. Past the margin, nothing else is set. */
    tac_fixed separation;
    uint32_t count; /* may be 0 for solids that are apart, as when two corners face each other */
    tac_patch_point points[TAC_MAX_POINTS];
} tac_patch;

typedef struct tac_encounter {
    const tac_solid *a, *b; /* A's type is not before B's in tac_shape_type, and B is no plane */
    tac_pose b_in_a;        /* of the axes, a sphere needs none and a capsule only Y */
    tac_fixed margin;       /* points with a wider gap are left out */
    tac_fixed slop;         /* lengths well under this are the same to the pair */
} tac_encounter;

void tac_find_patch(const tac_encounter *encounter, tac_patch *patch);

/* Its cases: B is a sphere or capsule and A is no plane; both are boxes. */
void tac_find_round_patch(const tac_encounter *encounter, tac_patch *patch);
void tac_find_box_patch(const tac_encounter *encounter, tac_patch *patch);

static inline void add_patch_point(const tac_encounter *encounter, tac_patch *patch, tac_vec3 on_b,
                                   tac_fixed gap)
{
    if (gap <= encounter->margin)
        patch->points[patch->count++] = (tac_patch_point){on_b, gap};
}

/* The corners, in turn, of the face of a posed box that most opposes `direction`. */
void tac_opposing_face(tac_vec3 half_extents, const tac_pose *pose, tac_vec3 direction, tac_vec3 corners[4]);

static inline int longest_axis(tac_vec3 a)
{
    tac_vec3 size = absolute(a);
    if (size.y >= size.x && size.y >= size.z)
        return 1;
    return size.x >= size.z ? 0 : 2;
}
