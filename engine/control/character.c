/* A character's tick. Vectors are in its own axes, whose y is up, unless they say otherwise. */
#include "control/character.h"

#include "control/floor.h"
#include "control/input.h"
#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/pushes.h"
#include "dynamics/sleep.h"
#include "spaces/spaces.h"
#include "state/directory.h"

/* Something that throws it up this much faster than it meant to go takes it off its feet. */
#define THROWN TAC_FRACTION(5, 2)

/* Its legs close a share of their error in each second, and no slower than this when it stands still. */
enum { LEG_RATE = 30 };
#define SLOWEST_LEGS TAC_FRACTION(3, 2)

/* It can still jump for a tenth of a second after walking off an edge. */
enum { GRACE_DIVISOR = 10 };

/* Whether forces and fields outweigh it. */
static bool is_lifted(const tac_stride *step)
{
    const tac_axes principal = principal_axes_of(step->body);
    tac_kick kick = kick_of_fall(tac_fall_per_substep(step->world));
    tac_add_forces(&kick, step->world, step->body, &principal);
    return dot(kick.linear, step->axes.axis[1]) > TAC_ONE >> 16;
}

/* The share of its weight that water bears. */
static tac_fixed buoyed_share(const tac_stride *step)
{
    if (!push_on(step->world, step->body)->supports)
        return 0;
    tac_fixed weight = most(1, -dot(tac_gravity_on(step->world, &step->body->state), step->axes.axis[1]));
    return divide(least(most(0, dot(step->pushed, step->axes.axis[1])), weight), weight);
}

/* Its feet grip by the weight that is left on them, so wading shades into swimming. */
static tac_fixed traction(const tac_stride *step)
{
    const tac_character_state *walker = step->walker;
    return walker->acceleration -
           mul(most(0, walker->acceleration - walker->air_acceleration), buoyed_share(step));
}

/* Whether its feet are on the floor by the end of this tick. */
static bool is_standing(tac_stride *step, tac_floor *found)
{
    const tac_character_state *walker = step->walker;
    int64_t rate = step->world->state.tick_rate;
    tac_fixed skin = skin_of(walker->radius);
    bool was_standing = walker->ground != TAC_NO_ID && step->velocity.y - walker->rise < THROWN;
    tac_fixed fall = (magnitude(step->velocity.y) + magnitude(walker->carried.y)) / rate;
    if (!tac_find_floor(step, 2 * skin + (was_standing ? walker->step_height : fall), found) ||
        is_lifted(step))
        return false;
    if (was_standing && !found->by_contact)
        return true;
    tac_fixed closing = dot(subtract(found->velocity, step->velocity), found->normal);
    return (closing >= -skin * rate / 8 || was_standing) &&
           found->drop <= (found->by_contact ? 2 * skin : closing / rate + skin / 8);
}

static tac_vec3 approach(const tac_stride *step, tac_vec3 velocity, tac_fixed acceleration)
{
    return limit_length(subtract(step->wish, velocity), acceleration / step->world->state.tick_rate);
}

/* A light raft is pushed back no faster than the character goes forward, or the two would feed each other. */
static void lean_on(const tac_stride *step, const tac_floor *floor, tac_vec3 gained)
{
    const tac_world *world = step->world;
    const tac_body *raft = floor->footing.body;
    tac_vec3 gravity = tac_gravity_on(world, &step->body->state);
    tac_vec3 downhill = add_scaled(gravity, floor->footing.normal, -dot(gravity, floor->footing.normal));
    tac_push_at(world, step->body, negate(downhill), TAC_ZERO);
    if (raft->state.asleep)
        return;
    tac_vec3 reaction =
        add_scaled(downhill, out_of_frame(&step->axes, gained), -TAC_WHOLE(world->state.tick_rate));
    tac_push_at(world, raft,
                scale(reaction, least(divide(step->body->state.mass, raft->state.mass), TAC_HALF)),
                subtract(floor->footing.point, raft->state.centre));
}

/* A light, loose body is flung about by the weight on it. A character that kept up with it would be flung
 * too, with far more momentum than the body has, so it follows only as hard as the body could pull it, and
 * not at all while the body rolls under it. */
