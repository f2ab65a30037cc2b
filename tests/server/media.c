/* A room that holds every type of medium: what its clients are shown of them, and may do to them. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"
#include "server/process.h"
#include "server/rig.h"
#include "snapshot/media/album.h"

enum { TYPES = 7, MOST_ITEMS = 4096 };

#define WITH_MEDIA ", 'media_rate': 20"

static void assert_near(tac_fixed a, tac_fixed b, tac_fixed tolerance)
{
    assert_true(llabs(a - b) <= tolerance);
}

/* Each is within half of the step that docs/snapshot-media.md promises. */
static void assert_same_medium(const tac_session *exact, const tac_session *rounded, tac_id id)
{
    static tac_vec3 points[2][MOST_ITEMS];
    static uint32_t faces[2][3 * MOST_ITEMS];
    static tac_fixed cells[2][MOST_ITEMS];
    tac_medium_info info[2] = {tac_medium_info_default(), tac_medium_info_default()};
    uint32_t counts[2][3];
    for (int i = 0; i < 2; i++) {
        const tac_session *session = i == 0 ? exact : rounded;
        assert_true(tac_session_find_medium(session, (tac_ref){.id = id}, &info[i]));
        counts[i][0] = tac_session_medium_points(session, id, 0, MOST_ITEMS, points[i]);
        counts[i][1] = tac_session_medium_faces(session, id, 0, MOST_ITEMS, faces[i]);
        counts[i][2] = tac_session_medium_cells(session, id, 0, MOST_ITEMS, cells[i]);
    }
    assert_string_equal(info[0].name, info[1].name);
    assert_true(info[0].type == info[1].type && info[0].points_gone == info[1].points_gone);
    assert_memory_equal(counts[0], counts[1], sizeof counts[0]);
    assert_true(counts[0][0] + counts[0][2] > 0);
    assert_memory_equal(faces[0], faces[1], (size_t)counts[0][1] * info[0].corners * sizeof(uint32_t));
    assert_near(info[0].low.x, info[1].low.x, TAC_ONE >> 12);
    assert_near(info[0].spacing, info[1].spacing, TAC_ONE >> 21);
    tac_fixed tolerance = info[0].corners > 0 ? TAC_ONE >> 11 : info[0].radius / 8;
    for (uint32_t i = 0; i < counts[0][0]; i++) {
        assert_int_equal(points[0][i].x == TAC_ABSENT, points[1][i].x == TAC_ABSENT);
        if (points[0][i].x == TAC_ABSENT)
            continue;
        assert_near(points[0][i].x, points[1][i].x, tolerance);
        assert_near(points[0][i].y, points[1][i].y, tolerance);
        assert_near(points[0][i].z, points[1][i].z, tolerance);
    }
    for (uint32_t i = 0; i < counts[0][2]; i++)
        assert_near(cells[0][i], cells[1][i],
                    (info[0].type == TAC_MEDIUM_SMOKE ? TAC_ONE : info[0].spacing) / 256);
}

/* Waits for a likeness that is newer than the lockstep client's world, and then brings that up to it. */
static void compare_next(served *s, tac_client *lockstep, tac_client *watcher, tac_id id)
{
    const tac_session *exact = tac_client_session(lockstep), *rounded = tac_client_session(watcher);
    char push[128];
    snprintf(push, sizeof push, "{'op': 'push_medium', 'medium': %u, 'velocity': [0, 1, 0]}", (unsigned)id);
    send_json(s, watcher, push);
    assert_int_equal(await_notice(watcher, TAC_NOTICE_ANSWER).error.status, TAC_OK);
    while (tac_session_medium_tick(rounded, id) <= tac_session_tick(exact))
        await_notice(watcher, TAC_NOTICE_TICK);
    while (tac_session_tick(exact) < tac_session_medium_tick(rounded, id))
        await_notice(lockstep, TAC_NOTICE_TICK);
    assert_same_medium(exact, rounded, id);
}

