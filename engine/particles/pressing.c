#include "particles/pressing.h"

#include "math/narrow.h"

enum {
    GRAIN = 512,
    HARDEST_IMPULSE = 2 * TAC_GRAIN_TOP_SPEED,

    /* A particle that is in a shape mends this share of its depth in a sweep, at up to this speed. */
    MENDING_DIVISOR = 4,
    PARTING_SPEED = 1 << TAC_GRAIN_BITS
};

typedef struct press_job {
    tac_grain_touches *touches;
    tac_pressing stage;
} press_job;

static int64_t along_normal(const tac_grain_touch *touch, tac_vec3 a)
{
    return round_off(exact_dot(vector_of(touch->normal), a), TAC_UNIT_BITS);
}

static tac_vec3 times_share(tac_vec3 a, int64_t share)
{
    return rounded_off(exact_scale(a, share), TAC_UNIT_BITS);
}

/* The point of the plane under the particle, in the world. */
static tac_vec3 foot_of(const tac_swarm *swarm, const tac_grain_touch *touch)
{
    int64_t height =
        swarm->radius + touch->gap + along_normal(touch, vector_of(swarm->shifts[touch->particle].parts));
    return add_scaled(place_in_swarm(swarm, touch->particle), widened_vector(touch->normal, TAC_UNIT_BITS),
                      -height * widened(1, TAC_GRAIN_BITS));
}

/* A conveyor belt carries along its surface, and not away from it. */
static void follow_surface(tac_grain_touch *touch, const tac_obstacle *obstacle, tac_vec3 foot)
{
    tac_vec3 velocity = tac_obstacle_velocity(obstacle, foot);
    tac_vec3 belt = obstacle->shape->state.surface.velocity;
    if (!is_zero(belt)) {
        tac_vec3 normal = widened_vector(touch->normal, TAC_UNIT_BITS);
        velocity = add_scaled(velocity, normal, -dot(out_of_frame(&obstacle->pose.axes, belt), normal));
    }
    store_within(touch->velocity, to_grain_units(velocity), TAC_GRAIN_TOP_SPEED);
}

static int64_t least_parting_speed(const tac_swarm *swarm, const tac_grain_touch *touch)
{
    int64_t gap = touch->gap + along_normal(touch, vector_of(swarm->shifts[touch->particle].parts));
    int64_t speed = -gap * swarm->sweep_rate;
    return gap >= 0 ? most(speed, -2 * (int64_t)HARDEST_IMPULSE)
                    : least(speed / MENDING_DIVISOR, PARTING_SPEED);
}

/* Only what neighbours give is to be gained again in the next sweep, so this is taken off the gain. */
static void set_velocity(const tac_swarm *swarm, uint32_t particle, tac_vec3 wanted)
{
    int32_t *velocity = swarm->velocities[particle].parts, *gain = swarm->gains[particle].parts;
    for (int axis = 0; axis < 3; axis++) {
        int64_t limited = within(part(wanted, axis), TAC_GRAIN_TOP_SPEED);
        gain[axis] = (int32_t)(gain[axis] - (limited - velocity[axis]));
        velocity[axis] = (int32_t)limited;
    }
}

/* Returns what it added to the velocity. */
static tac_vec3 press(const tac_swarm *swarm, tac_grain_touch *touch, int64_t wanted)
{
    tac_vec3 velocity = vector_of(swarm->velocities[touch->particle].parts);
    tac_vec3 normal = vector_of(touch->normal);
    tac_vec3 against = subtract(velocity, vector_of(touch->velocity));
    int64_t parting = along_normal(touch, against);
    int64_t pressed = touch->pressed + round_off((wanted - parting) * touch->shares[0], TAC_UNIT_BITS);
    pressed = most(0, least(pressed, HARDEST_IMPULSE));
    if (pressed == 0 && touch->pressed == 0)
        return TAC_ZERO;
    tac_vec3 slip = subtract(against, times_share(normal, parting));
    tac_vec3 rubbed = limit_length(subtract(vector_of(touch->rubbed), times_share(slip, touch->shares[1])),
                                   least(pressed * touch->friction >> TAC_GRAIN_BITS, HARDEST_IMPULSE));
    tac_vec3 given =
        add(times_share(normal, pressed - touch->pressed), subtract(rubbed, vector_of(touch->rubbed)));
    touch->pressed = (int32_t)pressed;
    store_within(touch->rubbed, rubbed, INT32_MAX);
    set_velocity(swarm, touch->particle, add(velocity, given));
    return given;
}

static void solve(const press_job *job, tac_grain_touch *touch)
{
    const tac_swarm *swarm = job->touches->swarm;
    const tac_obstacle *obstacle = &job->touches->obstacles.items[touch->obstacle];
    if (job->stage == TAC_BOUNCE && (!touch->struck || touch->bounce == 0))
        return;
    if (job->stage == TAC_FIRST_PRESS)
        touch->pressed = touch->rubbed[0] = touch->rubbed[1] = touch->rubbed[2] = 0;
    tac_vec3 foot = TAC_ZERO;
    if (touch->carries) {
        foot = foot_of(swarm, touch);
        follow_surface(touch, obstacle, foot);
    }
    tac_vec3 given =
        press(swarm, touch, job->stage == TAC_BOUNCE ? touch->bounce : least_parting_speed(swarm, touch));
    if (touch->yields && !is_zero(given))
        tac_strike_stand_in(obstacle->body, foot,
                            scale(exact_scale(given, widened(1, TAC_GRAIN_BITS)),
                                  -job->touches->hurdles[touch->obstacle].mass_ratio));
}

static void move_plane(const tac_grain_touches *touches, tac_grain_touch *touch)
{
    const tac_swarm *swarm = touches->swarm;
    if (touch->yields)
        follow_surface(touch, &touches->obstacles.items[touch->obstacle], foot_of(swarm, touch));
    if (touch->carries)
        touch->gap -= (int32_t)round_off(along_normal(touch, vector_of(touch->velocity)) * swarm->sweep_time,
                                         TAC_UNIT_BITS);
    touch->struck |= touch->pressed > 0;
}

static void press_range(void *context, uint32_t begin, uint32_t end)
{
    const press_job *job = context;
    const tac_grain_touches *touches = job->touches;
    for (tac_grain_touch *touch = touches->items + touches->firsts[begin];
         touch < touches->items + touches->firsts[end]; touch++) {
        if (!touch->yields)
            solve(job, touch);
        if (job->stage == TAC_LAST_PRESS)
            move_plane(touches, touch);
    }
}

void tac_press_touches(tac_grain_touches *touches, tac_pressing stage)
{
    press_job job = {touches, stage};
    for (uint32_t i = 0; i < touches->pushing_count; i++)
        solve(&job, &touches->items[touches->pushing[i]]);
    run_parallel(touches->swarm->world, press_range, &job, touches->touching_count, GRAIN);
}