static tac_vec3 velocity_to_follow(const tac_stride *step, const tac_floor *floor)
{
    const tac_character_state *walker = step->walker;
    const tac_body *raft = floor->footing.body;
    if (!floor->by_contact || raft->first_joint != TAC_NONE || 2 * raft->state.mass > step->body->state.mass)
        return floor->velocity;
    tac_vec3 lag = subtract(floor->velocity, walker->carried);
    bool came_with_it = walker->ground != raft->state.id &&
                        is_shorter(level_part(subtract(floor->velocity, step->velocity)), length(lag) / 2);
    if (came_with_it)
        return floor->velocity;
    tac_fixed rolling = length(subtract(floor->velocity, into_frame(&step->axes, raft->state.velocity)));
    if (is_shorter(lag, 4 * rolling))
        return walker->carried;
    tac_fixed pull = mul(walker->acceleration, divide(raft->state.mass, step->body->state.mass));
    return add(walker->carried, limit_length(lag, pull / step->world->state.tick_rate));
}

static void walk(tac_stride *step, const tac_floor *floor)
{
    tac_character_state *walker = step->walker;
    int64_t rate = step->world->state.tick_rate;
    bool is_landing = walker->ground == TAC_NO_ID;
    /* It goes with a platform however sharply that turns, but has to catch up with a new one. */
    bool stays = walker->ground == floor->footing.body->state.id && !floor->by_contact;
    tac_vec3 carried = velocity_to_follow(step, floor);
    tac_vec3 own = level_part(subtract(step->velocity, stays ? walker->carried : carried));
    tac_vec3 ground = level_part(carried);
    tac_vec3 wanted = add(ground, add(own, approach(step, own, traction(step))));
    tac_add_ceilings(step->world, step->body, step->walker, floor->normal, &step->walls);
    tac_vec3 level = tac_slide_along_walls(step->world, &step->walls, ground, wanted);
    tac_vec3 gained = subtract(level, level_part(step->velocity));
    own = subtract(level, ground);

    walker->ground = floor->footing.body->state.id;
    walker->ground_normal = floor->normal;
    walker->carried = carried;
    walker->climb = within(-divide(dot(own, floor->normal), floor->normal.y), TAC_MAX_SPEED);
    walker->grace = (uint32_t)rate / GRACE_DIVISOR;
    step->velocity = (tac_vec3){level.x, step->velocity.y, level.z};
    if (floor->by_contact) {
        walker->climb = within(step->velocity.y - carried.y, TAC_MAX_SPEED);
        lean_on(step, floor, gained);
        return;
    }
    tac_fixed legs = is_landing && floor->drop > 0
                         ? -floor->drop * rate
                         : within(-floor->drop * least(LEG_RATE, rate), most(length(own), SLOWEST_LEGS));
    step->velocity.y = floor->velocity.y + walker->climb + legs;
    tac_push_at(step->world, step->body, negate(tac_gravity_on(step->world, &step->body->state)), TAC_ZERO);
    tac_push *own_push = push_on(step->world, step->body);
    own_push->supports = true;
    own_push->keeps_awake |= floor->footing.body->state.type != TAC_STATIC || !is_zero(carried);
}

/* With no input it keeps its speed, so that it can be thrown. */
static void fly(tac_stride *step)
{
    tac_character_state *walker = step->walker;
    tac_fixed skin = skin_of(walker->radius);
    /* What its legs were doing is no part of its flight. */
    if (walker->ground != TAC_NO_ID && magnitude(step->velocity.y - walker->rise) < THROWN)
        step->velocity.y += walker->carried.y + walker->climb - walker->rise;
    walker->ground = TAC_NO_ID;
    bool swims = buoyed_share(step) > TAC_HALF;
    /* Or it would go on steering against the boat or seat that it has left. */
    if (swims)
        walker->carried = TAC_ZERO;
    bool can_jump = swims || tac_is_wedged(&step->walls, skin);
    walker->grace = can_jump ? 1 : walker->grace - (walker->grace > 0);

    tac_vec3 own = level_part(subtract(step->velocity, walker->carried));
    tac_vec3 gained = is_zero(step->wish) ? TAC_ZERO : approach(step, own, walker->air_acceleration);
    for (const tac_wall *wall = step->walls.items; wall < step->walls.items + step->walls.count; wall++)
        if (wall->gap < skin)
            gained = add_scaled(gained, wall->normal, most(0, -dot(gained, wall->normal)));
    tac_vec3 level = tac_slide_along_walls(step->world, &step->walls, level_part(walker->carried),
                                           add(level_part(step->velocity), gained));
    step->velocity = (tac_vec3){level.x, step->velocity.y, level.z};
}

