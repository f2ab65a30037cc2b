/* What one wheel gives its vehicle in a tick. Impulses are over the vehicle's mass, and so are speeds. */
#pragma once

#include "control/vehicle.h"

/* The three rows of a wheel, in the order of its `impulse`. */
enum { TAC_SIDEWAYS, TAC_OFF_GROUND, TAC_FORWARD };

typedef struct tac_tyre {
    tac_fixed lightness;    /* the rim speed that a unit of impulse takes from it */
    tac_fixed drive, brake; /* as impulses at its rim */
    tac_fixed friction;
    tac_fixed rolling_speed; /* over the ground as the tick begins, either way */
    tac_fixed responses[3];  /* the speed that a unit of impulse gives the vehicle along each row */
} tac_tyre;

tac_tyre tac_tyre_of(const tac_world *world, const tac_body *chassis, const tac_wheel_state *wheel,
                     const tac_input *input);

/* Sets the wheel's sideways and forward impulses, and whether it slides. `unheld` is the velocity over the
 * ground, along the rows, that it would end the tick with without them. */
void tac_grip_ground(const tac_tyre *tyre, tac_wheel_state *wheel, tac_vec3 unheld);

/* At the end of the tick. */
tac_fixed tac_rim_speed_after(const tac_tyre *tyre, const tac_wheel_state *wheel);