static void late_joiners_of_both_modes_agree_with_the_server_and_the_replay_verifies(void **state)
{
    served *s = *state;
    serve(s, MEDIA_SCENE " --record . --silence-timeout 600000 --max-send-delay 600000");
    tac_client *first = connect_client(s, TAC_MODE_LOCKSTEP);
    while (tac_session_tick(tac_client_session(first)) < 40)
        await_notice(first, TAC_NOTICE_TICK);
    tac_client *late = connect_client(s, TAC_MODE_LOCKSTEP);
    await_notice(late, TAC_NOTICE_TICK);
    tac_client *watchers[2] = {connect_client(s, TAC_MODE_SNAPSHOTS)};
    memcpy(s->url, "udp", strlen("udp"));
    watchers[1] = connect_client(s, TAC_MODE_SNAPSHOTS);
    tac_impairment_config lossy = tac_impairment_config_default();
    lossy.loss = 10 * TAC_PERCENT;
    assert_int_equal(tac_client_impair(watchers[1], &lossy, 1, NULL), TAC_OK);

    tac_medium_info medium = tac_medium_info_default();
    for (uint32_t i = 0; i < 2 * TYPES; i++) {
        assert_true(tac_session_medium_at(tac_client_session(late), i % TYPES, &medium));
        assert_int_equal(medium.type, 1 + i % TYPES);
        compare_next(s, late, watchers[i / TYPES], medium.id);
    }
    kill(s->child, SIGTERM);
    await_notice(first, TAC_NOTICE_CLOSED);
    await_notice(late, TAC_NOTICE_CLOSED);
    await_exit(s, 0);
    tac_replay_report report = verify_recording(s->folder);
    assert_int_equal(report.applied, 2 * TYPES);
    assert_int_equal(tac_world_checksum(tac_session_world(tac_client_session(late))), report.checksum);
}

typedef struct onlooker {
    caller *caller;
    tac_album album;
    size_t bytes, media_bytes, snapshots;
    bool is_mute; /* it sends no echo */
} onlooker;

static onlooker look_on(rig *r, const char *fields)
{
    if (!r->room)
        start(r, read_file(&r->arena, MEDIA_SCENE, NULL));
    return (onlooker){.caller = join(r, fields), .album.most_words = 1 << 20};
}

static void catch_up(onlooker *o)
{
    transcript *heard = &o->caller->heard;
    size_t start = heard->read;
    tac_message message;
    for (; hears(o->caller, TAC_MESSAGE_SNAPSHOT, &message); o->snapshots++)
        say(o->caller, "{'type': 'ack', 'tick': %u}", (unsigned)message.tick);
    o->bytes += heard->read - start;
    for (heard->read = start; find_message(heard, TAC_MESSAGE_MEDIA, &message);) {
        tac_error error;
        assert_ok(tac_album_take(&o->album, message.payload, &error), &error);
        o->media_bytes += message.size;
        if (message.echo > 0 && !o->is_mute)
            say(o->caller, "{'type': 'media', 'echo': %u}", (unsigned)message.echo);
    }
}

static void watch(rig *r, onlooker *onlookers, size_t count, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(r, 1);
        for (size_t i = 0; i < count; i++)
            catch_up(&onlookers[i]);
    }
}

static bool sees(const onlooker *o, const char *name)
{
    return tac_album_find(&o->album, (tac_ref){.name = name}) != NULL;
}

static void media_keep_to_each_clients_rate_and_budget_and_cost_it_no_snapshot(void **state)
{
    rig *r = *state;
    enum { NONE, USUAL, SLOW, THRIFTY, MUTE, COUNT };
    onlooker o[COUNT] = {look_on(r, ""), look_on(r, WITH_MEDIA), look_on(r, ", 'media_rate': 2"),
                         look_on(r, WITH_MEDIA ", 'budget': 8000"), look_on(r, WITH_MEDIA)};
    o[MUTE].is_mute = true;
    watch(r, o, COUNT, 120);
    assert_int_equal(o[NONE].media_bytes, 0);
    assert_in_range(o[SLOW].media_bytes, 1, o[USUAL].media_bytes / 3);
    assert_in_range(o[MUTE].media_bytes, 1, o[USUAL].media_bytes / 6);
    assert_in_range(o[THRIFTY].bytes, 2 * 8000 * 9 / 10, 2 * 8000 * 21 / 20);
    assert_true(o[USUAL].bytes > 2 * o[THRIFTY].bytes);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(o[i].snapshots, 120);
        assert_int_equal(o[i].album.pages.count, i == NONE ? 0 : TYPES);
        tac_album_clear(&o[i].album);
    }
}

