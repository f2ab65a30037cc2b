/* Which bodies and shapes a step must look at for events.
 *
 * A sensor is a shape that overlaps some channel, so every overlapping pair has one. Sensors have a tree of
 * their own, because the others hold where a shape was expected to go, and a blow can send it elsewhere.
 *
 * A step looks at the bodies that move in it and those that have changed since the last. Looking at any
 * other finds nothing new, so the list of changed bodies is a cache: a loaded world lists them all. */
#pragma once

#include "state/world.h"

/* After a body has got its shapes, and before it loses them. */
void tac_watch_body(tac_world *world, uint32_t slot);
void tac_unwatch_body(tac_world *world, uint32_t slot);

/* When a body's pose, bounds or filters change outside a step. */
void tac_note_change(tac_world *world, uint32_t slot);
void tac_note_change_of_all(tac_world *world);
void tac_forget_changes(tac_world *world);

/* Brings the sensor tree up to date with the changed bodies. False if memory ran out. */
bool tac_place_changed_sensors(tac_world *world);

/* Makes a sensor's leaf hold `bounds`. */
void tac_stretch_sensor(tac_world *world, uint32_t shape, const tac_bounds *bounds);

static inline bool is_sensor(const tac_collider *collider)
{
    return (collider->filter.notices & ~collider->filter.blocks) != 0;
}

/* Whether it was awake for this tick's solve. */
static inline bool took_part(const tac_world *world, const tac_body *body)
{
    return body->awake_index < world->starts.count;
}

static inline tac_start start_from(const tac_body_state *body)
{
    return (tac_start){body->centre, body->rotation, body->velocity, body->angular_velocity};
}

static inline tac_start start_of(const tac_world *world, const tac_body *body)
{
    return took_part(world, body) ? world->starts.items[body->awake_index] : start_from(&body->state);
}
