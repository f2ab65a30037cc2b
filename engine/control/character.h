/* A character is a dynamic capsule that cannot turn, so the solver sees to walls, props and other characters.
 * Against all that is not dynamic only its trunk collides, and it stands on legs: a cast to the ground, by
 * which its velocity is set in each tick. So steps and seams pass under it without a jolt. */
#pragma once

#include "commands/rules.h"
#include "state/rows.h"

typedef struct tac_character_state {
    tac_id body;
    tac_fixed radius, step_height;
    tac_fixed legs;     /* how far over its feet the trunk begins */
    tac_fixed least_up; /* the cosine of the steepest slope that it can stand on */
    tac_fixed speed, acceleration, air_acceleration, jump_speed;

    /* These vectors are in the character's own axes. */
    tac_id ground;
    tac_vec3 ground_normal;
    tac_vec3 carried; /* the velocity of what it stands on, or last stood on */
    tac_fixed climb;  /* the upward speed that walking on the slope gives it */
    tac_fixed rise;   /* and the whole upward speed that it was last given */
    uint32_t grace;   /* ticks for which it can still jump, having left the ground */
    uint32_t jump_held;
    uint64_t seated;
} tac_character_state;

#define TAC_MAX_WALKING_SPEED TAC_WHOLE(100)
#define TAC_MAX_CHARACTER_SIZE TAC_WHOLE(20)

extern const tac_kind tac_character_kind;
extern const tac_op_rules tac_spawn_character_rules, tac_set_character_rules;

/* Its cast is a little narrower than it, so as not to start in a wall that it leans on. */
static inline tac_fixed skin_of(tac_fixed radius)
{
    return radius / 16;
}

/* For a character whose velocity has gained `drift` by being told against another space. */
void tac_reframe_character(tac_world *world, const tac_body_state *body, tac_vec3 drift);

/* Legs make no contacts, so these wake what a contact would: the characters on a body that is about to
 * change, and before a step's contacts, those whose legs a moving kinematic body has reached. */
void tac_wake_characters_on(tac_world *world, tac_id ground);
void tac_wake_jostled_characters(tac_world *world);

/* After the contacts have been found, and the fields have pushed. */
void tac_walk_characters(tac_world *world);
