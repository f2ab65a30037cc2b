/* A joint's life: joining the world, being changed, and leaving. */
#pragma once

#include "state/rows.h"

#define TAC_EACH_JOINT(slot, world, body)                                             \
    for (uint32_t slot = (world)->bodies.items[body].first_joint; (slot) != TAC_NONE; \
         (slot) = (world)->joints.items[slot].next[TAC_SIDE_OF((world)->joints.items[slot], bodies, body)])

/* The body at one end, or NULL for the world. */
static inline const tac_body *end_of(const tac_world *world, const tac_joint *joint, int side)
{
    return joint->bodies[side] == TAC_NONE ? NULL : &world->bodies.items[joint->bodies[side]];
}

static inline bool is_dynamic_end(const tac_body *end)
{
    return end && is_dynamic(end);
}

/* The slot of the body at the other end, or TAC_NONE. */
static inline uint32_t partner_of(const tac_joint *joint, uint32_t body)
{
    return joint->bodies[joint->bodies[0] == body];
}

static inline uint32_t joint_row_count(const tac_joint *joint)
{
    return (uint32_t)joint->locked_count + joint->drive_count;
}

/* Keeps room for a notice from every joint too, so that removing a body never needs memory. */
bool tac_reserve_joints(tac_world *world, uint32_t more);

/* Its bodies live. Returns the slot, and wakes nothing. */
uint32_t tac_add_joint_state(tac_world *world, const tac_joint_state *state);

/* Brings what follows from its state and its rows up to date. */
void tac_refresh_joint(tac_world *world, uint32_t slot);

/* These return the change to the world's sum of hashes. */
uint64_t tac_rehash_joint(const tac_world *world, tac_joint *joint);
uint64_t tac_rehash_joint_impulse(const tac_world *world, tac_joint *joint);

/* After a change to a body's type, shapes or mass, or to the substep rate. */
void tac_refit_joints_of(tac_world *world, uint32_t body);

void tac_wake_joint(tac_world *world, const tac_joint *joint);

/* Wakes its bodies. `event` is reported by the next step's end, unless it is 0. */
void tac_drop_joint(tac_world *world, uint32_t slot, tac_event_type event);
void tac_drop_joints_of(tac_world *world, uint32_t body);

/* Whether a joint between two bodies says that they do not collide. */
bool tac_joint_parts(const tac_world *world, uint32_t body, uint32_t other);

/* Brings `active_joints` up to date, with so much of the scratch. */
void tac_list_active_joints(tac_world *world);
uint64_t tac_joints_scratch_size(uint64_t joints);
