#include "solver/mover.h"

#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/sleep.h"
#include "dynamics/spin.h"

enum { LINEAR, SPIN };
enum { TO_SPEED = 32 - TAC_SPEED_BITS, TO_LENGTH = 32 - TAC_LENGTH_BITS };

static int32_t *parts_of(tac_body_record *record, int half)
{
    return record->parts + (half == SPIN ? TAC_SPIN : TAC_LINEAR);
}

static inline tac_vec3 speed_of(const tac_mover *mover, tac_body_record *record, int half)
{
    const int32_t *parts = parts_of(record, half);
    const int64_t unit = INT64_C(1) << TO_SPEED;
    return add(mover->rest[half], (tac_vec3){parts[0] * unit, parts[1] * unit, parts[2] * unit});
}

static inline tac_vec3 limit_speed(tac_vec3 speed, tac_fixed limit)
{
    /* Quicker than the largest part, and no smaller. */
    tac_fixed bound = magnitude(speed.x) | magnitude(speed.y) | magnitude(speed.z);
    return bound <= limit / 2 ? speed : limit_length(speed, limit);
}

static inline void set_speed(tac_mover *mover, tac_body_record *record, int half, tac_vec3 speed)
{
    int32_t *parts = parts_of(record, half);
    for (int i = 0; i < 3; i++) {
        parts[i] = (int32_t)round_off(part(speed, i), TO_SPEED);
        *part_of(&mover->rest[half], i) = part(speed, i) - parts[i] * (INT64_C(1) << TO_SPEED);
    }
}

static void start_records(const tac_mover_job *job, uint32_t index, tac_vec3 velocity, tac_vec3 spin,
                          const tac_axes *arms)
{
    tac_body_record *speeds = &job->speeds[index + 1];
    *speeds = job->moves[index + 1] = (tac_body_record){0};
    set_speed(&job->movers[index], speeds, LINEAR, velocity);
    set_speed(&job->movers[index], speeds, SPIN, spin);
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++)
            job->frames[index + 1].rows[row][i] = (int32_t)round_off(part(arms->axis[row], i), TO_LENGTH);
}

static uint32_t substep_rate(const tac_world *world)
{
    return world->state.tick_rate * world->state.substeps;
}

static tac_fixed decay_of(const tac_world *world, tac_fixed damping)
{
    return damping > 0 ? tac_decay(damping / substep_rate(world)) : TAC_ONE;
}

void tac_start_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    const tac_world *world = job->world;
    for (uint32_t i = begin; i < end; i++) {
        const tac_body *body = &world->bodies.items[job->bodies[i]];
        tac_mover *mover = &job->movers[i];
        mover->principal = principal_axes_of(body);
        tac_run forces = tac_rows_of(world, TAC_KIND_FORCE, body->state.id);
        tac_kick kick = tac_kick_per_substep(world, body, &mover->principal, forces);
        mover->forced = forces.count > 0;
        mover->kick[LINEAR] = kick.linear;
        mover->kick[SPIN] = kick.spin;
        mover->travel[LINEAR] = mover->travel[SPIN] = TAC_ZERO;
        mover->decay[LINEAR] = decay_of(world, body->state.linear_damping);
        mover->decay[SPIN] = decay_of(world, body->state.angular_damping);
        mover->first_spin =
            scale_each(into_frame(&mover->principal, body->state.angular_velocity), body->inertia.gyration);

        tac_axes arms;
        for (int k = 0; k < 3; k++)
            arms.axis[k] =
                scale(mover->principal.axis[k], mul(body->inertia.reach, part(body->inverse_gyration, k)));
        start_records(job, i, body->state.velocity, mover->first_spin, &arms);
    }
}

void tac_start_guide(const tac_mover_job *job, uint32_t index, const tac_body *kinematic,
                     const tac_body *load)
{
    const tac_body_state *state = &kinematic->state;
    tac_fixed limit = job->world->state.max_speed;
    /* Along the chord of this tick's arc: the tangent would carry a load off a turntable. */
    tac_fixed tick_rate = TAC_WHOLE(job->world->state.tick_rate);
    tac_vec3 lever = subtract(load->state.centre, state->centre);
    tac_quat turn = tac_rotation_by(divide_each(state->angular_velocity, all_axes(tick_rate)));
    tac_vec3 circling = scale(limit_length(subtract(rotate(turn, lever), lever), limit), tick_rate);
    tac_axes arms = tac_axes_of(TAC_UNTURNED);
    job->movers[index] = (tac_mover){.decay = {TAC_ONE, TAC_ONE}};
    start_records(job, index, limit_length(add(state->velocity, circling), limit),
                  limit_length(scale(state->angular_velocity, load->inertia.reach), limit), &arms);
}

