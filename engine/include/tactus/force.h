/* The commands that push a body, and the fields that push many. tactus/command.h says how to send them. */
#pragma once

#include <tactus/base.h>

/* That a push's vectors are in. */
typedef enum tac_frame { TAC_WORLD_FRAME = 0, TAC_BODY_FRAME = 1 } tac_frame;

typedef struct tac_apply_force {
    tac_vec3 force;
    tac_vec3 point; /* fixed in the body from now on; absent: the centre of mass */
    uint32_t ticks; /* how long it is held; with a key, 0 holds it until it is cancelled */
    tac_frame frame;
    bool per_mass;   /* it is an acceleration */
    uint32_t input;  /* the input axis that multiplies it: 1 stands for axes[0] */
    const char *key; /* it replaces the body's force or torque of the same key */
} tac_apply_force;

typedef struct tac_apply_torque {
    tac_vec3 torque;
    uint32_t ticks;
    tac_frame frame;
    bool per_mass;
    uint32_t input;
    const char *key;
} tac_apply_torque;

typedef struct tac_apply_impulse {
    tac_vec3 impulse;
    tac_vec3 point; /* absent: the centre of mass */
    tac_frame frame;
    bool per_mass; /* it is a change of velocity */
} tac_apply_impulse;

typedef struct tac_cancel_force {
    const char *key; /* NULL: all of the body's forces and torques */
} tac_cancel_force;

typedef enum tac_effect {
    TAC_DRAG = 1,
    TAC_WIND = 2,
    TAC_WATER = 3,
    TAC_POINT_GRAVITY = 4,
    TAC_ATTRACTION = 5
} tac_effect;

/* Makes the field of this name, or replaces it whole. docs/forces.md says what each type reads. */
typedef struct tac_set_field {
    const char *name;
    tac_effect type;
    tac_vec3 position; /* of its region, which is the whole world unless it has half extents or a radius */
    tac_quat rotation;
    tac_vec3 half_extents;
    tac_fixed radius;
    tac_vec3 velocity; /* of the air or water */
    tac_fixed density, drag_coefficient, linear_drag;
    tac_fixed acceleration, at_distance; /* of point gravity, or towards a body of `mass` */
    tac_fixed mass, min_mass;
} tac_set_field;

typedef struct tac_remove_field {
    const char *name;
} tac_remove_field;

/* Both strengths fall evenly to nothing at the radius. */
typedef struct tac_explode {
    tac_vec3 position;
    tac_fixed radius;
    tac_fixed impulse; /* on each square metre that faces it */
    tac_fixed speed;   /* added whatever the mass */
} tac_explode;
