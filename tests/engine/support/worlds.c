#include "engine/support/worlds.h"

#include <stdlib.h>

void check_ok(tac_status status, const tac_error *error, const char *what, const char *file, int line)
{
    if (status == TAC_OK)
        return;
    print_error("%s: %s: %s\n", tac_status_name(status), error->field, error->message);
    fail_claim(what, file, line);
}

void check_same_state(const tac_world *a, const tac_world *b, const char *what, const char *file, int line)
{
    tac_error difference;
    check_ok(tac_world_diff(a, b, &difference), &difference, what, file, line);
    if (tac_world_checksum(a) != tac_world_checksum(b))
        fail_claim("equal states have equal checksums", file, line);
}

static void destroy_world(void *world)
{
    tac_world_destroy(world);
}

tac_world *hosted_world(tac_settings settings, const tac_host *host)
{
    tac_world *world = NULL;
    tac_error error;
    assert_ok(tac_world_create(&settings, host, &world, &error), &error);
    return until_test_ends(world, destroy_world);
}

tac_world *world_with(tac_settings settings)
{
    return hosted_world(settings, NULL);
}

tac_world *empty_world(void)
{
    return world_with(tac_settings_default());
}

tac_world *weightless_world(void)
{
    return world_with(weightless());
}

tac_world *grounded_world(tac_settings settings)
{
    tac_world *world = world_with(settings);
    SPAWN(world, plane(), .type = TAC_STATIC);
    return world;
}

tac_settings weightless(void)
{
    tac_settings settings = tac_settings_default();
    settings.gravity = (tac_vec3){0, 0, 0};
    return settings;
}

tac_settings sleepless(void)
{
    tac_settings settings = tac_settings_default();
    settings.sleep = false;
    return settings;
}

tac_id apply(tac_world *world, tac_command command)
{
    tac_id spawned = TAC_NO_ID;
    tac_error error;
    assert_ok(tac_world_apply(world, &command, &spawned, &error), &error);
    return spawned;
}

void step(tac_world *world, uint32_t ticks)
{
    tac_error error;
    for (uint32_t i = 0; i < ticks; i++)
        assert_ok(tac_world_step(world, &error), &error);
}

void check_refused(tac_world *world, tac_command command, tac_status status, const char *field,
                   const char *what, const char *file, int line)
{
    saved_world before = save(world);
    tac_error error = {0};
    tac_id spawned = 1;
    if (tac_world_apply(world, &command, &spawned, &error) != status || error.status != status ||
        strcmp(error.field, field) != 0 || !error.message[0] || spawned != TAC_NO_ID) {
        print_error("expected %s for %s, and got %s for %s: %s\n", tac_status_name(status), field,
                    tac_status_name(error.status), error.field, error.message);
        fail_claim(what, file, line);
    }
    assert_that(tac_world_apply(world, &command, NULL, NULL) == status);
    assert_that(same_bytes(before, save(world)));
    assert_that(tac_world_checksum(world) == tac_world_recompute_checksum(world));
}

tac_id spawn_one(tac_world *world, tac_shape shape, body_plan plan)
{
    return apply(world, spawn_command(&shape, 1, plan));
}

tac_id spawn_stack(tac_world *world, uint32_t count, real side, real friction)
{
    tac_id top = TAC_NO_ID;
    for (uint32_t i = 0; i < count; i++)
        top = SPAWN(world, with_friction(cube(side), friction), .at = V(0, side * (i + 0.5L), 0));
    return top + 1 - count;
}

body_view look(const tac_world *world, tac_id body)
{
    tac_body_info info = tac_body_info_default();
    assert_that(tac_world_find_body(world, (tac_ref){body, NULL}, &info));
    return (body_view){vec_of(info.position),
                       vec_of(info.centre_of_mass),
                       vec_of(info.velocity),
                       vec_of(info.angular_velocity),
                       matrix_of(info.rotation),
                       real_of(info.mass),
                       info.asleep};
}

bool exists(const tac_world *world, tac_id body)
{
    tac_body_info info = tac_body_info_default();
    return tac_world_find_body(world, (tac_ref){body, NULL}, &info);
}

real fastest_speed(const tac_world *world)
{
    real fastest = 0;
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &info); i++)
        fastest = fmaxl(fastest, norm(vec_of(info.velocity)));
    return fastest;
}

uint32_t awake_count(const tac_world *world)
{
    uint32_t count = 0;
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &info); i++)
        count += !info.asleep;
    return count;
}

saved_world save(const tac_world *world)
{
    size_t size = tac_world_save(world, NULL, 0);
    assert_that(size > 0);
    saved_world saved = {until_test_ends(malloc(size), free), size};
    assert_that(tac_world_save(world, saved.bytes, size) == size);
    return saved;
}

tac_world *load(saved_world saved)
{
    tac_world *world = NULL;
    tac_error error;
    assert_ok(tac_world_load(saved.bytes, saved.size, NULL, &world, &error), &error);
    return until_test_ends(world, destroy_world);
}

bool same_bytes(saved_world a, saved_world b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}
