#include "solver/mover.h"

#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/locks.h"
#include "dynamics/spin.h"
#include "solver/stance.h"

/* Twice the highest top speed: a longer kick would only be cut back, and this one fits a record. */
#define LONGEST_KICK (2 * TAC_MAX_SPEED)

/* Returns what a record holds of a speed. */
static inline int32_t split_off(tac_fixed speed, int32_t *rest)
{
    int64_t whole = round_off(speed, TAC_REST_BITS);
    *rest = (int32_t)(speed - whole * (1 << TAC_REST_BITS));
    return (int32_t)whole;
}

static void split(tac_body_record *upper, tac_body_record *rest, int half, tac_vec3 speed)
{
    for (int i = 0; i < 3; i++)
        upper->parts[half + i] = split_off(part(speed, i), &rest->parts[half + i]);
}

static inline void start_records(const tac_mover_job *job, uint32_t index, tac_vec3 velocity, tac_vec3 spin,
                                 const tac_axes *arms)
{
    tac_mover *mover = &job->movers[index];
    mover->rest = mover->travel = mover->fine_travel = (tac_body_record){0};
    job->speeds[index + 1] = job->unpushed[index + 1] = job->moves[index + 1] = (tac_body_record){0};
    for (int i = 0; i < 3; i++)
        for (int half = TAC_LINEAR; half <= TAC_SPIN; half += TAC_SPIN)
            job->speeds[index + 1].parts[half + i] = job->unpushed[index + 1].parts[half + i] =
                split_off(part(half ? spin : velocity, i), &mover->rest.parts[half + i]);
    set_frame(&job->frames[index + 1], arms);
}

/* `body` may be NULL, for no damping. */
static void set_forces(tac_mover_forces *forces, const tac_world *world, const tac_kick *kick,
                       const tac_body_state *body)
{
    forces->kick = forces->kick_rest = forces->loss = (tac_body_record){0};
    for (int half = TAC_LINEAR; half <= TAC_SPIN; half += TAC_SPIN) {
        split(&forces->kick, &forces->kick_rest, half,
              limit_speed(half ? kick->spin : kick->linear, LONGEST_KICK));
        tac_fixed damping = !body ? 0 : half ? body->angular_damping : body->linear_damping;
        tac_fixed kept = kick->kept[half == TAC_SPIN];
        if (damping > 0)
            kept = mul(tac_decay(damping / substep_rate(world)), kept);
        for (int i = 0; i < 3; i++)
            forces->loss.parts[half + i] = (int32_t)round_off(TAC_ONE - kept, 32 - TAC_UNIT_BITS);
    }
}

void tac_start_fall(const tac_mover_job *job)
{
    const tac_kick fall = kick_of_fall(tac_fall_per_substep(job->world));
    set_forces(job->forces, job->world, &fall, NULL);
}

static bool only_falls(const tac_kick *kick, const tac_body_state *body, tac_vec3 fall)
{
    return is_zero(subtract(kick->linear, fall)) && is_zero(kick->spin) && kick->kept[0] == TAC_ONE &&
           kick->kept[1] == TAC_ONE && (body->linear_damping | body->angular_damping) == 0;
}

static void apply_locks(const tac_body *body, const tac_axes *principal, unsigned locks, tac_kick *kick,
                        tac_axes *arms)
{
    kick->linear = without_axes(kick->linear, locks);
    kick->spin = tac_unlocked_spin(body, principal, locks, kick->spin);
    for (int i = 0; i < 3; i++) {
        tac_vec3 spin = tac_unlocked_spin(body, principal, locks, into_frame(arms, along_axis(i, TAC_ONE)));
        for (int k = 0; k < 3; k++)
            *part_of(&arms->axis[k], i) = locks >> (TAC_AXIS_TWIST + i) & 1 ? 0 : part(spin, k);
    }
}

/* Returns the body's tac_arm_frame. */
static inline tac_axes set_out(tac_outset *outset, const tac_body *body)
{
    tac_vec3 spin = body->state.angular_velocity;
    const tac_vec3 sizes = scale(body->inverse_gyration, body->inertia.reach);
    tac_axes arms = {{{sizes.x, 0, 0}, {0, sizes.y, 0}, {0, 0, sizes.z}}};
    outset->is_round = is_round(body->inertia.gyration);
    if (!outset->is_round) {
        outset->principal = principal_axes_of(body);
        spin = into_frame(&outset->principal, spin);
        for (int k = 0; k < 3; k++)
            arms.axis[k] = scale(outset->principal.axis[k], part(sizes, k));
    }
    outset->spin = scale_each(spin, body->inertia.gyration);
    return arms;
}

void tac_start_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    const tac_world *world = job->world;
    const tac_vec3 fall = tac_fall_per_substep(world);
    for (uint32_t i = begin; i < end; i++) {
        const tac_body *body = body_with_next_fetched(job, i, end);
        tac_outset *outset = &job->outsets[i];
        tac_axes arms = set_out(outset, body);
        tac_kick kick = kick_of_fall(fall);
        if (may_do_more_than_fall(world, &body->state))
            tac_add_forces(&kick, world, body, principal_of(outset));
        outset->forced = kick.forced;
        outset->supported = kick.supports;
        outset->locks = (uint8_t)locks_of(world, &body->state);
        if (outset->locks != 0)
            apply_locks(body, principal_of(outset), outset->locks, &kick, &arms);
        start_records(job, i, body->state.velocity, outset->spin, &arms);
        job->only_falls[i] = only_falls(&kick, &body->state, fall);
        if (!job->only_falls[i])
            set_forces(&job->forces[i + 1], world, &kick, &body->state);
        if (has_joints(job, i + 1))
            tac_start_stance(job, i, body);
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
    start_records(job, index, limit_length(add(state->velocity, circling), limit),
                  limit_length(scale(state->angular_velocity, load->inertia.reach), limit),
                  &(const tac_axes)TAC_WORLD_AXES);
    job->forces[index + 1] = (tac_mover_forces){0};
    job->only_falls[index] = false;
}

void tac_limit_mover(const tac_mover_job *job, uint32_t index)
{
    tac_body_record *speeds = &job->speeds[index + 1];
    const tac_body_record before = *speeds;
    for (int half = TAC_LINEAR; half <= TAC_SPIN; half += TAC_SPIN)
        split(speeds, &job->movers[index].rest, half,
              limit_length(speed_of(job, index, half), job->world->state.max_speed));
    /* The cut is no part of the push. Sums wrap, as they do in the lanes. */
    int32_t *unpushed = job->unpushed[index + 1].parts;
    for (int i = 0; i < TAC_RECORD_SIZE; i++)
        unpushed[i] = (int32_t)((int64_t)unpushed[i] + speeds->parts[i] - before.parts[i]);
}

void tac_hold_locks(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        for (int axis = 0; axis < 3; axis++)
            if (job->outsets[i].locks >> axis & 1)
                job->speeds[i + 1].parts[TAC_LINEAR + axis] = 0;
}
