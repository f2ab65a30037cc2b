#include "solver/mover.h"

#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/locks.h"
#include "dynamics/sleep.h"
#include "dynamics/spin.h"

enum { LINEAR, SPIN };
enum { RATE_BITS = 44 };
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

static void set_frame(tac_arm_frame *frame, const tac_axes *arms)
{
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++)
            frame->rows[row][i] = (int32_t)round_off(part(arms->axis[row], i), TO_LENGTH);
}

static void start_records(const tac_mover_job *job, uint32_t index, tac_vec3 velocity, tac_vec3 spin,
                          const tac_axes *arms)
{
    tac_body_record *speeds = &job->speeds[index + 1];
    *speeds = job->moves[index + 1] = (tac_body_record){0};
    set_speed(&job->movers[index], speeds, LINEAR, velocity);
    set_speed(&job->movers[index], speeds, SPIN, spin);
    set_frame(&job->frames[index + 1], arms);
}

static tac_fixed decay_of(const tac_world *world, tac_fixed damping)
{
    return damping > 0 ? tac_decay(damping / substep_rate(world)) : TAC_ONE;
}

static void apply_locks(const tac_body *body, tac_mover *mover, tac_axes *arms)
{
    mover->kick[LINEAR] = without_axes(mover->kick[LINEAR], mover->locks);
    mover->kick[SPIN] = tac_unlocked_spin(body, &mover->principal, mover->locks, mover->kick[SPIN]);
    for (int i = 0; i < 3; i++) {
        tac_vec3 spin = tac_unlocked_spin(body, &mover->principal, mover->locks,
                                          into_frame(arms, along_axis(i, TAC_ONE)));
        for (int k = 0; k < 3; k++)
            *part_of(&arms->axis[k], i) = part(spin, k);
    }
}

