/* A rope, cloth or soft body: points of equal mass, held together by position-based constraints. This is XPBD
 * (Macklin, Müller and Chentanez, 2016) with one pass in each of many substeps (Macklin and others, 2019). */
#pragma once

#include "media/medium.h"

typedef struct tac_deformable_state {
    tac_id medium;
    tac_fixed mass;         /* of all of it */
    tac_fixed area, volume; /* that air and water act on */
    tac_fixed edge;         /* the mean of each element's shortest */
    tac_fixed radius, friction, damping;
    tac_fixed compliance, bend_compliance; /* µm/N */
    tac_fixed volume_compliance;           /* 1/MPa */
    tac_fixed tear;                        /* a strain, or 0 */
    uint32_t substeps;
    uint8_t tethers, self_collision;
    uint8_t has_skin, corners; /* of an element */
} tac_deformable_state;

/* Lengths are Q7.24 m from the medium's origin, and velocities Q11.20 m/s. */
typedef enum tac_deformable_array {
    TAC_DEFORMABLE_POINTS,
    TAC_DEFORMABLE_VELOCITIES,
    TAC_DEFORMABLE_REST,     /* the points in their unstrained shape */
    TAC_DEFORMABLE_ELEMENTS, /* segments, triangles or tetrahedra */
    TAC_DEFORMABLE_SURFACE,  /* a soft body's outer triangles */
    TAC_DEFORMABLE_SKIN, /* for each vertex, a tetrahedron and the Q7.24 weights of its last three corners */
    TAC_DEFORMABLE_SKIN_TRIANGLES,
    TAC_DEFORMABLE_EDGES, /* this and the next two are each a tac_block_set */
    TAC_DEFORMABLE_BENDS,
    TAC_DEFORMABLE_VOLUMES,
    TAC_DEFORMABLE_TETHERS,
    TAC_DEFORMABLE_ARRAYS
} tac_deformable_array;

/* Points keep this near the origin on each axis, so that the difference of two fits. */
enum { TAC_DEFORMABLE_RANGE = 62 << TAC_LENGTH_BITS };

#define TAC_MAX_DEFORMABLE_SPAN TAC_WHOLE(55)
#define TAC_SHORTEST_EDGE TAC_FRACTION(1, 1000)
#define TAC_LONGEST_EDGE TAC_WHOLE(4)
#define TAC_LIGHTEST_POINT TAC_FRACTION(1, 10000000)
#define TAC_MAX_DEFORMABLE_MASS TAC_WHOLE(10000000)
#define TAC_MAX_POINT_RADIUS TAC_WHOLE(2)
#define TAC_MAX_COMPLIANCE TAC_WHOLE(1000000000)
#define TAC_MAX_TEAR TAC_WHOLE(10)

enum { TAC_MAX_DEFORMABLE_SUBSTEPS = 128, TAC_MOST_ELEMENTS_A_POINT = 8 };

#define TAC_DEFORMABLE_TYPES (1U << TAC_MEDIUM_ROPE | 1U << TAC_MEDIUM_CLOTH | 1U << TAC_MEDIUM_SOFT_BODY)

extern const tac_kind tac_deformable_kind;
extern const tac_medium_rules tac_deformable_rules;

static inline const tac_deformable_state *deformable_of(const tac_world *world, const tac_medium *medium)
{
    return own_row_of(world, medium);
}

static inline uint32_t corners_of(uint32_t type)
{
    return type - TAC_MEDIUM_ROPE + 2;
}

static inline uint32_t point_count_of(const tac_medium *medium)
{
    return medium->arrays[TAC_DEFORMABLE_REST].count / 3;
}

static inline uint32_t element_count_of(const tac_medium *medium)
{
    return medium->arrays[TAC_DEFORMABLE_ELEMENTS].count / corners_of(medium->state.type);
}

static inline const uint32_t *element_at(const tac_medium *medium, uint32_t index)
{
    return (const uint32_t *)medium->arrays[TAC_DEFORMABLE_ELEMENTS].items +
           (size_t)index * corners_of(medium->state.type);
}

/* The segments or triangles between its points that bodies meet. */
static inline const tac_buffer *outside_of(const tac_medium *medium)
{
    bool is_solid = medium->state.type == TAC_MEDIUM_SOFT_BODY;
    return &medium->arrays[is_solid ? TAC_DEFORMABLE_SURFACE : TAC_DEFORMABLE_ELEMENTS];
}

static inline uint32_t corners_of_face(const tac_medium *medium)
{
    return medium->state.type == TAC_MEDIUM_ROPE ? 2 : 3;
}

static inline tac_vec3 rest_point(const tac_medium *medium, uint32_t index)
{
    return widened_vector(medium->arrays[TAC_DEFORMABLE_REST].items + 3 * (size_t)index, TAC_LENGTH_BITS);
}

/* From the origin. */
static inline tac_vec3 present_point(const tac_medium *medium, uint32_t index)
{
    return widened_vector(medium->arrays[TAC_DEFORMABLE_POINTS].items + 3 * (size_t)index, TAC_LENGTH_BITS);
}

static inline int32_t in_range(int64_t length)
{
    return (int32_t)within(length, TAC_DEFORMABLE_RANGE);
}

static inline void put_point(int32_t *place, tac_vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        place[axis] = in_range(round_off(part(point, axis), 32 - TAC_LENGTH_BITS));
}

static inline void put_velocity(int32_t *place, tac_vec3 velocity)
{
    for (int axis = 0; axis < 3; axis++)
        place[axis] = (int32_t)round_off(within(part(velocity, axis), TAC_MAX_SPEED), 32 - TAC_SPEED_BITS);
}

static inline tac_fixed point_mass_of(const tac_deformable_state *own, const tac_medium *medium)
{
    return own->mass / most(point_count_of(medium), 1);
}

/* Sizes its derived arrays for good, checks its elements, and fills them. It uses the world's scratch. */
tac_status tac_derive_deformable(tac_world *world, tac_medium *medium, tac_error *error);

/* Sets `low` and `high`. */
void tac_bound_deformable(const tac_deformable_state *own, tac_medium *medium);
