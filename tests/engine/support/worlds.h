/* Building, stepping and reading worlds through the public API. Each call checks its status, and each
 * world and save lasts until its test ends. */
#pragma once

#include <tactus/world.h>

#include "engine/support/suite.h"

#define G 9.81L

#define assert_ok(status, error) check_ok(status, error, PLACE(status))
#define assert_same_state(a, b) check_same_state(a, b, PLACE(b))

void check_ok(tac_status status, const tac_error *error, const char *what, const char *file, int line);
void check_same_state(const tac_world *a, const tac_world *b, const char *what, const char *file, int line);

tac_world *hosted_world(tac_settings settings, const tac_host *host);
tac_world *world_with(tac_settings settings);
tac_world *empty_world(void);
tac_world *weightless_world(void);
tac_world *grounded_world(tac_settings settings); /* its plane has the id GROUND */

#define GROUND ((tac_id)1)

tac_settings weightless(void);
tac_settings sleepless(void);

tac_shape sphere(real radius);
tac_shape capsule(real radius, real half_height);
tac_shape box(real x, real y, real z);
tac_shape cube(real side);
tac_shape plane(void);
tac_shape with_friction(tac_shape shape, real friction);
tac_shape with_restitution(tac_shape shape, real restitution);
tac_shape placed(tac_shape shape, vec position, vec turn);

/* A spawn in real numbers. Whatever is 0 keeps its default. */
typedef struct body_plan {
    tac_id id;
    const char *name;
    tac_body_type type;
    vec at, turn, velocity, spin;
    real mass, gravity_scale, linear_damping, angular_damping;
} body_plan;

#define SPAWN(world, shape, ...) spawn_one(world, shape, (body_plan){__VA_ARGS__})

tac_command spawn_command(const tac_shape *shapes, uint32_t count, body_plan plan);
tac_id spawn_one(tac_world *world, tac_shape shape, body_plan plan);

tac_command command_on(tac_op op, tac_id body);
tac_command force_command(tac_id body, vec force, uint32_t ticks);
tac_command torque_command(tac_id body, vec torque, uint32_t ticks);
tac_command impulse_command(tac_id body, vec impulse);
tac_command velocity_command(tac_id body, vec velocity);
tac_command move_command(tac_id body, vec position);
tac_command data_command(tac_id owner, const char *key, tac_value value);
tac_command input_command(tac_id body, vec axes, uint32_t buttons);
tac_command batch_command(const tac_command *commands, uint32_t count);
tac_value number_value(real number);
tac_value text_value(const char *text);

/* Returns the id of the first body made. */
tac_id apply(tac_world *world, tac_command command);
void step(tac_world *world, uint32_t ticks);

/* The command is refused for that field, with a message, and the world saves the same bytes as before. */
#define assert_refused(world, command, status, field) \
    check_refused(world, command, status, field, PLACE(command))
void check_refused(tac_world *world, tac_command command, tac_status status, const char *field,
                   const char *what, const char *file, int line);

/* Cubes on one another from y = 0, with consecutive ids. Returns the lowest. */
tac_id spawn_stack(tac_world *world, uint32_t count, real side, real friction);

typedef struct body_view {
    vec at, centre, velocity, spin;
    matrix frame;
    real mass;
    bool asleep;
} body_view;

body_view look(const tac_world *world, tac_id body);
bool exists(const tac_world *world, tac_id body);
real fastest_speed(const tac_world *world);
uint32_t awake_count(const tac_world *world);

typedef struct saved_world {
    unsigned char *bytes;
    size_t size;
} saved_world;

saved_world save(const tac_world *world);
tac_world *load(saved_world saved);
bool same_bytes(saved_world a, saved_world b);

/* Has every kind of state: contacts, sleepers, held forces, data, names and a reused slot. */
tac_world *busy_world(void);