static void clients_with_the_same_past_share_their_records(void **state)
{
    rig *r = *state;
    onlooker o[] = {look_on(r, WITH_MEDIA), look_on(r, WITH_MEDIA), look_on(r, WITH_MEDIA)};
    watch(r, o, COUNT_OF(o), 29);
    tac_room_begin_turn(r->room);
    tac_room_work(r->room);
    tac_hub_end_turn(&r->hub, r->room, r->hub.context.now);
    assert_int_equal(r->room->darkroom.prints.count, TYPES);
    assert_int_equal(r->room->darkroom.prints.items[0].packet->references, 1 + COUNT_OF(o));
    for (size_t i = 0; i < COUNT_OF(o); i++)
        tac_album_clear(&o[i].album);
}

static void a_medium_is_removed_when_it_goes_or_leaves_the_view(void **state)
{
    rig *r = *state;
    onlooker o[] = {look_on(r, WITH_MEDIA AS_BACKEND), look_on(r, WITH_MEDIA)};
    tac_grants grants = tac_grants_of(0);
    grants.view_region = (tac_grant_region){true, {TAC_WHOLE(7), 0, 0}, {TAC_WHOLE(9), TAC_ONE, TAC_ONE}};
    o[1].caller->peer->member->watch.viewer->sight = tac_sight_of(&grants);
    watch(r, o, 2, 12);
    assert_int_equal(o[0].album.pages.count, TYPES);
    assert_true(o[1].album.pages.count == 1 && sees(&o[1], "pond"));

    command(o[0].caller, "{'op': 'despawn_medium', 'medium': 'pond'}");
    say(o[0].caller, "{'type': 'interest', 'centre': [6, 0, 0], 'radius': 2}");
    watch(r, o, 2, 6);
    assert_true(o[0].album.pages.count == 1 && sees(&o[0], "tank") && o[1].album.pages.count == 0);
    say(o[0].caller, "{'type': 'interest'}");
    watch(r, o, 2, 12);
    assert_int_equal(o[0].album.pages.count, TYPES - 1);
    tac_album_clear(&o[0].album);
    tac_album_clear(&o[1].album);
}

static caller *join_with(rig *r, tac_grants grants)
{
    caller *player = look_on(r, "").caller;
    player->peer->member->grants = grants;
    return player;
}

/* `field` is where it is forbidden, or NULL if it is applied. */
static void attempt(rig *r, caller *player, const char *json, const char *field)
{
    command(player, "%s", json);
    run_ticks(r, 1);
    if (field)
        expect_refusal(player, TAC_ERROR_FORBIDDEN, field);
    else
        expect_applied(player);
}

#define SPAWN_ROPE "{'op': 'spawn_rope', 'position': [0, 9, 0], 'length': 1}"
#define PUSH "{'op': 'push_medium', 'medium': 'flag', 'velocity': [0, 3, 0]}"
#define HOLD "{'op': 'pin', 'medium': 'jelly', 'nearest_to': [0, 0, 0], 'position': [0.5, 2, 0], 'key': '2/0'"

