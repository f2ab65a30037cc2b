/* The commands that make, change and move a body. tactus/command.h says how to send them. */
#pragma once

#include <tactus/shape.h>

typedef enum tac_body_type { TAC_DYNAMIC = 0, TAC_KINEMATIC = 1, TAC_STATIC = 2 } tac_body_type;

typedef struct tac_spawn {
    /* TAC_NO_ID takes the next id of issuer 0. A given id is of another issuer, who must never use
     * it again: the world checks only that no living body has it. */
    tac_id id;
    const char *name; /* unique among living bodies; NULL for none */
    tac_body_type type;
    tac_vec3 position; /* of the origin, which need not be the centre of mass */
    tac_quat rotation;
    tac_vec3 velocity; /* of the centre of mass */
    tac_vec3 angular_velocity;
    tac_fixed mass; /* absent: from the shapes' densities */
    tac_fixed gravity_scale, linear_damping, angular_damping;
    const tac_shape *shapes;
    uint32_t shape_count;
    bool sleep_events;
} tac_spawn;

typedef struct tac_set_velocity {
    tac_vec3 velocity, angular_velocity; /* each is left alone if absent */
} tac_set_velocity;

typedef struct tac_set_pose {
    tac_vec3 position; /* each is left alone if absent */
    tac_quat rotation;
} tac_set_pose;
