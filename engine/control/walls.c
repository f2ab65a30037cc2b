#include "control/walls.h"

#include "collision/contacts/manifold.h"
#include "dynamics/body.h"
#include "spaces/spaces.h"
#include "state/walk.h"

/* Sliding along one wall can lead into another. */
enum { SLIDING_PASSES = 4 };

/* A ceiling that nears the floor by less than this in a metre runs beside it. */
#define LEAST_NARROWING (TAC_ONE / 256)

static bool wall_before(const tac_wall *a, const tac_wall *b)
{
    return numbered_key_before(&a->key, a->patch, &b->key, b->patch);
}

/* In the order of their keys, since that of a shape's pairs is history. */
void tac_keep_wall(tac_walls *walls, const tac_wall *wall)
{
    uint32_t place = 0;
    TAC_LOWER_BOUND(place, walls->count, wall_before(&walls->items[middle], wall));
    if (place == TAC_MOST_WALLS)
        return;
    walls->count -= walls->count == TAC_MOST_WALLS;
    TAC_INSERT(*walls, place, *wall);
}

/* With a `floor` it takes only a ceiling, and with none only a wall. */
static void add_wall(const tac_world *world, const tac_body *body, const tac_body *other,
                     const tac_manifold *patch, tac_fixed least_up, const tac_vec3 *floor, tac_walls *walls)
{
    tac_quat into_own = inverse(body->state.rotation);
    tac_vec3 normal = rotate(into_own, from_lanes(patch->contact.normal));
    if (patch->contact.key.body_a == body->state.id)
        normal = negate(normal);
    if (floor ? normal.y > -least_up : magnitude(normal.y) >= least_up)
        return;
    int32_t gap = INT32_MAX;
    for (int32_t k = 0; k < patch->contact.point_count; k++)
        gap = (int32_t)least(gap, patch->terms.gaps[k]);
    tac_vec3 velocity = add(velocity_of_point(&other->state, body->state.centre),
                            tac_drift_between(world, &body->state, &other->state, body->state.centre));
    tac_vec3 level = {normal.x, 0, normal.z};
    tac_fixed room = from_lane((int32_t)most(gap, 0));
    if (floor) {
        /* The headroom that each level metre gains. */
        level = add_scaled(level, (tac_vec3){floor->x, 0, floor->z}, divide(-normal.y, floor->y));
        tac_fixed narrowing = length(level);
        if (narrowing < LEAST_NARROWING)
            return;
        room = divide(room, narrowing);
    }
    if (!is_zero(level))
        tac_keep_wall(walls, &(tac_wall){patch->contact.key, patch->contact.patch, normalise(level), normal.y,
                                         room, rotate(into_own, velocity)});
}

static void add_walls(const tac_world *world, const tac_body *body, const tac_character_state *walker,
                      const tac_vec3 *floor, tac_walls *walls)
{
    TAC_EACH_SHAPE (shape, world, body)
        TAC_EACH_PAIR (slot, world, shape) {
            const tac_pair *pair = &world->pairs.items[slot];
            const tac_body *other =
                &world->bodies.items[world->shapes.items[pair->shapes[pair->shapes[0] == shape]].body];
            if (!is_dynamic(other) || other->state.has_legs)
                TAC_EACH_PATCH (patch, world, pair->first_patch)
                    add_wall(world, body, other, &world->manifolds.items[patch], walker->least_up, floor,
                             walls);
        }
}

void tac_find_walls(const tac_world *world, const tac_body *body, const tac_character_state *walker,
                    tac_walls *walls)
{
    walls->count = 0;
    add_walls(world, body, walker, NULL, walls);
}

void tac_add_ceilings(const tac_world *world, const tac_body *body, const tac_character_state *walker,
                      tac_vec3 floor, tac_walls *walls)
{
    add_walls(world, body, walker, &floor, walls);
}

tac_vec3 tac_slide_along_walls(const tac_world *world, const tac_walls *walls, tac_vec3 floor,
                               tac_vec3 velocity)
{
    for (int pass = 0; pass < SLIDING_PASSES; pass++)
        for (const tac_wall *wall = walls->items; wall < walls->items + walls->count; wall++) {
            tac_fixed slowest = least(dot(wall->velocity, wall->normal), dot(floor, wall->normal)) -
                                wall->gap * world->state.tick_rate;
            velocity = add_scaled(velocity, wall->normal, most(0, slowest - dot(velocity, wall->normal)));
        }
    return velocity;
}

bool tac_is_wedged(const tac_walls *walls, tac_fixed skin)
{
    for (const tac_wall *a = walls->items; a < walls->items + walls->count; a++)
        for (const tac_wall *b = walls->items; b < a; b++)
            if (most(a->gap, b->gap) < skin && least(a->slope, b->slope) > TAC_ONE / 16 &&
                dot(a->normal, b->normal) < -TAC_ONE / 4)
                return true;
    return false;
}
