/* Air, water and attraction, over the world or a region of it. They act on the world's own dynamic bodies,
 * and not on those in a space. */
#pragma once

#include "state/rows.h"

typedef enum tac_region { TAC_EVERYWHERE, TAC_IN_BOX, TAC_IN_BALL } tac_region;

typedef struct tac_field_state {
    tac_name name;
    uint32_t type, region;
    tac_vec3 position;
    tac_quat rotation;
    tac_vec3 half_extents; /* each is a ball's radius */
    tac_vec3 velocity;
    tac_fixed density, drag_coefficient, linear_drag;
    tac_fixed acceleration, at_distance, mass, min_mass;
} tac_field_state;

#define TAC_MAX_FLUID_DENSITY TAC_WHOLE(100000)
#define TAC_MAX_DRAG_COEFFICIENT TAC_WHOLE(100)
#define TAC_MAX_LINEAR_DRAG TAC_WHOLE(1000000)

extern const tac_kind tac_field_kind;

/* What a small thing feels at a point. Air and water are given as one fluid. */
typedef struct tac_ambience {
    tac_vec3 gravity;    /* the world's, with point gravity and attraction */
    tac_vec3 flow;       /* the fluid's velocity */
    tac_fixed form_drag; /* half the density times the drag coefficient, kg/m³ */
    tac_fixed linear_drag;
    tac_fixed buoyant_density; /* of the water that the point is under, or 0 */
} tac_ambience;

tac_ambience tac_ambience_at(const tac_world *world, tac_vec3 point);

/* Whether that is the same everywhere. */
bool tac_ambience_is_even(const tac_world *world);

/* Adds to this tick's pushes. Takes so much of the scratch. */
void tac_apply_fields(tac_world *world);
uint64_t tac_fields_scratch_size(const tac_world *world);
