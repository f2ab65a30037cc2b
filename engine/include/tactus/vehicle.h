/* Vehicles. docs/vehicles.md explains them, and tactus/command.h says how to send their commands. */
#pragma once

#include <string.h>

#include <tactus/defaults.h>

/* What a vehicle reads of its input. Steering is positive to the right. */
enum { TAC_THROTTLE_AXIS = 0, TAC_STEERING_AXIS = 1, TAC_BRAKE_AXIS = 2, TAC_HANDBRAKE_BUTTON = 1 };

typedef struct tac_wheel {
    uint32_t size;
    tac_vec3 position; /* of its hub in the body, when it bears an equal share of the weight */
    tac_fixed radius, mass;
    tac_fixed travel, spring_hertz, spring_damping;
    tac_fixed max_steering, drive_torque, brake_torque, handbrake_torque;
    tac_fixed grip, sliding_grip, peak_slip, rolling_resistance;
} tac_wheel;

static inline tac_wheel tac_wheel_default(void)
{
    tac_wheel wheel;
    tac_schema_init(tac_wheel_schema(), 0, &wheel, sizeof wheel);
    return wheel;
}

/* Replaces the wheels of the command's body, whose y is up and whose z is forward. */
typedef struct tac_set_vehicle {
    const tac_wheel *wheels;
    uint32_t wheel_count;
    tac_fixed top_speed, steering_speed;
} tac_set_vehicle;

typedef struct tac_wheel_info {
    uint32_t size;
    bool sliding;
    tac_vec3 position; /* of its hub, in the world */
    tac_quat rotation; /* its axle is its x */
    tac_fixed radius;
    tac_fixed rim_speed;
    tac_fixed load; /* in newtons */
    tac_id ground;  /* TAC_NO_ID in the air */
} tac_wheel_info;

static inline tac_wheel_info tac_wheel_info_default(void)
{
    tac_wheel_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}

/* False past the body's last wheel. */
TAC_API bool tac_world_wheel_at(const tac_world *world, tac_id body, uint32_t index, tac_wheel_info *info);
