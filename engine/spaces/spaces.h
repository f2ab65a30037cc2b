/* Local spaces. A passenger keeps its pose in the world, so trees, queries and snapshots need know nothing of
 * spaces. Only its velocities are against its space. A step moves it by those, as if the host stood still,
 * and then carries it rigidly to where the host has gone. */
#pragma once

#include "state/rows.h"

typedef struct tac_space_state {
    tac_id host;
    tac_vec3 gravity;
    tac_vec3 origin; /* the host's pose when its passengers were last carried */
    tac_quat rotation;
} tac_space_state;

/* In the host's frame. Its z points out of the space. */
typedef struct tac_portal_state {
    tac_id host;
    uint64_t index;
    tac_vec3 position;
    tac_quat rotation;
    tac_fixed half_size[2];
} tac_portal_state;

enum { TAC_MAX_PORTALS = 64 };

extern const tac_kind tac_space_kind, tac_portal_kind;

/* A space is named by its host. Each of these takes TAC_NO_ID for the world's own. */
tac_quat tac_space_rotation(const tac_world *world, tac_id host);
tac_vec3 tac_point_from_space(const tac_world *world, tac_id host, tac_vec3 point);
tac_vec3 tac_point_into_space(const tac_world *world, tac_id host, tac_vec3 point);
tac_vec3 tac_frame_velocity(const tac_world *world, tac_id host, tac_vec3 point);
tac_vec3 tac_frame_spin(const tac_world *world, tac_id host);

/* The velocity of B's frame less that of A's, at a point. */
static inline tac_vec3 tac_drift_between(const tac_world *world, const tac_body_state *a,
                                         const tac_body_state *b, tac_vec3 point)
{
    if (a->space == b->space)
        return TAC_ZERO;
    return subtract(tac_frame_velocity(world, b->space, point), tac_frame_velocity(world, a->space, point));
}

/* With its gravity_scale. */
tac_vec3 tac_gravity_on(const tac_world *world, const tac_body_state *body);

/* For a body that is about to be added, whose pose and velocities are in the host's frame. */
void tac_place_in_space(const tac_world *world, tac_id host, tac_body_state *body);

/* A dynamic body keeps its velocities in the world, and any other those that it has against its frame. The
 * body is left for the caller to refresh. */
void tac_change_space(tac_world *world, uint32_t slot, tac_id host);
void tac_unlist_passenger(tac_world *world, uint32_t slot);

/* Leaves the passengers in the world, if the body has a space. */
void tac_dissolve_space(tac_world *world, tac_id host);

/* Brings every passenger to where its host now is. */
void tac_carry_passengers(tac_world *world);

tac_status tac_check_loaded_passengers(const tac_world *world, tac_error *error);
