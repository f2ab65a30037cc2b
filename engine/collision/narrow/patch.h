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
    const tac_solid *a, *b; /* A ranks no lower than B, which is convex */
    tac_pose b_in_a;        /* a sphere needs no axes */
    tac_fixed margin;       /* points with a wider gap are left out */
    tac_fixed slop;         /* lengths well under this are the same to the pair */
} tac_encounter;

/* Planes and triangles rank above every convex solid, whatever its number. */
static inline int rank_of(const tac_solid *solid)
{
    return (int)(solid->type == TAC_PLANE || is_triangulated(solid) ? TAC_TRIANGLE : solid->type);
}

/* Finds the normal and the separation, and then the points. A search over several poses needs the second
 * step only at the last. */
void tac_begin_patch(const tac_encounter *encounter, tac_patch *patch);
void tac_finish_patch(const tac_encounter *encounter, tac_patch *patch);

/* The general case of the second step, from the nearest point in points[0]. */
void tac_add_convex_points(const tac_encounter *encounter, tac_patch *patch);

/* Only the points where B's feature lies over A's face along the patch's normal. There may be none. */
void tac_add_face_points(const tac_encounter *encounter, tac_patch *patch);

/* The cases that do both steps at once: a sphere or capsule against either or a box; two boxes. */
void tac_find_round_patch(const tac_encounter *encounter, tac_patch *patch);
void tac_find_box_patch(const tac_encounter *encounter, tac_patch *patch);

/* Only the separation of two boxes, and its normal. It is their gap if they overlap, and never more. */
void tac_separate_boxes(const tac_encounter *encounter, tac_patch *patch);

static inline void add_patch_point(const tac_encounter *encounter, tac_patch *patch, tac_vec3 on_b,
                                   tac_fixed gap)
{
    if (gap <= encounter->margin)
        patch->points[patch->count++] = (tac_patch_point){on_b, gap};
}

/* The corners, in turn, of the face of a posed box that most opposes `direction`. */
void tac_opposing_face(tac_vec3 half_extents, const tac_pose *pose, tac_vec3 direction, tac_vec3 corners[4]);
