/* Rooms on real threads. Nothing is timed: if one room could hold up another, the test would never end. */
#include "server/replays.h"

#include <stdio.h>

#include <tactus/server.h>
#include <uv.h>

/* More than libuv's pool has threads, or most machines cores. */
enum { STUCK_ROOMS = 20, TICKS = 30 };

typedef struct street {
    uv_sem_t stuck, freed;
    tac_server *server;
} street;

static void block_in_the_first_step(void *context, const tac_world *world, tac_rules *rules)
{
    (void)rules;
    street *all = context;
    if (tac_world_tick(world) != 1)
        return;
    uv_sem_post(&all->stuck);
    uv_sem_wait(&all->freed);
}

static void outrun_the_rest(void *context, const tac_world *world, tac_rules *rules)
{
    (void)rules;
    street *all = context;
    for (int i = 0; i < STUCK_ROOMS && tac_world_tick(world) == 1; i++)
        uv_sem_wait(&all->stuck);
    for (int i = 0; i < STUCK_ROOMS && tac_world_tick(world) == TICKS; i++)
        uv_sem_post(&all->freed);
}

static tac_server_config quiet_config(void)
{
    tac_server_config config = tac_server_config_default();
    config.port = 0;
    config.websocket = false;
    return config;
}

static void add_rooms(tac_server *server, tac_room_config room, int count)
{
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "room-%d", i);
        room.name = name;
        assert_ok(tac_server_add_room(server, &room, NULL), NULL);
    }
}

static void rooms_that_are_stuck_hold_up_no_other(void **state)
{
    (void)state;
    street all;
    assert_int_equal(uv_sem_init(&all.stuck, 0), 0);
    assert_int_equal(uv_sem_init(&all.freed, 0), 0);
    const tac_server_config config = quiet_config();
    assert_ok(tac_server_create(&config, &all.server, NULL), NULL);
    tac_hooks hooks = tac_hooks_default();
    hooks.context = &all;
    hooks.after_step = block_in_the_first_step;
    tac_room_config room = tac_room_config_default();
    room.hooks = &hooks;
    room.last_tick = TICKS;
    add_rooms(all.server, room, STUCK_ROOMS);
    hooks.after_step = outrun_the_rest;
    assert_ok(tac_server_add_room(all.server, &room, NULL), NULL);
    assert_ok(tac_server_run(all.server, NULL), NULL);
    tac_server_destroy(all.server);
    assert_int_equal(uv_sem_trywait(&all.freed), UV_EAGAIN);
    uv_sem_destroy(&all.stuck);
    uv_sem_destroy(&all.freed);
}

static void count_warning(void *context, tac_log_level level, const char *line)
{
    *(int *)context += level == TAC_LOG_WARNING && strstr(line, "room room-0: not recovered: set aside");
}

static void the_rooms_of_a_folder_are_taken_up_around_a_damaged_one(void **state)
{
    (void)state;
    enum { ROOMS = 6 };
    char folder[PATH_SIZE], path[PATH_SIZE];
    make_folder(folder);
    tac_room_config room = tac_room_config_default();
    room.record_directory = folder;
    room.durable = true;
    room.last_tick = TICKS;
    tac_server_config config = quiet_config();
    tac_server *server = NULL;
    assert_ok(tac_server_create(&config, &server, NULL), NULL);
    add_rooms(server, room, 1);
    find_replays(folder, path);
    room.name = "last";
    assert_ok(tac_server_add_room(server, &room, NULL), NULL);
    for (int i = 1; i < ROOMS - 1; i++) {
        char name[32];
        snprintf(name, sizeof name, "sound-%d", i);
        room.name = name;
        assert_ok(tac_server_add_room(server, &room, NULL), NULL);
    }
    tac_server_destroy(server);
    FILE *damaged = fopen(path, "r+b");
    assert_int_equal(fseek(damaged, 30, SEEK_SET), 0);
    fputc('!', damaged);
    fclose(damaged);

    int warnings = 0;
    config.rooms = &room;
    config.log = count_warning;
    config.log_context = &warnings;
    assert_ok(tac_server_create(&config, &server, NULL), NULL);
    assert_ok(tac_server_run(server, NULL), NULL);
    tac_server_destroy(server);
    assert_int_equal(warnings, 1);
    assert_int_equal(remove(path), 0);
    for (int left = ROOMS - 1; left > 0; left--) {
        const tac_replay_report report = verify_recording(folder);
        assert_true(report.last_tick == TICKS && report.position.sealed);
        assert_int_equal(find_replays(folder, path), left);
        assert_int_equal(remove(path), 0);
    }
    remove_folder(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_that_are_stuck_hold_up_no_other),
        cmocka_unit_test(the_rooms_of_a_folder_are_taken_up_around_a_damaged_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
