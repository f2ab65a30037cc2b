/* The shapes that a medium may meet in a tick. They are those of the world's own bodies, not of passengers.
 */
#pragma once

#include "media/stand_in.h"

typedef struct tac_obstacle {
    const tac_collider *shape;
    tac_stand_in *body;
    tac_pose before, pose; /* of its solid, at the start and the end of the present substep */
    tac_vec3 low, high;    /* about both */
} tac_obstacle;

typedef struct tac_obstacles {
    tac_obstacle *items; /* by their bodies' ids, and then as each body has them */
    tac_stand_in *bodies;
    uint32_t count, body_count;
    uint32_t substeps, taken;
    const tac_collider **found;
} tac_obstacles;

/* Before a step or a command that finds obstacles. It forgets those noted so far, which are not state. */
bool tac_reserve_departures(tac_world *world);
void tac_note_departures(tac_world *world);

/* Room for all that the world has. Pages that go unused are never touched. */
tac_obstacles tac_carve_obstacles(const tac_world *world, tac_carver *carver);

/* Those that block the medium and come into a box in this tick. They stand where the tick began. */
void tac_find_obstacles(const tac_world *world, const tac_medium *medium, tac_vec3 low, tac_vec3 high,
                        uint32_t substeps, tac_obstacles *obstacles);

/* Makes one if none of the body's shapes was found. Only before the first substep. */
tac_stand_in *tac_stand_in_among(const tac_world *world, tac_obstacles *obstacles, const tac_body *body);

/* Takes them to the end of the next substep. */
void tac_advance_obstacles(const tac_world *world, tac_obstacles *obstacles);

/* After the last: hands the bodies what the medium did to them. */
void tac_settle_obstacles(tac_world *world, tac_obstacles *obstacles);

/* Of its surface, with that of a conveyor belt. */
tac_vec3 tac_obstacle_velocity(const tac_obstacle *obstacle, tac_vec3 point);

static inline bool may_meet(const tac_obstacle *obstacle, tac_vec3 low, tac_vec3 high)
{
    tac_vec3 over = subtract(obstacle->high, low);
    tac_vec3 under = subtract(high, obstacle->low);
    return (over.x | over.y | over.z | under.x | under.y | under.z) >= 0;
}
