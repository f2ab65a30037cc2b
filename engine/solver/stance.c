#include "solver/stance.h"

#include "dynamics/spin.h"

enum { RATE_BITS = 44 };

static inline void set_attitude(tac_arm_frame *attitude, tac_quat rotation, const int32_t move[3])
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
        attitude->rows[i][3] = move[i];
    }
}

void tac_start_stance(const tac_mover_job *job, uint32_t index, const tac_body *body,
                      const tac_axes *principal, tac_divisor per_second)
{
    const tac_outset *outset = &job->outsets[index];
    tac_turner *turner = &job->turners[index + 1];
    turner->rotation = body->state.rotation;
    set_attitude(&job->attitudes[index + 1], turner->rotation, job->moves[TAC_GROUND].parts);
    const tac_vec3 rates = over(scale(body->inverse_gyration, TAC_WHOLE(1 << (RATE_BITS - 32))), per_second);
    const tac_vec3 levers = scale(body->inertia.gyration, body->inverse_reach);
    tac_axes arms;
    for (int i = 0; i < 3; i++) {
        const tac_vec3 along = {part(principal->axis[0], i), part(principal->axis[1], i),
                                part(principal->axis[2], i)};
        arms.axis[i] = outset->is_round ? along_axis(i, levers.x) : scale_each(along, levers);
        turner->rates.axis[i] = outset->is_round ? along_axis(i, rates.x) : scale_each(along, rates);
        if (outset->locks >> (TAC_AXIS_TWIST + i) & 1)
            turner->rates.axis[i] = TAC_ZERO;
    }
    set_frame(&job->inverse_frames[index + 1], &arms);
}

void tac_advance_stances(const tac_mover_job *job, uint32_t begin, uint32_t end)
{
    for (uint32_t i = begin; i < end; i++) {
        if (job->joint_colours[i + 1] == 0)
            continue;
        tac_turner *turner = &job->turners[i + 1];
        const tac_vec3 turn = into_frame(&turner->rates, speed_of(job, i, TAC_SPIN));
        turner->rotation = roughly_turned(turner->rotation, (tac_vec3){round_off(turn.x, RATE_BITS - 32),
                                                                       round_off(turn.y, RATE_BITS - 32),
                                                                       round_off(turn.z, RATE_BITS - 32)});
        set_attitude(&job->attitudes[i + 1], turner->rotation, job->moves[i + 1].parts + TAC_LINEAR);
    }
}

tac_vec3 tac_centre_so_far(const tac_mover_job *job, uint32_t record)
{
    const tac_world *world = job->world;
    return add(world->bodies.items[job->bodies[record - 1]].state.centre,
               over(travel_of(&job->movers[record - 1], TAC_LINEAR), divisor_of(substep_rate(world))));
}
