/* Random solids of every kind, as both the engine and the reference see them, and awkward poses for them. */
#pragma once

#include "collision/narrow/patch.h"
#include "engine/collision/solids.h"

typedef struct specimen {
    tac_solid solid;
    real_solid model;
    real size; /* about its width */
} specimen;

/* The convex solids come first. */
typedef enum kind { SPHERE, CAPSULE, BOX, CYLINDER, ROCK, BOULDER, PRISM, PLANE, TRIANGLE, KINDS } kind;

enum { CONVEX_KINDS = PLANE };

/* These last until release_all, or the end of the test. A rock is a hull of few points and a boulder one of
 * many; a prism is a hull with faces of many corners. */
specimen random_specimen(kind of, real size);
const tac_geometry *built_from(tac_geometry_source source);
void *scratch_memory(size_t size);

/* As the engine would choose it for a shape of that size. */
real slop_for(real size);

/* A face, an edge or a corner, in its solid's frame. The tangent runs along an edge, if there is one. */
typedef struct aspect {
    vec normal, tangent;
} aspect;

aspect random_aspect(const specimen *of);

/* Turns `own` to face `other`, with their tangents parallel, crossed or neither. */
void turn_to_face(specimen *b, aspect own, aspect other);

/* Half of the time, tilts it by anything from a rounding to two degrees. */
void maybe_tilt(specimen *b);

/* Some point of the face, edge or corner that lies farthest along a direction. */
vec random_farthest_point(const real_solid *solid, vec direction);

/* Moves B, on the engine's grid, so that it is `gap` along `normal` from `point` and no nearer. */
void stand_off(specimen *b, vec point, vec normal, real gap);

tac_pose pose_of(const specimen *b);
