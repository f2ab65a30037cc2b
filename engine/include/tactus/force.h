/* The commands that push a body. tactus/command.h says how to send them. */
#pragma once

#include <tactus/base.h>

typedef struct tac_apply_force {
    tac_vec3 force;
    tac_vec3 point; /* in the world now, and fixed in the body from then on; absent: the centre of mass */
    uint32_t ticks; /* how long it is held */
} tac_apply_force;

typedef struct tac_apply_torque {
    tac_vec3 torque;
    uint32_t ticks;
} tac_apply_torque;

typedef struct tac_apply_impulse {
    tac_vec3 impulse;
    tac_vec3 point; /* in the world; absent: the centre of mass */
} tac_apply_impulse;
