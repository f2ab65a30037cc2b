#include "solver/stance.h"

#include "collision/contacts/contact.h"
#include "dynamics/locks.h"
#include "dynamics/spin.h"

/* With each part of a spin under this many m/s, times the least radius of gyration over the reach, the rim's
 * speed fits a record. */
enum { FASTEST_RIM = 1000 };

static void set_inverse_frame(tac_arm_frame *frame, const tac_body *body, const tac_axes *principal)
{
    const tac_vec3 levers = scale(body->inertia.gyration, body->inverse_reach);
    tac_axes arms;
    for (int i = 0; i < 3; i++)
        arms.axis[i] = scale_each(
            (tac_vec3){part(principal->axis[0], i), part(principal->axis[1], i), part(principal->axis[2], i)},
            levers);
    set_frame(frame, &arms);
}

void tac_start_stance(const tac_mover_job *job, uint32_t index, const tac_body *body)
{
    pack_rotation(job->rotations[index + 1].parts, body->state.rotation);
    if (job->row_colours[index + 1] != 0)
        set_inverse_frame(&job->inverse_frames[index + 1], body, principal_of(&job->outsets[index]));

    const tac_vec3 gyration = body->inertia.gyration;
    tac_fixed thinnest = least(gyration.x, least(gyration.y, gyration.z));
    tac_fixed turn_per_speed = body->inverse_reach / job->terms->substep_rate;
    tac_fixed slight =
        least(thinnest / 8 * job->terms->substep_rate, FASTEST_RIM * mul(thinnest, body->inverse_reach));
    bool fits = turn_per_speed < TAC_ONE;
    tac_arm_frame *frame = &job->frames[index + 1];
    frame->rows[TAC_TURN_PER_SPEED][3] = fits ? (int32_t)round_off(turn_per_speed, 32 - TAC_UNIT_BITS) : 0;
    frame->rows[TAC_SLIGHT_SPIN][3] = fits ? (int32_t)(slight >> TAC_REST_BITS) : 0;
}

tac_packed_rotation tac_stance_after(const tac_mover_job *job, uint32_t record)
{
    const tac_outset *outset = &job->outsets[record - 1];
    const tac_body *body = &job->world->bodies.items[job->bodies[record - 1]];
    tac_vec3 turn = over(scale_each(speed_of(job, record - 1, TAC_SPIN), body->inverse_gyration),
                         divisor_of(substep_rate(job->world)));
    turn = without_axes(out_of_frame(principal_of(outset), turn), outset->locks >> TAC_AXIS_TWIST);
    tac_packed_rotation after;
    pack_rotation(after.parts, tac_turned(rotation_so_far(job, record), turn));
    return after;
}

tac_vec3 tac_centre_so_far(const tac_mover_job *job, uint32_t record)
{
    const tac_world *world = job->world;
    return add(world->bodies.items[job->bodies[record - 1]].state.centre,
               over(travel_of(&job->movers[record - 1], TAC_LINEAR), divisor_of(substep_rate(world))));
}