static void set_attitude(tac_arm_frame *attitude, tac_quat rotation)
{
    const int64_t q[4] = {round_off(rotation.x, 2), round_off(rotation.y, 2), round_off(rotation.z, 2),
                          round_off(rotation.w, 2)};
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        attitude->rows[i][i] =
            (int32_t)((1 << TAC_UNIT_BITS) - round_off(q[j] * q[j] + q[k] * q[k], TAC_UNIT_BITS - 1));
        attitude->rows[i][j] = (int32_t)round_off(q[i] * q[j] - q[k] * q[3], TAC_UNIT_BITS - 1);
        attitude->rows[j][i] = (int32_t)round_off(q[i] * q[j] + q[k] * q[3], TAC_UNIT_BITS - 1);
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

static void start_stance(const tac_mover_job *job, uint32_t index, const tac_body *body, divisor per_second)
{
    const tac_mover *mover = &job->movers[index];
    tac_turner *turner = &job->turners[index + 1];
    turner->rotation = body->state.rotation;
    set_attitude(&job->attitudes[index + 1], turner->rotation);
    const tac_vec3 rates = over(scale(body->inverse_gyration, TAC_WHOLE(1 << (RATE_BITS - 32))), per_second);
    const tac_vec3 levers = scale(body->inertia.gyration, body->inverse_reach);
    tac_axes arms;
    for (int i = 0; i < 3; i++) {
        const tac_vec3 along = {part(mover->principal.axis[0], i), part(mover->principal.axis[1], i),
                                part(mover->principal.axis[2], i)};
        arms.axis[i] = scale_each(along, levers);
        turner->rates.axis[i] =
            mover->locks >> (TAC_AXIS_TWIST + i) & 1 ? TAC_ZERO : scale_each(along, rates);
    }
    set_frame(&job->inverse_frames[index + 1], &arms);
}

void tac_start_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    const tac_world *world = job->world;
    divisor per_second = divisor_of(substep_rate(world));
    for (uint32_t i = begin; i < end; i++) {
        const tac_body *body = &world->bodies.items[job->bodies[i]];
        tac_mover *mover = &job->movers[i];
        mover->principal = principal_axes_of(body);
        tac_kick kick = tac_kick_per_substep(world, body, &mover->principal);
        mover->forced = kick.forced;
        mover->supported = kick.supports;
        mover->locks = (uint8_t)locks_of(world, &body->state);
        mover->kick[LINEAR] = kick.linear;
        mover->kick[SPIN] = kick.spin;
        mover->travel[LINEAR] = mover->travel[SPIN] = TAC_ZERO;
        mover->decay[LINEAR] = mul(decay_of(world, body->state.linear_damping), kick.kept[LINEAR]);
        mover->decay[SPIN] = mul(decay_of(world, body->state.angular_damping), kick.kept[SPIN]);
        mover->first_spin =
            scale_each(into_frame(&mover->principal, body->state.angular_velocity), body->inertia.gyration);

        tac_axes arms;
        for (int k = 0; k < 3; k++)
            arms.axis[k] =
                scale(mover->principal.axis[k], mul(body->inertia.reach, part(body->inverse_gyration, k)));
        if (mover->locks != 0)
            apply_locks(body, mover, &arms);
        if (job->joint_colours[i + 1] != 0)
            start_stance(job, i, body, per_second);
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

void tac_hold_locks(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        for (int axis = 0; axis < 3; axis++)
            if (job->movers[i].locks >> axis & 1)
                job->speeds[i + 1].parts[TAC_LINEAR + axis] = 0;
}

/* Under a sixteenth of a radian, two terms of each series are good to the last bit but one, and the products
 * of the change fit 64 bits. */
static inline tac_quat turned_slightly(tac_quat q, tac_vec3 turn)
{
    if ((magnitude(turn.x) | magnitude(turn.y) | magnitude(turn.z)) >= TAC_ONE / 32)
        return compose(tac_rotation_by(turn), q);
    int64_t square = round_off(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z, 32);
    int64_t sine = TAC_HALF - square / 48;
    const tac_quat by = {round_off(turn.x * sine, 32), round_off(turn.y * sine, 32),
                         round_off(turn.z * sine, 32), (square * square >> 32) / 384 - square / 8};
    return (tac_quat){q.x + round_off(by.w * q.x + by.x * q.w + by.y * q.z - by.z * q.y, 32),
                      q.y + round_off(by.w * q.y + by.y * q.w + by.z * q.x - by.x * q.z, 32),
                      q.z + round_off(by.w * q.z + by.z * q.w + by.x * q.y - by.y * q.x, 32),
                      q.w + round_off(by.w * q.w - by.x * q.x - by.y * q.y - by.z * q.z, 32)};
}

/* Joints are measured afresh in each substep, so their bodies turn substep by substep. */
static void advance_stance(const tac_mover_job *job, uint32_t index, tac_vec3 spin)
{
    tac_turner *turner = &job->turners[index + 1];
    tac_vec3 turn;
    for (int i = 0; i < 3; i++)
        *part_of(&turn, i) =
            (tac_fixed)((wide_dot(turner->rates.axis[i], spin) + (INT64_C(1) << (RATE_BITS - 1))) >>
                        RATE_BITS);
    turner->rotation = turned_slightly(turner->rotation, turn);
    set_attitude(&job->attitudes[index + 1], turner->rotation);
}

/* Returns the speed at which it moved. */
static inline __attribute__((always_inline)) tac_vec3 advance_half(const tac_mover_job *job, uint32_t index,
                                                                   int half, tac_fixed limit, int64_t substep)
{
    tac_mover *mover = &job->movers[index];
    const tac_vec3 speed = limit_speed(speed_of(mover, &job->speeds[index + 1], half), limit);
    const tac_vec3 travel = mover->travel[half] = add(mover->travel[half], speed);
    /* The move is under 51 m, so the product is under 2^62. */
    for (int k = 0; k < 3; k++)
        parts_of(&job->moves[index + 1], half)[k] =
            (int32_t)round_off((part(travel, k) >> TO_LENGTH) * substep, 32);
    return speed;
}

void tac_advance_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    tac_fixed limit = job->world->state.max_speed;
    int64_t substep = TAC_ONE / substep_rate(job->world);
    for (uint32_t i = begin; i < end; i++) {
        advance_half(job, i, LINEAR, limit, substep);
        tac_vec3 spin = advance_half(job, i, SPIN, limit, substep);
        if (job->joint_colours[i + 1] != 0)
            advance_stance(job, i, spin);
    }
}

tac_vec3 tac_centre_so_far(const tac_mover_job *job, uint32_t record)
{
    const tac_world *world = job->world;
    return add(world->bodies.items[job->bodies[record - 1]].state.centre,
               over(job->movers[record - 1].travel[LINEAR], divisor_of(substep_rate(world))));
}

static void note_flight(tac_flight *flight, const tac_body_state *start, tac_vec3 move, tac_vec3 turn)
{
    flight->centre = start->centre;
    flight->rotation = start->rotation;
    flight->move = move;
    flight->turn = turn;
}

/* The substeps move a body at its new velocity. The other integrators lag that by a share of a substep. */
static tac_vec3 lag_of(const tac_world *world, tac_vec3 gained)
{
    if (world->state.integrator == TAC_SYMPLECTIC)
        return TAC_ZERO;
    return world->state.integrator == TAC_EXPLICIT ? gained : scale(gained, TAC_HALF);
}

static void finish_turning(const tac_mover_job *job, uint32_t index, tac_body *body, tac_vec3 turn)
{
    const tac_mover *mover = &job->movers[index];
    tac_body_state *state = &body->state;
    tac_vec3 gained = scale_each(subtract(speed_of(mover, &job->speeds[index + 1], SPIN), mover->first_spin),
                                 body->inverse_gyration);
    bool jointed = job->joint_colours[index + 1] != 0;
    bool tumbles = mover->locks <= TAC_LINEAR_AXES && !is_round(body->inertia.gyration);
    if (tumbles) {
        tac_turn_body(body, &mover->principal, turn, gained);
    } else {
        state->angular_velocity = add(state->angular_velocity, out_of_frame(&mover->principal, gained));
        if (!jointed)
            state->rotation = tac_turned(state->rotation, without_axes(out_of_frame(&mover->principal, turn),
                                                                       mover->locks >> TAC_AXIS_TWIST));
    }
    if (!jointed)
        return;
    /* It ends as its joints last saw it, and its spin turns with it so as to keep its energy. */
    tac_quat rotation = tac_renormalise(job->turners[index + 1].rotation);
    if (tumbles)
        state->angular_velocity =
            rotate(compose(rotation, inverse(state->rotation)), state->angular_velocity);
    state->rotation = rotation;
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
        bool linked = (job->colours[i + 1] | job->joint_colours[i + 1]) != 0;
        tac_vec3 first_velocity = body->state.velocity;
        body->state.velocity = speed_of(mover, &job->speeds[i + 1], LINEAR);
        tac_vec3 lag = linked ? TAC_ZERO : lag_of(world, subtract(body->state.velocity, first_velocity));
        tac_vec3 move = over(subtract(mover->travel[LINEAR], lag), per_second);
        tac_vec3 turn = over(scale_each(mover->travel[SPIN], body->inverse_gyration), per_second);
        note_flight(&job->flights[body->awake_index], &body->state, move,
                    without_axes(out_of_frame(&mover->principal, turn), mover->locks >> TAC_AXIS_TWIST));
        body->state.centre = add(body->state.centre, move);
        finish_turning(job, i, body, turn);
        tac_limit_speeds(world, &body->state, body->inertia.reach);

        if (mover->forced || body->state.stated & TAC_STAYS_AWAKE || !world->state.sleep)
            body->state.still_ticks = 0;
        else
            tac_note_stillness(world, body,
                               &(tac_motion){first_velocity, scale(move, tick_rate), scale(turn, tick_rate),
                                             linked || mover->supported});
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
