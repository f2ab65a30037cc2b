#include "joints/state.h"

#include "joints/limits.h"
#include "joints/measure.h"
#include "state/columns.h"
#include "state/directory.h"
#include "state/text_heap.h"

/* clang-format off */
#define JOINT(...) COLUMN(tac_joint_state, __VA_ARGS__)
static const tac_state_field joint[] = {
    JOINT(1, id, UINT64, AN_ID),
    JOINT(2, bodies, UINT64, AN_ID_OR_NONE),
    JOINT(3, input_body, UINT64, AN_ID),
    JOINT(4, anchors, FIXED, EITHER_WAY(32 * TAC_MAX_POSITION)),
    JOINT(5, frames, FIXED, A_ROTATION),
    JOINT(6, length, FIXED, 0, 64 * TAC_MAX_POSITION),
    JOINT(7, cone, FIXED, 0, TAC_WIDEST_SWING),
    JOINT(8, break_force, FIXED, 0, TAC_MAX_JOINT_FORCE),
    JOINT(9, break_torque, FIXED, 0, TAC_MAX_JOINT_FORCE),
    JOINT(10, travel, FIXED, EITHER_WAY(2 * TAC_LONGEST_TRAVEL)),
    JOINT(11, type, UINT32, TAC_JOINT_FIXED, TAC_JOINT_GENERIC),
    JOINT(12, locked, UINT32, 0, TAC_ALL_AXES),
    JOINT(13, collide, UINT32, 0, 1),
    JOINT(14, closed, UINT32, 0, 1),
    JOINT(15, name, TEXT, 0, TAC_MAX_NAME_BYTES),
};

#define IMPULSE(...) COLUMN(tac_joint_impulse_state, __VA_ARGS__, INT32, INT32_MIN, INT32_MAX)
static const tac_state_field joint_impulse[] = {
    COLUMN(tac_joint_impulse_state, 1, joint, UINT64, AN_ID),
    IMPULSE(2, held),
    IMPULSE(3, borne),
    IMPULSE(4, drives),
};

#define AXIS(...) COLUMN(tac_joint_axis_state, __VA_ARGS__)
static const tac_state_field joint_axis[] = {
    AXIS(1, joint, UINT64, AN_ID),
    AXIS(2, axis, UINT32, 0, TAC_FREEDOMS - 1),
    AXIS(3, limited, UINT32, 0, 1),
    AXIS(4, limits, FIXED, EITHER_WAY(64 * TAC_MAX_POSITION)),
    AXIS(5, motor_speed, FIXED, EITHER_WAY(TAC_MAX_MOTOR_SPEED)),
    AXIS(6, max_motor_force, FIXED, 0, TAC_HUGE),
    AXIS(7, spring_hertz, FIXED, 0, TAC_MAX_SPRING_HERTZ),
    AXIS(8, spring_damping, FIXED, 0, TAC_MAX_SPRING_DAMPING),
    AXIS(9, spring_target, FIXED, EITHER_WAY(64 * TAC_MAX_POSITION)),
    AXIS(10, max_spring_force, FIXED, 0, TAC_HUGE),
    AXIS(11, motor_input, UINT32, 0, TAC_AXES),
    AXIS(12, spring_input, UINT32, 0, TAC_AXES),
};

#define POINT(...) COLUMN(tac_path_point_state, __VA_ARGS__)
static const tac_state_field path_point[] = {
    POINT(1, joint, UINT64, AN_ID),
    POINT(2, index, UINT64, 0, TAC_MAX_PATH_POINTS),
    POINT(3, position, FIXED, EITHER_WAY(32 * TAC_MAX_POSITION)),
    POINT(4, tangent, FIXED, A_ROTATION),
    POINT(5, distance, FIXED, 0, TAC_LONGEST_PATH),
};
/* clang-format on */

static const tac_joint *joint_with(const tac_world *world, tac_id id)
{
    uint32_t slot = tac_find_object(world, TAC_OBJECT_JOINT, (tac_ref){id, NULL});
    return slot == TAC_NONE ? NULL : &world->joints.items[slot];
}

static const char *fault_of_axis(const tac_world *world, const void *row)
{
    const tac_joint_axis_state *axis = row;
    const tac_joint *owner = joint_with(world, axis->joint);
    if (!owner || owner->state.locked >> axis->axis & 1 || !(usable_axes(&owner->state) >> axis->axis & 1))
        return "axis";
    return axis->limits[0] > axis->limits[1] ? "limits" : NULL;
}

