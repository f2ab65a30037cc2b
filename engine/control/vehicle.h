/* A vehicle is one dynamic body. Each wheel is a ray to the ground, with a spring, a tyre and a spin of its
 * own, and they give the body a force that is held through the tick. */
#pragma once

#include "commands/rules.h"
#include "state/rows.h"

enum { TAC_MAX_WHEELS = 16 };

#define TAC_MAX_WHEEL_SIZE TAC_WHOLE(10)
#define TAC_MAX_WHEEL_TORQUE TAC_WHOLE(1000000000)
#define TAC_MAX_SUSPENSION_HERTZ TAC_WHOLE(30)
#define TAC_MAX_STEERING TAC_FRACTION(3, 2)

/* An impulse over the vehicle's mass is never more. */
#define TAC_MAX_WHEEL_IMPULSE TAC_WHOLE(100)

/* X(number, member, low, high): what a wheel's row keeps of its command. */
#define TAC_WHEEL_TERMS(X)                                     \
    X(4, radius, TAC_ONE / 100, TAC_MAX_WHEEL_SIZE)            \
    X(5, mass, TAC_ONE / 1000, TAC_WHOLE(100000))              \
    X(6, travel, TAC_ONE / 1000, TAC_MAX_WHEEL_SIZE)           \
    X(7, spring_hertz, TAC_ONE / 10, TAC_MAX_SUSPENSION_HERTZ) \
    X(8, spring_damping, 0, TAC_WHOLE(10))                     \
    X(9, max_steering, -TAC_MAX_STEERING, TAC_MAX_STEERING)    \
    X(10, drive_torque, 0, TAC_MAX_WHEEL_TORQUE)               \
    X(11, brake_torque, 0, TAC_MAX_WHEEL_TORQUE)               \
    X(12, handbrake_torque, 0, TAC_MAX_WHEEL_TORQUE)           \
    X(13, grip, 0, TAC_WHOLE(100))                             \
    X(14, sliding_grip, 0, TAC_ONE)                            \
    X(15, peak_slip, 0, TAC_ONE)                               \
    X(16, rolling_resistance, 0, TAC_ONE)

typedef struct tac_wheel_state {
    tac_id body;
    uint64_t index;
    tac_vec3 position;
    tac_fixed radius, mass;
    tac_fixed travel, spring_hertz, spring_damping;
    tac_fixed max_steering, drive_torque, brake_torque, handbrake_torque;
    tac_fixed grip, sliding_grip, peak_slip, rolling_resistance;
    tac_fixed top_speed, steering_speed;

    tac_fixed steering, compression; /* of its hub, above `position` */
    tac_fixed rim_speed, angle;
    tac_vec3 impulse; /* of the last tick, over the vehicle's mass: to the side, off the ground and forward */
    tac_id ground;
    uint64_t sliding;
} tac_wheel_state;

extern const tac_kind tac_wheel_kind;
extern const tac_op_rules tac_set_vehicle_rules;

/* Adds to this tick's pushes. */
void tac_drive_vehicles(tac_world *world);

/* Wheels make no contacts, so these wake what a contact would: the vehicles on a body that is about to
 * change, and at the end of a step, the dynamic bodies under a wheel. */
void tac_wake_vehicles_on(tac_world *world, tac_id ground);
void tac_wake_under_wheels(tac_world *world);
