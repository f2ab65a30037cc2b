#include "dynamics/ties.h"

#include "dynamics/hardness.h"
#include "joints/store.h"

enum { GRAIN = 1024, AHEAD = 8 };

typedef struct tie_job {
    const tac_world *world;
    tac_tie *ties;
    bool may_be_hard;
} tie_job;

/* NULL stands for the world. */
static inline void tie_end(tac_tie *tie, int side, const tac_body *body)
{
    tie->members[side] = is_dynamic_end(body) ? body->awake_index : TAC_NONE;
    if (body && !is_dynamic(body) && !body->state.asleep)
        tie->restless = true;
}

static bool has_restitution(const tac_world *world, uint32_t first)
{
    TAC_EACH_PATCH (slot, world, first)
        if (world->manifolds.items[slot].terms.restitution > 0)
            return true;
    return false;
}

static tac_tie tie_of_pair(const tie_job *job, const tac_active_pair *active)
{
    const tac_world *world = job->world;
    tac_tie tie = {.slot = active->first_patch,
                   .size = active->point_count,
                   .count = active->patch_count,
                   .at_risk = active->at_risk};
    if (active->patch_count == 0 && !active->at_risk)
        return tie;
    for (int side = 0; side < 2; side++) {
        const tac_body *body = &world->bodies.items[active->bodies[side]];
        if (active->grounded)
            tie_end(&tie, side, body);
        else
            tie.members[side] = body->awake_index;
    }
    tie.hard = job->may_be_hard && tie.count > 0 && !active->grounded && tac_is_hard_contact(world, active);
    tie.bouncy = world->active_joints.count > 0 && has_restitution(world, active->first_patch);
    return tie;
}

static tac_tie tie_of_joint(const tie_job *job, uint32_t slot)
{
    const tac_joint *joint = &job->world->joints.items[slot];
    tac_tie tie = {
        .slot = slot, .size = (uint8_t)joint_row_count(joint), .count = 1, .restless = joint->restless};
    for (int side = 0; side < 2; side++)
        tie_end(&tie, side, end_of(job->world, joint, side));
    tie.hard = job->may_be_hard && tie.members[0] != TAC_NONE && tie.members[1] != TAC_NONE &&
               tac_is_hard_joint(job->world, slot);
    return tie;
}

static void list_range(void *context, uint32_t begin, uint32_t end)
{
    const tie_job *job = context;
    const tac_world *world = job->world;
    uint32_t i = begin;
    for (; i < end && i < world->active.count; i++)
        job->ties[i] = tie_of_pair(job, &world->active.items[i]);
    for (; i < end; i++) {
        const uint32_t *slots = &world->active_joints.items[i - world->active.count];
        if (i + AHEAD < end)
            prefetch(world->joints.items[slots[AHEAD]].bodies, 1);
        job->ties[i] = tie_of_joint(job, slots[0]);
    }
}

void tac_list_ties(const tac_world *world, tac_tie *ties, bool may_be_hard)
{
    run_parallel(world, list_range, &(tie_job){world, ties, may_be_hard},
                 world->active.count + world->active_joints.count, GRAIN);
}
