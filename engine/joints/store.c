#include "joints/store.h"

#include "base/sort.h"
#include "dynamics/sleep.h"
#include "events/notices.h"
#include "joints/measure.h"
#include "state/checksum.h"
#include "state/directory.h"

bool tac_reserve_joints(tac_world *world, uint32_t more)
{
    const tac_host *host = &world->host;
    uint64_t total = (uint64_t)joint_count(world) + more;
    return TAC_RESERVE_POOL(host, world->joints, world->vacant_joints, more) &&
           TAC_RESERVE(host, world->joints_by_id, total) && TAC_RESERVE(host, world->joints_by_name, total) &&
           TAC_RESERVE(host, world->active_joints, total) && tac_reserve_rows(world, TAC_KIND_NOTICE, total);
}

uint64_t tac_rehash_joint(const tac_world *world, tac_joint *joint)
{
    uint64_t before = joint->hashes[0];
    joint->hashes[0] = tac_hash_object(world, TAC_KIND_JOINT, &joint->state);
    return joint->hashes[0] - before;
}

uint64_t tac_rehash_joint_impulse(const tac_world *world, tac_joint *joint)
{
    uint64_t before = joint->hashes[1];
    joint->hashes[1] = tac_hash_object(world, TAC_KIND_JOINT_IMPULSE, &joint->impulse);
    return joint->hashes[1] - before;
}

void tac_refresh_joint(tac_world *world, uint32_t slot)
{
    tac_joint *joint = &world->joints.items[slot];
    TAC_STAMP(world->joints, slot);
    joint->locked_count = (uint8_t)__builtin_popcount(joint->state.locked);
    joint->fit = TAC_FIT_UNKNOWN;
    joint->drive_count = joint->state.cone > 0;
    joint->restless = false;
    joint->travels = travels(&joint->state);
    world->breakable_joints -= joint->is_breakable;
    joint->is_breakable = joint->state.break_force > 0 || joint->state.break_torque > 0;
    world->breakable_joints += joint->is_breakable;
    TAC_EACH_ROW (tac_joint_axis_state, axis, world, TAC_KIND_JOINT_AXIS, joint->state.id) {
        bool motor = axis->max_motor_force > 0;
        bool spring = axis->spring_hertz > 0;
        joint->drive_count += (uint8_t)(axis->limited + motor + spring);
        joint->restless |= (motor && axis->motor_speed != 0) || (spring && axis->spring_input > 0);
    }
    world->hash_sum += tac_rehash_joint(world, joint) + tac_rehash_joint_impulse(world, joint);
}

uint32_t tac_add_joint_state(tac_world *world, const tac_joint_state *state)
{
    uint32_t slot = TAC_TAKE_SLOT(world->joints, world->vacant_joints);
    tac_joint *joint = &world->joints.items[slot];
    *joint = (tac_joint){.state = *state,
                         .impulse.joint = state->id,
                         .bodies = {find_id(world, state->bodies[0]), find_id(world, state->bodies[1])}};
    for (int side = joint->bodies[0] == TAC_NONE; side < 2; side++) {
        TAC_LINK(world->joints.items, bodies, slot, side,
                 world->bodies.items[joint->bodies[side]].first_joint);
        TAC_STAMP_LINKS(world->joints, slot, side);
        TAC_STAMP(world->bodies, joint->bodies[side]);
    }
    tac_list_object(world, TAC_OBJECT_JOINT, slot);
    world->joints_are_stale = true;
    tac_refresh_joint(world, slot);
    return slot;
}

void tac_refit_joints_of(tac_world *world, uint32_t body)
{
    TAC_EACH_JOINT (slot, world, body) {
        TAC_STAMP(world->joints, slot);
        world->joints.items[slot].fit = TAC_FIT_UNKNOWN;
    }
}

void tac_wake_joint(tac_world *world, const tac_joint *joint)
{
    for (int side = 0; side < 2; side++)
        if (is_dynamic_end(end_of(world, joint, side)))
            tac_rouse(world, joint->bodies[side]);
}

