#include "events/watch.h"

#include "events/meetings.h"
#include "state/changes.h"

/* A moving sensor's leaf has this much room all round: an eighth of a metre, on the grid of bounds. */
enum { ROOM = 128 };

static void remove_sensor(tac_world *world, tac_collider *collider)
{
    if (collider->sensor_leaf == TAC_NONE)
        return;
    tac_tree_remove(&world->sensor_tree, collider->sensor_leaf);
    collider->sensor_leaf = TAC_NONE;
    world->watched.sensors--;
}

void tac_watch_body(tac_world *world, uint32_t slot)
{
    tac_body *body = &world->bodies.items[slot];
    body->changed_index = TAC_NONE;
    world->watched.reporting_bodies += body->state.sleep_events;
    TAC_EACH_SHAPE (shape, world, body) {
        world->shapes.items[shape].sensor_leaf = TAC_NONE;
        world->watched.reporting_shapes += world->shapes.items[shape].state.events;
    }
    stamp_body(world, slot);
    tac_note_change(world, slot);
}

void tac_unwatch_body(tac_world *world, uint32_t slot)
{
    const tac_body *body = &world->bodies.items[slot];
    stamp_body(world, slot);
    world->watched.reporting_bodies -= body->state.sleep_events;
    TAC_EACH_SHAPE (shape, world, body) {
        remove_sensor(world, &world->shapes.items[shape]);
        world->watched.reporting_shapes -= world->shapes.items[shape].state.events;
    }
    if (body->changed_index != TAC_NONE) {
        uint32_t last = world->changed.items[--world->changed.count];
        world->changed.items[body->changed_index] = last;
        TAC_STAMP(world->bodies, last);
        world->bodies.items[last].changed_index = body->changed_index;
    }
}

void tac_note_change(tac_world *world, uint32_t slot)
{
    tac_body *body = &world->bodies.items[slot];
    if (body->changed_index != TAC_NONE)
        return;
    TAC_STAMP(world->bodies, slot);
    body->changed_index = world->changed.count;
    TAC_PUSH(world->changed, slot);
}

void tac_note_change_of_all(tac_world *world)
{
    for (uint32_t i = 0; i < world->by_id.count; i++)
        tac_note_change(world, world->by_id.items[i]);
}

void tac_forget_changes(tac_world *world)
{
    for (uint32_t i = 0; i < world->changed.count; i++) {
        TAC_STAMP(world->bodies, world->changed.items[i]);
        world->bodies.items[world->changed.items[i]].changed_index = TAC_NONE;
    }
    world->changed.count = 0;
}

bool tac_place_changed_sensors(tac_world *world)
{
    for (uint32_t i = 0; i < world->changed.count; i++)
        TAC_EACH_SHAPE (shape, world, &world->bodies.items[world->changed.items[i]]) {
            tac_collider *collider = &world->shapes.items[shape];
            TAC_STAMP(world->shapes, shape);
            remove_sensor(world, collider);
            if (!is_sensor(collider))
                continue;
            if (!tac_tree_reserve(&world->sensor_tree, &world->host, 1))
                return false;
            collider->sensor_leaf = tac_tree_insert(&world->sensor_tree, collider->fat, shape);
            world->watched.sensors++;
        }
    return true;
}

void tac_stretch_sensor(tac_world *world, uint32_t shape, const tac_bounds *bounds)
{
    uint32_t *leaf = &world->shapes.items[shape].sensor_leaf;
    if (bounds_contain(&world->sensor_tree.nodes.items[*leaf].bounds, bounds))
        return;
    tac_bounds roomy;
    for (int axis = 0; axis < 3; axis++) {
        roomy.low[axis] = (int32_t)within((int64_t)bounds->low[axis] - ROOM, INT32_MAX);
        roomy.high[axis] = (int32_t)within((int64_t)bounds->high[axis] + ROOM, INT32_MAX);
    }
    TAC_STAMP(world->shapes, shape);
    tac_tree_remove(&world->sensor_tree, *leaf);
    *leaf = tac_tree_insert(&world->sensor_tree, roomy, shape);
}
