/* kill -9 at random moments, under load. All that the clients were told is then held against the replays.
 * Usage: test_server_crashes [KILLS] */
#include "server/process.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tactus/internal/list.h>
#include <tactus/server.h>
#include <uv.h>

#include "cli/program.h"

enum {
    ROOMS = 3,
    PLAYERS_A_ROOM = 4,
    PLAYERS = ROOMS * PLAYERS_A_ROOM,
    MOST_UNANSWERED = 200,
    MOST_BALLS = 6
};

/* Below the ports that the system gives out, so that no other socket takes it between two servers. */
enum { FIRST_PORT = 12000, PORTS = 18000 };

#define FLAGS "--record . --no-websocket --keyframe-seconds 1 --rotate-seconds 3"

static const char *const room_names[ROOMS] = {"default", "second", "third"};
static int kills = 8;

typedef struct fate {
    uint64_t tick; /* 0 until it is answered */
    tac_status status;
    uint32_t recorded;
} fate;

typedef struct player {
    tac_client *client;
    TAC_LIST(fate) fates;         /* by sequence number, less one */
    TAC_LIST(uint64_t) checksums; /* by tick; 0 where it saw none */
    uint64_t unanswered, resumes, gaps, next_act;
    tac_id balls[MOST_BALLS];
    bool is_playing; /* it has had a tick of this server */
} player;

typedef struct match {
    served *s;
    player players[PLAYERS];
    uint64_t random;
    bool is_ending;
} match;

static uint32_t random_below(match *m, uint32_t bound)
{
    m->random = m->random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(m->random >> 33) % bound;
}

static uint64_t now_in_ms(void)
{
    return uv_hrtime() / 1000000;
}

/* A third of the commands ask for a later tick, and so are overtaken. Some are for balls that are not there.
 */
static void act(match *m, player *p)
{
    const tac_session *session = tac_client_session(p->client);
    tac_id *ball = &p->balls[random_below(m, MOST_BALLS)];
    tac_shape shape = tac_shape_default(TAC_SPHERE);
    shape.radius = TAC_WHOLE(1) / 2;
    tac_command command = tac_command_default(*ball == TAC_NO_ID        ? TAC_SPAWN
                                              : random_below(m, 8) == 0 ? TAC_DESPAWN
                                                                        : TAC_APPLY_IMPULSE);
    tac_timing timing = tac_timing_default();
    if (command.op == TAC_SPAWN) {
        command.spawn.position =
            (tac_vec3){TAC_WHOLE(random_below(m, 10)), TAC_WHOLE(4), TAC_WHOLE(random_below(m, 10))};
        command.spawn.shapes = &shape;
        command.spawn.shape_count = 1;
        *ball = tac_client_next_id(p->client);
    } else {
        command.body.id = *ball;
        timing.tick = random_below(m, 3) == 0 ? tac_session_tick(session) + random_below(m, 40) : 0;
    }
    if (command.op == TAC_APPLY_IMPULSE)
        command.apply_impulse.impulse = (tac_vec3){0, TAC_WHOLE(100), 0};
    if (command.op == TAC_DESPAWN)
        *ball = TAC_NO_ID;
    tac_error error;
    assert_ok(tac_client_send(p->client, &command, &timing, NULL, &error), &error);
    assert_true(TAC_LIST_ADD(p->fates, (fate){0}));
    p->unanswered++;
}

static void note_tick(player *p, const tac_notice *notice)
{
    while (p->checksums.count <= notice->tick)
        assert_true(TAC_LIST_ADD(p->checksums, 0));
    uint64_t *known = &p->checksums.items[notice->tick];
    assert_true(*known == 0 || *known == notice->checksum);
    *known = notice->checksum;
}