static void jump(tac_stride *step)
{
    tac_character_state *walker = step->walker;
    /* The legs no longer hold it up. */
    push_on(step->world, step->body)->acceleration = step->pushed;
    step->velocity.y = walker->carried.y + most(walker->climb, 0) + walker->jump_speed;
    walker->ground = TAC_NO_ID;
    walker->grace = 0;
}

static void take_stride(const tac_world *world, tac_body *body, tac_character_state *walker)
{
    const tac_input input = tac_world_input(world, walker->body);
    const tac_vec3 heading = {tac_axis_to_fixed(input.axes[TAC_MOVE_X_AXIS]), 0,
                              tac_axis_to_fixed(input.axes[TAC_MOVE_Z_AXIS])};
    tac_stride step = {.world = world,
                       .body = body,
                       .walker = walker,
                       .axes = tac_axes_of(body->state.rotation),
                       .wish = scale(limit_length(heading, TAC_ONE), walker->speed),
                       .pushed = push_on(world, body)->acceleration};
    step.velocity = into_frame(&step.axes, body->state.velocity);
    tac_find_walls(world, body, walker, &step.walls);

    tac_floor floor;
    if (is_standing(&step, &floor))
        walk(&step, &floor);
    else
        fly(&step);
    /* A press that comes in the air waits for the landing, as long as it is held. */
    bool pressed = input.buttons & TAC_JUMP_BUTTON;
    bool jumps = pressed && !walker->jump_held && walker->grace > 0 && walker->jump_speed > 0;
    walker->jump_held = pressed && (walker->jump_held || jumps);
    if (jumps)
        jump(&step);
    push_on(world, body)->keeps_awake |= !is_zero(step.wish);

    body->state.velocity = out_of_frame(&step.axes, step.velocity);
    tac_limit_speeds(world, &body->state, body->inertia.reach);
    walker->rise = dot(body->state.velocity, step.axes.axis[1]);
}

/* It leaves its seat as it would a platform, at the seat's speed. */
static void sit(const tac_body *body, tac_character_state *walker)
{
    walker->ground = TAC_NO_ID;
    walker->grace = 0;
    walker->carried = rotate(inverse(body->state.rotation), body->state.velocity);
}

void tac_reframe_character(tac_world *world, const tac_body_state *body, tac_vec3 drift)
{
    const tac_character_state *row = tac_row_of(world, TAC_KIND_CHARACTER, body->id);
    if (!row)
        return;
    tac_character_state walker = *row;
    tac_vec3 own = rotate(inverse(body->rotation), limit_length(drift, TAC_MAX_SPEED));
    walker.carried = limit_length(add(walker.carried, own), TAC_MAX_SPEED);
    walker.rise = within(walker.rise + own.y, TAC_MAX_SPEED);
    tac_put_row(world, TAC_KIND_CHARACTER, &walker);
}

void tac_walk_characters(tac_world *world)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_CHARACTER); i++) {
        tac_character_state walker = *(const tac_character_state *)tac_row_at(world, TAC_KIND_CHARACTER, i);
        tac_body *body = living_body(world, walker.body);
        if (body->state.asleep)
            continue;
        if (walker.seated)
            sit(body, &walker);
        else
            take_stride(world, body, &walker);
        tac_replace_row(world, TAC_KIND_CHARACTER, i, &walker);
    }
}

void tac_wake_characters_on(tac_world *world, tac_id ground)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_CHARACTER); i++) {
        const tac_character_state *walker = tac_row_at(world, TAC_KIND_CHARACTER, i);
        if (walker->ground == ground)
            tac_wake_island(world, find_id(world, walker->body));
    }
}

/* By swept bounds, since which pairs exist beyond those is history. */
static bool is_jostled(const tac_world *world, const tac_body *body)
{
    const tac_collider *whole = &world->shapes.items[body->first_shape];
    TAC_EACH_PAIR (slot, world, body->first_shape) {
        const uint32_t *shapes = world->pairs.items[slot].shapes;
        const tac_collider *other = &world->shapes.items[shapes[shapes[0] == body->first_shape]];
        if (other->body_type == TAC_KINEMATIC && !world->bodies.items[other->body].state.asleep &&
            bounds_overlap(&whole->swept, &other->swept))
            return true;
    }
    return false;
}

void tac_wake_jostled_characters(tac_world *world)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_CHARACTER); i++) {
        const tac_character_state *walker = tac_row_at(world, TAC_KIND_CHARACTER, i);
        uint32_t slot = find_id(world, walker->body);
        if (world->bodies.items[slot].state.asleep && is_jostled(world, &world->bodies.items[slot]))
            tac_wake_island(world, slot);
    }
}