void tac_kick_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    tac_fixed limit = job->world->state.max_speed;
    for (uint32_t i = begin; i < end; i++) {
        tac_mover *mover = &job->movers[i];
        for (int half = LINEAR; half <= SPIN; half++) {
            tac_vec3 speed = speed_of(mover, &job->speeds[i + 1], half);
            if (mover->decay[half] != TAC_ONE)
                speed = scale(speed, mover->decay[half]);
            set_speed(mover, &job->speeds[i + 1], half, limit_speed(add(speed, mover->kick[half]), limit));
        }
    }
}

void tac_advance_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    tac_fixed limit = job->world->state.max_speed;
    int64_t substep = TAC_ONE / substep_rate(job->world);
    for (uint32_t i = begin; i < end; i++) {
        tac_mover *mover = &job->movers[i];
        for (int half = LINEAR; half <= SPIN; half++) {
            tac_vec3 speed = limit_speed(speed_of(mover, &job->speeds[i + 1], half), limit);
            mover->travel[half] = add(mover->travel[half], speed);
            /* The move is under 51 m, so the product is under 2^62. */
            for (int k = 0; k < 3; k++)
                parts_of(&job->moves[i + 1], half)[k] =
                    (int32_t)round_off((part(mover->travel[half], k) >> TO_LENGTH) * substep, 32);
        }
    }
}

/* Divides by a whole number. The reciprocal has 62 fraction bits, so the result is right to the last. */
typedef struct divisor {
    int64_t reciprocal;
} divisor;

static divisor divisor_of(uint32_t value)
{
    return (divisor){(INT64_C(1) << 62) / value};
}

static tac_vec3 over(tac_vec3 a, divisor by)
{
    for (int i = 0; i < 3; i++)
        *part_of(&a, i) = (tac_fixed)((wide_product(part(a, i), by.reciprocal) + (INT64_C(1) << 61)) >> 62);
    return a;
}

static void note_flight(tac_flight *flight, const tac_body_state *start, tac_vec3 move, tac_vec3 turn)
{
    flight->centre = start->centre;
    flight->rotation = start->rotation;
    flight->move = move;
    flight->turn = turn;
}

void tac_finish_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    const tac_world *world = job->world;
    divisor per_second = divisor_of(substep_rate(world));
    tac_fixed tick_rate = TAC_WHOLE(world->state.tick_rate);
    for (uint32_t i = begin; i < end; i++) {
        tac_body *body = &world->bodies.items[job->bodies[i]];
        const tac_mover *mover = &job->movers[i];
        tac_vec3 move = over(mover->travel[LINEAR], per_second);
        tac_vec3 turn = over(scale_each(mover->travel[SPIN], body->inverse_gyration), per_second);
        note_flight(&job->flights[body->awake_index], &body->state, move,
                    out_of_frame(&mover->principal, turn));

        tac_vec3 first_velocity = body->state.velocity;
        body->state.centre = add(body->state.centre, move);
        body->state.velocity = speed_of(mover, &job->speeds[i + 1], LINEAR);

        tac_vec3 gained = subtract(speed_of(mover, &job->speeds[i + 1], SPIN), mover->first_spin);
        tac_turn_body(body, &mover->principal, turn, scale_each(gained, body->inverse_gyration));
        tac_limit_speeds(world, &body->state, body->inertia.reach);

        if (mover->forced || !world->state.sleep)
            body->state.still_ticks = 0;
        else
            tac_note_stillness(world, body,
                               &(tac_motion){first_velocity, scale(move, tick_rate), scale(turn, tick_rate),
                                             job->colours[i + 1] != 0});
    }
}

void tac_advance_kinematic(const tac_world *world, tac_body *body, tac_flight *flight)
{
    tac_body_state *state = &body->state;
    divisor per_second = divisor_of(world->state.tick_rate);
    note_flight(flight, state, over(state->velocity, per_second), over(state->angular_velocity, per_second));
    state->centre = add(state->centre, flight->move);
    state->rotation = tac_turned(state->rotation, flight->turn);
}
