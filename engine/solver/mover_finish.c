/* From the end of the last substep to each body's new state. */
#include "dynamics/body.h"
#include "dynamics/locks.h"
#include "dynamics/sleep.h"
#include "dynamics/spin.h"
#include "solver/stance.h"

static inline tac_vec3 in_world(const tac_outset *outset, tac_vec3 a)
{
    return outset->is_round ? a : out_of_frame(&outset->principal, a);
}

static void note_flight(tac_flight *flight, const tac_body_state *start, tac_vec3 move, tac_vec3 turn)
{
    flight->at_risk = false;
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

static void finish_turning(const tac_mover_job *job, uint32_t index, tac_body *body, tac_vec3 turn,
                           tac_vec3 world_turn)
{
    const tac_outset *outset = &job->outsets[index];
    tac_body_state *state = &body->state;
    tac_vec3 gained =
        scale_each(subtract(speed_of(job, index, TAC_SPIN), outset->spin), body->inverse_gyration);
    bool jointed = has_joints(job, index + 1);
    bool tumbles = outset->locks <= TAC_LINEAR_AXES && !outset->is_round;
    if (tumbles) {
        tac_turn_body(body, &outset->principal, turn, gained);
    } else {
        state->angular_velocity = add(state->angular_velocity, in_world(outset, gained));
        if (!jointed)
            state->rotation = tac_turned(state->rotation, world_turn);
    }
    if (!jointed)
        return;
    /* It ends as its joints last saw it, and its spin turns with it so as to keep its energy. */
    tac_quat rotation = tac_renormalise(rotation_so_far(job, index + 1));
    if (tumbles)
        state->angular_velocity =
            rotate(compose(rotation, inverse(state->rotation)), state->angular_velocity);
    state->rotation = rotation;
}

void tac_finish_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job *job = context;
    const tac_world *world = job->world;
    tac_divisor per_second = divisor_of(substep_rate(world));
    tac_fixed tick_rate = TAC_WHOLE(world->state.tick_rate);
    for (uint32_t i = begin; i < end; i++) {
        tac_body *body = body_with_next_fetched(job, i, end);
        const tac_outset *outset = &job->outsets[i];
        const tac_mover *mover = &job->movers[i];
        bool linked = job->colours[i + 1] != 0 || has_joints(job, i + 1);
        tac_vec3 first_velocity = body->state.velocity;
        body->state.velocity = speed_of(job, i, TAC_LINEAR);
        tac_vec3 lag = linked ? TAC_ZERO : lag_of(world, subtract(body->state.velocity, first_velocity));
        tac_vec3 move = over(subtract(travel_of(mover, TAC_LINEAR), lag), per_second);
        tac_vec3 turn = over(scale_each(travel_of(mover, TAC_SPIN), body->inverse_gyration), per_second);
        tac_vec3 world_turn = without_axes(in_world(outset, turn), outset->locks >> TAC_AXIS_TWIST);
        note_flight(&job->flights[body->awake_index], &body->state, move, world_turn);
        body->state.centre = add(body->state.centre, move);
        finish_turning(job, i, body, turn, world_turn);
        tac_limit_speeds(world, &body->state, body->inertia.reach);

        if (outset->forced || body->state.stated & TAC_STAYS_AWAKE || !world->state.sleep ||
            largest_part(body->state.velocity) >= world->state.sleep_speed)
            body->state.still_ticks = 0;
        else
            tac_note_stillness(world, body,
                               &(tac_motion){first_velocity, scale(move, tick_rate), scale(turn, tick_rate),
                                             linked || outset->supported});
    }
}

void tac_advance_kinematic(const tac_world *world, tac_body *body, tac_flight *flight)
{
    tac_body_state *state = &body->state;
    tac_divisor per_second = divisor_of(world->state.tick_rate);
    note_flight(flight, state, over(state->velocity, per_second), over(state->angular_velocity, per_second));
    state->centre = add(state->centre, flight->move);
    state->rotation = tac_turned(state->rotation, flight->turn);
}
