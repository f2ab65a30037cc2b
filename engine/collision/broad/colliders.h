/* Keeps each shape's pose, bounds and place in the trees in step with its body. */
#pragma once

#include "state/world.h"

/* Contacts begin this many slops before surfaces meet, plus as far as the pair can move in a tick. */
enum { TAC_MARGIN_IN_SLOPS = 4 };

bool tac_reserve_colliders(tac_world *world, uint32_t more);
void tac_add_collider(tac_world *world, uint32_t body, const tac_part *shape);
void tac_remove_colliders(tac_world *world, tac_body *body);

/* For when a channel has been added. No shape is on it yet, so no pair changes. */
void tac_refilter_colliders(tac_world *world);

/* For one body, and for every awake one. */
void tac_place_colliders(tac_world *world, const tac_body *body);
void tac_place_awake_colliders(tac_world *world);

/* What tac_place_awake_colliders takes from the scratch. */
uint64_t tac_placing_scratch_size(uint64_t bodies);

/* What every collider of a world shares in a tick. */
typedef struct tac_tick_scale {
    tac_fixed duration;
    tac_fixed fall; /* the most that gravity adds to a body's travel */
} tac_tick_scale;

tac_tick_scale tac_tick_scale_of(const tac_world *world);

/* How far the two sides of the portal that a body stands in can move past each other in a tick. */
static inline tac_fixed doorway_travel(const tac_body_state *body, tac_tick_scale tick)
{
    return body->doorway_speed * mul(TAC_DOORWAY_SPEED, tick.duration);
}