static void the_grant_lets_a_player_spawn_media_and_handle_those_of_others(void **state)
{
    rig *r = *state;
    caller *player = join_with(r, tac_grants_of(TAC_GRANT_MEDIA));
    caller *other = join_with(r, tac_grants_of(TAC_GRANT_ALL & ~TAC_GRANT_MEDIA));
    attempt(r, other, SPAWN_ROPE, "op");
    attempt(r, other, PUSH, "medium");
    attempt(r, player, SPAWN_ROPE, NULL);
    attempt(r, player, PUSH, NULL);
    attempt(r, player, HOLD "}", NULL);
    attempt(r, player, HOLD ", 'body': 'ground'}", "body");
    attempt(r, player, "{'op': 'pin', 'medium': 'flag', 'nearest_to': [0, 0, 0], 'key': '3/0'}", "key");
    attempt(r, player, "{'op': 'unpin', 'medium': 'flag'}", "key");
    attempt(r, player, "{'op': 'unpin', 'medium': 'flag', 'key': '2/0', 'point': 0}", "point");
    attempt(r, player, "{'op': 'set_emitter', 'medium': 'sparks', 'burst': 9}", "medium");
    command(player, "{'op': 'despawn_medium', 'medium': 'flag'}");
    run_ticks(r, 1);
    assert_string_equal(expect_refusal(player, TAC_ERROR_FORBIDDEN, "medium").text,
                        "medium \"flag\" is not yours");

    attempt(r, player, "{'op': 'pin', 'medium': 'rope', 'nearest_to': [-4, 2.5, 0], 'key': '2/1'}", NULL);
    assert_int_equal(tac_world_medium_count(world_of(r)), TYPES + 1);
    hang_up(player);
    run_ticks(r, 1);
    assert_int_equal(tac_world_medium_count(world_of(r)), TYPES);
    caller *backend = join(r, AS_BACKEND);
    command(backend, "{'op': 'unpin', 'medium': 'jelly', 'key': '2/0'}");
    run_ticks(r, 1);
    expect_refusal(backend, TAC_ERROR_NOT_FOUND, "key");
    attempt(r, backend, "{'op': 'unpin', 'medium': 'rope', 'point': 0}", NULL);
}

static void a_tokens_bounds_and_quota_reach_media(void **state)
{
    rig *r = *state;
    tac_grants grants = tac_grants_of(TAC_GRANT_MEDIA);
    grants.max_speed = TAC_WHOLE(3);
    grants.max_bodies = 65;
    grants.spawn_region = (tac_grant_region){true, {0, 0, 0}, {TAC_ONE, TAC_WHOLE(9), TAC_ONE}};
    caller *player = join_with(r, grants);
    attempt(r, player, PUSH, NULL);
    attempt(r, player,
            "{'op': 'push_medium', 'medium': 'flag', 'position': [0, 0, 0], 'radius': 1, 'velocity': [0, 2, "
            "0], 'outward_speed': -2}",
            "outward_speed");
    attempt(r, player, "{'op': 'spawn_particles', 'name': 'own'}", NULL);
    attempt(r, player, "{'op': 'set_emitter', 'medium': 'own', 'burst': 1}", NULL);
    attempt(r, player, "{'op': 'set_emitter', 'medium': 'own', 'position': [5, 0, 0]}", "position");
    attempt(r, player, SPAWN_ROPE, NULL);
    command(player, SPAWN_ROPE);
    run_ticks(r, 1);
    assert_mentions(expect_refusal(player, TAC_ERROR_LIMIT, "").text, "may have 2 media");

    player->peer->member->grants.max_mass = TAC_WHOLE(5);
    attempt(r, player, SPAWN_ROPE, "op");
    attempt(r, player, HOLD "}", NULL);
    player->peer->member->grants.max_force = TAC_WHOLE(5);
    attempt(r, player, HOLD "}", "op");
    attempt(r, player, PUSH, "op");
}

static void a_run_lists_its_media(void **state)
{
    served *s = *state;
    const char *json = expect_exit(&s->arena, 0, "run " MEDIA_SCENE " --ticks 1 --json").out;
    assert_mentions(json, requote(&s->arena, "'name': 'rope', 'type': 'rope', 'low': ["));
    assert_mentions(json, requote(&s->arena, "'points': 0, 'faces': 0, 'cells': 288}"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(late_joiners_of_both_modes_agree_with_the_server_and_the_replay_verifies),
        RIG_TEST(media_keep_to_each_clients_rate_and_budget_and_cost_it_no_snapshot),
        RIG_TEST(clients_with_the_same_past_share_their_records),
        RIG_TEST(a_medium_is_removed_when_it_goes_or_leaves_the_view),
        RIG_TEST(the_grant_lets_a_player_spawn_media_and_handle_those_of_others),
        RIG_TEST(a_tokens_bounds_and_quota_reach_media),
        SERVER_TEST(a_run_lists_its_media)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
