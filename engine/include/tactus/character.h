/* Characters. docs/characters.md explains them, and tactus/command.h says how to send their commands. */
#pragma once

#include <string.h>

#include <tactus/shape.h>

/* What a character reads of its input: a move along its own x and z, and a jump. */
enum { TAC_MOVE_X_AXIS = 0, TAC_MOVE_Z_AXIS = 1, TAC_JUMP_BUTTON = 1 };

/* Each field is left alone if absent. */
typedef struct tac_set_character {
    tac_fixed speed, acceleration, air_acceleration, jump_speed;
    tac_switch seated; /* its legs rest and its input does nothing, so that a joint can carry it */
} tac_set_character;

typedef struct tac_spawn_character {
    tac_id id; /* these five are as in tac_spawn */
    const char *name;
    tac_vec3 position; /* of its feet */
    tac_quat rotation;
    tac_ref space;
    tac_fixed radius, height, mass;
    tac_fixed step_height, max_slope;
    tac_fixed density; /* by which it floats */
    tac_set_character gait;
    tac_filtering filtering;
    bool events;
} tac_spawn_character;

typedef struct tac_character_info {
    uint32_t size;
    tac_id ground; /* the body that it stands on, or TAC_NO_ID in the air */
    tac_vec3 ground_normal;
    tac_vec3 walking_velocity; /* against what it stands on, or last stood on */
} tac_character_info;

static inline tac_character_info tac_character_info_default(void)
{
    tac_character_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}

/* False if the body is no character. */
TAC_API bool tac_world_character(const tac_world *world, tac_id body, tac_character_info *info);