static const char *fault_of_point(const tac_world *world, const void *row)
{
    const tac_path_point_state *point = row;
    const tac_joint *owner = joint_with(world, point->joint);
    tac_run earlier = tac_rows_of(world, TAC_KIND_PATH_POINT, point->joint);
    if (!owner || owner->state.type != TAC_JOINT_PATH || point->index != earlier.count)
        return "index";
    if (earlier.count == 0)
        return point->distance == 0 ? NULL : "distance";
    const tac_path_point_state *last =
        tac_row_at(world, TAC_KIND_PATH_POINT, earlier.first + earlier.count - 1);
    tac_fixed chord = point->distance - last->distance;
    bool fits =
        chord >= TAC_SHORTEST_CHORD / 2 && is_shorter(subtract(point->position, last->position), 2 * chord);
    return fits ? NULL : "distance";
}

const tac_kind tac_joint_kind = {KIND(joint, true, 1, 1)};
const tac_kind tac_joint_impulse_kind = {KIND(joint_impulse, false, 0, 1)};
const tac_kind tac_joint_axis_kind = {KIND(joint_axis, true, 0, 2), .fault_of = fault_of_axis};
const tac_kind tac_path_point_kind = {KIND(path_point, true, 0, 2), .fault_of = fault_of_point};

/* Bodies that are joined sleep together, and are in one space. */
static bool ends_agree(const tac_world *world, const tac_joint_state *state)
{
    uint32_t slots[2] = {find_id(world, state->bodies[0]), find_id(world, state->bodies[1])};
    if (slots[1] == TAC_NONE || slots[0] == slots[1] ||
        (slots[0] == TAC_NONE && state->bodies[0] != TAC_NO_ID))
        return false;
    const tac_body *b = &world->bodies.items[slots[1]];
    if (slots[0] == TAC_NONE)
        return b->state.space == TAC_NO_ID || state->type == TAC_JOINT_TARGET;
    const tac_body *a = &world->bodies.items[slots[0]];
    return a->state.space == b->state.space &&
           (a->state.asleep == b->state.asleep || !is_dynamic(a->state.asleep ? a : b));
}

static const char *fault_of_joint(const tac_world *world, const tac_joint_state *state)
{
    if (!tac_may_load_object(world, TAC_OBJECT_JOINT, state->id) || find_id(world, state->id) != TAC_NONE ||
        joint_count(world) >= world->state.max_joints)
        return "id";
    if (state->name.length > 0 &&
        tac_find_object(world, TAC_OBJECT_JOINT, (tac_ref){0, text_at(world, state->name)}) != TAC_NONE)
        return "name";
    if (!is_unit(state->frames[0]) || !is_unit(state->frames[1]))
        return "frames";
    unsigned fixed_axes = ~usable_axes(state) & TAC_ALL_AXES;
    if ((state->locked & fixed_axes) != (state->type == TAC_JOINT_PATH ? fixed_axes : 0))
        return "locked";
    return ends_agree(world, state) ? NULL : "bodies";
}

tac_status tac_load_joint(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_JOINT];
    tac_joint_state state;
    TRY(tac_read_object(section, world, &state, error));
    const char *fault = fault_of_joint(world, &state);
    if (fault)
        return tac_refuse_object(section, fault, "does not fit the rest of the world", error);
    if (!tac_reserve_joints(world, 1))
        return tac_out_of_memory(error);
    tac_add_joint_state(world, &state);
    return TAC_OK;
}

tac_status tac_load_joint_impulse(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_JOINT_IMPULSE];
    uint64_t index = section->index;
    tac_joint_impulse_state impulse;
    TRY(tac_read_object(section, world, &impulse, error));
    tac_joint *owner =
        index < joint_count(world) ? &world->joints.items[world->joints_by_id.items[index]] : NULL;
    if (!owner || owner->state.id != impulse.joint)
        return tac_refuse_object(section, "joint", "is out of order", error);
    owner->impulse = impulse;
    return TAC_OK;
}

tac_status tac_complete_loaded_joints(tac_world *world, tac_error *error)
{
    for (uint32_t slot = 0; slot < world->joints.count; slot++) {
        const tac_joint_state *state = &world->joints.items[slot].state;
        if (state->type == TAC_JOINT_PATH && tac_rows_of(world, TAC_KIND_PATH_POINT, state->id).count < 2)
            return tac_fail(error, TAC_ERROR_DAMAGED, "joint",
                            "the saved world has a path joint with no path");
        tac_refresh_joint(world, slot);
    }
    return tac_reserve_joints(world, 0) ? TAC_OK : tac_out_of_memory(error);
}