static void post_notice(tac_world *world, const tac_joint *joint, tac_event_type event)
{
    const tac_body *a = end_of(world, joint, 0);
    tac_post_notice(world, (tac_notice_state){.type = event,
                                              .body = joint->state.bodies[1],
                                              .other = joint->state.bodies[0],
                                              .joint = joint->state.id,
                                              .name = end_of(world, joint, 1)->state.name,
                                              .other_name = a ? a->state.name : (tac_text){0, 0},
                                              .joint_name = joint->state.name});
}

void tac_drop_joint(tac_world *world, uint32_t slot, tac_event_type event)
{
    const tac_joint *joint = &world->joints.items[slot];
    tac_wake_joint(world, joint);
    if (event != 0)
        post_notice(world, joint, event);
    for (int side = joint->bodies[0] == TAC_NONE; side < 2; side++) {
        TAC_UNLINK(world->joints.items, bodies, slot, side,
                   world->bodies.items[joint->bodies[side]].first_joint);
        TAC_STAMP_LINKS(world->joints, slot, side);
        TAC_STAMP(world->bodies, joint->bodies[side]);
    }
    tac_erase_rows_of(world, TAC_KIND_JOINT_AXIS, joint->state.id);
    tac_erase_rows_of(world, TAC_KIND_PATH_POINT, joint->state.id);
    tac_unlist_object(world, TAC_OBJECT_JOINT, slot);
    world->breakable_joints -= joint->is_breakable;
    world->hash_sum -= joint->hashes[0] + joint->hashes[1];
    world->joints_are_stale = true;
    TAC_PUSH(world->vacant_joints, slot);
}

/* By rising id, since the order of a body's list is history and that of the notices is state. */
void tac_drop_joints_of(tac_world *world, uint32_t body)
{
    while (world->bodies.items[body].first_joint != TAC_NONE) {
        uint32_t lowest = world->bodies.items[body].first_joint;
        TAC_EACH_JOINT (slot, world, body)
            if (world->joints.items[slot].state.id < world->joints.items[lowest].state.id)
                lowest = slot;
        tac_drop_joint(world, lowest, TAC_EVENT_JOINT_REMOVED);
    }
}

bool tac_joint_parts(const tac_world *world, uint32_t body, uint32_t other)
{
    /* Level geometry may hold thousands of joints, and a moving body seldom does. */
    uint32_t walked = is_dynamic(&world->bodies.items[body]) ? body : other;
    TAC_EACH_JOINT (slot, world, walked) {
        const tac_joint *joint = &world->joints.items[slot];
        if (!joint->state.collide && partner_of(joint, walked) == (walked == body ? other : body))
            return true;
    }
    return false;
}

static bool is_active(const tac_world *world, const tac_joint *joint)
{
    const tac_body *b = end_of(world, joint, 1);
    const tac_body *dynamic = is_dynamic(b) ? b : end_of(world, joint, 0);
    return is_dynamic_end(dynamic) && !dynamic->state.asleep;
}

typedef struct listed_joint {
    tac_id id;
    uint32_t slot;
} listed_joint;

static bool joint_before(const void *a, const void *b)
{
    return ((const listed_joint *)a)->id < ((const listed_joint *)b)->id;
}

uint64_t tac_joints_scratch_size(uint64_t joints)
{
    return 2 * (joints * sizeof(listed_joint) + TAC_CACHE_LINE);
}

void tac_list_active_joints(tac_world *world)
{
    if (!world->joints_are_stale)
        return;
    tac_carver carver = carver_of(&world->scratch);
    listed_joint *found = carve(&carver, joint_count(world), sizeof *found);
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->awake.count; i++) {
        uint32_t body = world->awake.items[i];
        TAC_EACH_JOINT (slot, world, body) {
            const tac_joint *joint = &world->joints.items[slot];
            if (joint->bodies[is_dynamic(end_of(world, joint, 1))] == body && is_active(world, joint))
                found[count++] = (listed_joint){joint->state.id, slot};
        }
    }
    sort_items(found, count, sizeof *found, carve(&carver, count, sizeof *found), joint_before);
    for (uint32_t i = 0; i < count; i++)
        world->active_joints.items[i] = found[i].slot;
    world->active_joints.count = count;
    world->joints_are_stale = false;
}
