/* Moving bodies in the pressure's equations. A dynamic one yields inside the solve, and so is stable however
 * light it is. */
#pragma once

#include "fluids/grid/flow.h"

/* Weighs them, as the tick begins. */
void tac_immerse_bodies(tac_flow *flow, tac_fixed density);

/* From the shares of faces that they cover. */
void tac_find_patches(tac_flow *flow);

/* Gives each shut face of a moving body the body's velocity. */
void tac_carry_faces(tac_flow *flow);

/* Adds what their motion sends into each cell to the outflow that is wanted. */
void tac_add_displacement(tac_flow *flow, int shift);

/* Adds the room that they would give way to some pressures. */
void tac_add_yielding(const tac_flow *flow, const int32_t *values, int32_t *outflow);

void tac_press_bodies(tac_flow *flow, int shift);

/* After the last substep. */
void tac_release_bodies(tac_world *world, tac_flow *flow);

/* What to add to a stand-in's velocity, which is its mean through the substep, for the fluid to see. */
tac_vec3 tac_lead_of(const tac_flow *flow, uint32_t index);