static void hear(player *p, const tac_notice *notice)
{
    if (notice->type == TAC_NOTICE_CLOSED || notice->type == TAC_NOTICE_DESYNC)
        fail_msg("a client failed: %s", notice->error.message);
    if (notice->type == TAC_NOTICE_TICK)
        note_tick(p, notice);
    p->resumes += notice->type == TAC_NOTICE_RESUMED;
    p->is_playing |= notice->type == TAC_NOTICE_RESUMED;
    if (notice->type == TAC_NOTICE_MISSED) {
        assert_in_range(notice->first_tick, 1, notice->tick);
        assert_int_equal(notice->first_tick, p->checksums.count);
        p->gaps++;
    }
    if (notice->type != TAC_NOTICE_ANSWER)
        return;
    assert_in_range(notice->sequence, 1, p->fates.count);
    fate *answered = &p->fates.items[notice->sequence - 1];
    assert_int_equal(answered->tick, 0);
    *answered = (fate){.tick = notice->tick, .status = notice->error.status};
    p->unanswered--;
}

static void play_a_moment(match *m)
{
    for (player *p = m->players; p < m->players + PLAYERS; p++) {
        for (tac_notice notice = tac_notice_default(); tac_client_poll(p->client, 0, &notice);)
            hear(p, &notice);
        if (m->is_ending || p->unanswered >= MOST_UNANSWERED || now_in_ms() < p->next_act)
            continue;
        act(m, p);
        p->next_act = now_in_ms() + random_below(m, 30);
    }
    usleep(2000);
}

static void play_until_all_are_back(match *m)
{
    const uint64_t deadline = now_in_ms() + PATIENCE;
    for (const player *p = m->players; p < m->players + PLAYERS; p++)
        while (!p->is_playing || (m->is_ending && p->unanswered > 0)) {
            assert_true(now_in_ms() < deadline);
            play_a_moment(m);
        }
}

static void leave_rooms_in_the_folder(void)
{
    tac_scene scene = parse_scene("{'commands': [" GROUND "]}");
    tac_server_config config = tac_server_config_default();
    config.port = 0;
    config.websocket = false;
    tac_server *server = NULL;
    assert_ok(tac_server_create(&config, &server, NULL), NULL);
    tac_room_config room = tac_room_config_default();
    room.scene = &scene;
    room.record_directory = ".";
    room.durable = true;
    for (int i = 1; i < ROOMS; i++) {
        room.name = room_names[i];
        assert_ok(tac_server_add_room(server, &room, NULL), NULL);
    }
    tac_server_destroy(server);
    tac_scene_free(&scene);
}

/* Each room has both modes on both transports. A room that is still opening turns a first join away. */
static void join_all(match *m)
{
    for (int i = 0; i < PLAYERS; i++) {
        player *p = &m->players[i];
        tac_join join = tac_join_default();
        join.room = room_names[i / PLAYERS_A_ROOM];
        join.mode = i % 2 == 0 ? TAC_MODE_LOCKSTEP : TAC_MODE_SNAPSHOTS;
        char url[64];
        snprintf(url, sizeof url, "%s://127.0.0.1:%u", i % PLAYERS_A_ROOM < 2 ? "tcp" : "udp", m->s->port);
        const uint64_t deadline = now_in_ms() + PATIENCE;
        while (tac_client_connect(url, &join, &p->client, NULL) != TAC_OK) {
            assert_true(now_in_ms() < deadline);
            usleep(20000);
        }
        for (int ticks = 0; ticks < 2; ticks++)
            await_notice(p->client, TAC_NOTICE_TICK);
    }
}

/* Half of the kills fall in full play, and the rest among recoveries and resumes. */
static void kill_again_and_again(match *m)
{
    for (int i = 0; i < kills; i++) {
        if (i % 2 == 1)
            play_until_all_are_back(m);
        for (uint64_t end = now_in_ms() + random_below(m, 1U << random_below(m, 11)); now_in_ms() < end;)
            play_a_moment(m);
        assert_int_equal(kill(m->s->child, SIGKILL), 0);
        assert_int_equal(waitpid(m->s->child, NULL, 0), m->s->child);
        for (int moments = 0; moments < 20; moments++)
            play_a_moment(m);
        for (player *p = m->players; p < m->players + PLAYERS; p++)
            p->is_playing = false;
        serve(m->s, FLAGS);
    }
}

static void check_tick(player *p, const tac_replay_item *item)
{
    if (item->tick < p->checksums.count && p->checksums.items[item->tick] != 0) {
        assert_int_equal(p->checksums.items[item->tick], item->checksum);
        p->checksums.items[item->tick] = 0;
    }
    for (const tac_replay_entry *entry = item->entries; entry < item->entries + item->entry_count; entry++) {
        if (entry->sender != tac_session_issuer(tac_client_session(p->client)) || entry->sequence == 0)
            continue;
        assert_in_range(entry->sequence, 1, p->fates.count);
        fate *told = &p->fates.items[entry->sequence - 1];
        assert_true(told->tick == item->tick && told->status == entry->status);
        told->recorded++;
    }
}

static void check_replay(match *m, const char *name)
{
    tac_arena arena = {0};
    memory_file file;
    file.bytes = (const uint8_t *)read_file(&arena, name, &file.left);
    memory_file again = file;
    tac_replay_source source = memory_source(&file);
    tac_replay_report report = tac_replay_report_default();
    if (tac_replay_verify(&source, NULL, &report) != TAC_VERDICT_VERIFIED || !report.position.sealed)
        fail_msg("%s does not verify, or is not sealed: %s", name, report.cause.message);

    source = memory_source(&again);
    tac_replay_reader *reader = NULL;
    tac_replay_header header;
    assert_ok(tac_replay_reader_create(&source, &reader, NULL), NULL);
    assert_ok(tac_replay_read_header(reader, &header, NULL), NULL);
    for (tac_replay_item item; tac_replay_read(reader, &item, NULL) == TAC_OK && item.kind != TAC_ITEM_END;)
        for (int i = 0; i < PLAYERS && item.kind == TAC_ITEM_TICK; i++)
            if (strcmp(header.room, room_names[i / PLAYERS_A_ROOM]) == 0)
                check_tick(&m->players[i], &item);
    tac_replay_reader_destroy(reader);
    tac_arena_free(&arena);
}

static void check_replays(match *m)
{
    size_t replays = 0, commands = 0, resumes = 0, gaps[2] = {0, 0};
    DIR *listing = opendir(".");
    assert_non_null(listing);
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (strstr(entry->d_name, ".replay")) {
            check_replay(m, entry->d_name);
            replays++;
        }
    closedir(listing);
    for (const player *p = m->players; p < m->players + PLAYERS; p++) {
        for (size_t i = 0; i < p->fates.count; i++)
            assert_int_equal(p->fates.items[i].recorded, 1);
        for (size_t tick = 0; tick < p->checksums.count; tick++)
            assert_int_equal(p->checksums.items[tick], 0);
        assert_true(p->resumes >= (uint64_t)kills / 2 && p->fates.count > 0);
        commands += p->fates.count;
        gaps[tac_session_mode(tac_client_session(p->client)) == TAC_MODE_LOCKSTEP] += p->gaps;
        resumes += p->resumes;
    }
    /* A room ticks on while its clients redial, and in either mode they must be told so. */
    assert_true(gaps[0] > 0 && gaps[1] > 0);
    print_message("%d kills, %zu resumes, %zu commands, %zu replays\n", kills, resumes, commands, replays);
}

static void nothing_announced_is_lost_and_nothing_runs_twice(void **state)
{
    match m = {.s = *state, .random = 1};
    m.s->keeps_port = true;
    m.s->port = (uint16_t)(FIRST_PORT + getpid() % PORTS);
    leave_rooms_in_the_folder();
    serve(m.s, FLAGS);
    join_all(&m);
    for (player *p = m.players; p < m.players + PLAYERS; p++)
        p->is_playing = true;
    kill_again_and_again(&m);
    m.is_ending = true;
    play_until_all_are_back(&m);
    assert_int_equal(kill(m.s->child, SIGTERM), 0);
    await_exit(m.s, 0);
    check_replays(&m);
    for (player *p = m.players; p < m.players + PLAYERS; p++) {
        tac_client_close(p->client);
        free(p->fates.items);
        free(p->checksums.items);
    }
}

int main(int count, char **words)
{
    if (count > 1)
        kills = (int)strtol(words[1], NULL, 10);
    const struct CMUnitTest tests[] = {SERVER_TEST(nothing_announced_is_lost_and_nothing_runs_twice)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
