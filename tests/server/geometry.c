/* Commands that hold geometry: when they are built, who may send them, and what clients hear of them. */
#include "server/process.h"
#include "server/rig.h"

#include <signal.h>

#define WEDGE "{'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}"
#define FLAT "{'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]}"
#define SHEET "{'type': 'mesh', 'vertices': [[0, 0, 0], [0, 0, 1], [1, 0, 0]], 'triangles': [[0, 1, 2]]}"
#define SPAWN(name, shape) "{'op': 'spawn', 'name': '" name "', 'gravity_scale': 0, 'shapes': [" shape "]}"
#define PUSH(name) "{'op': 'apply_impulse', 'body': '" name "', 'impulse': [1, 0, 0]}"
#define NOTHING "{'op': 'batch', 'commands': []}"

static void finish_build(rig *r)
{
    tac_room_build(r->room);
    tac_room_end_build(r->room);
}

static void build_one(rig *r)
{
    assert_true(tac_room_begin_build(r->room));
    finish_build(r);
}

static void ticks_and_other_clients_go_on_while_the_sender_waits_in_order(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *sender = join(r, "");
    caller *other = join(r, "");
    command(sender, SPAWN("wedge", WEDGE));
    command(sender, PUSH("wedge"));
    command(other, NOTHING);
    assert_true(tac_room_begin_build(r->room));
    run_ticks(r, 5);
    assert_int_equal(expect_applied(other).tick, 1);
    assert_false(has_body(r, "wedge"));

    finish_build(r);
    run_ticks(r, 1);
    for (uint64_t sequence = 1; sequence <= 2; sequence++) {
        tac_message answer = expect_applied(sender);
        assert_true(answer.sequence == sequence && answer.tick == 6);
    }
}

static void clients_take_turns_to_be_built_for(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *eager = join(r, "");
    caller *modest = join(r, "");
    command(eager, SPAWN("first", WEDGE));
    command(eager, SPAWN("second", WEDGE));
    command(modest, SPAWN("only", WEDGE));
    build_one(r);
    build_one(r);
    run_ticks(r, 1);
    assert_true(has_body(r, "first") && has_body(r, "only") && !has_body(r, "second"));
}

static void geometry_that_cannot_be_built_is_refused_and_frees_the_queue(void **state)
{
    rig *r = *state;
    start_recording(r, "{'world': {'max_hull_points': 4}}");
    caller *c = join(r, "");
    command(c, "{'op': 'batch', 'commands': [" SPAWN("sound", WEDGE) ", " SPAWN("flat", FLAT) "]}");
    command(c, SPAWN("large",
                     "{'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]}"));
    command(c, NOTHING);
    build_one(r);
    build_one(r);
    run_ticks(r, 1);
    expect_refusal(c, TAC_ERROR_INVALID, "commands[1].shapes[0].points");
    expect_refusal(c, TAC_ERROR_LIMIT, "shapes[0].points");
    expect_applied(c);
    assert_false(has_body(r, "sound"));
    stop(r);
    assert_true(verify_recording(r->folder).position.sealed);
}

static void a_backends_build_outlasts_it_and_a_players_leaves_nothing(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *backend = join(r, AS_BACKEND);
    caller *player = join(r, "");
    command(backend, SPAWN("kept", WEDGE));
    command(player, SPAWN("lost", WEDGE));
    command(player, SPAWN("never built", WEDGE));
    hang_up(backend);
    hang_up(player);
    run_ticks(r, 2);
    build_one(r);
    build_one(r);
    assert_false(tac_room_begin_build(r->room));
    run_ticks(r, 1);
    assert_true(has_body(r, "kept"));
    assert_int_equal(tac_world_body_count(world_of(r)), 1);
}

static void a_room_that_closes_during_a_build_answers_what_it_held(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    command(c, SPAWN("wedge", WEDGE));
    command(c, NOTHING);
    assert_true(tac_room_begin_build(r->room));
    stop(r);
    finish_build(r);
    expect_refusal(c, TAC_ERROR_EXPIRED, "");
    expect_refusal(c, TAC_ERROR_EXPIRED, "");
}

static caller *try_granted_commands(rig *r, uint32_t grants)
{
    r->config.key = "k";
    r->config.grants = grants | TAC_GRANT_SCENERY;
    start(r, NULL);
    caller *c = join(r, ", 'key': 'k'");
    command(c, "{'op': 'spawn', 'type': 'static', 'shapes': [" SHEET "]}");
    command(c, "{'op': 'define_material', 'name': 'ice'}");
    command(c, "{'op': 'define_geometry', 'name': 'sheet', 'shape': " SHEET "}");
    return c;
}

static void with_a_key_meshes_and_definitions_are_refused_unbuilt_but_hulls_are_not(void **state)
{
    rig *r = *state;
    caller *c = try_granted_commands(r, 0);
    assert_false(tac_room_begin_build(r->room));
    command(c, SPAWN("wedge", WEDGE));
    build_one(r);
    run_ticks(r, 1);
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "shapes[0].type");
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "op");
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "shape.type");
    expect_applied(c);
}

static void their_grants_allow_meshes_and_definitions(void **state)
{
    rig *r = *state;
    caller *c = try_granted_commands(r, TAC_GRANT_MESHES | TAC_GRANT_DEFINITIONS);
    build_one(r);
    build_one(r);
    run_ticks(r, 1);
    for (int i = 0; i < 3; i++)
        expect_applied(c);
}

static void geometry_is_sent_once_while_it_is_in_use_even_to_a_client_that_never_acknowledges(void **state)
{
    rig *r = *state;
    start(r, "{'commands': [" SPAWN("a", WEDGE) ", " SPAWN(
                 "b", WEDGE) ", {'op': 'define_geometry', 'name': 'w', 'shape': " WEDGE "}]}");
    caller *c = join(r, AS_BACKEND);
    run_ticks(r, 3);
    command(c, "{'op': 'despawn', 'body': 'a'}");
    command(c, "{'op': 'despawn', 'body': 'b'}");
    command(c, SPAWN("c", "{'type': 'geometry', 'geometry': 'w'}"));
    run_ticks(r, 3);
    tac_message first = expect(c, TAC_MESSAGE_GEOMETRY);
    assert_int_equal(tac_node_find(tac_message_find(&first, TAC_KEY_SHAPE), "points")->count, 4);
    tac_message snapshot = expect(c, TAC_MESSAGE_SNAPSHOT);
    const tac_node *shapes = tac_node_find(tac_message_find(&snapshot, TAC_KEY_BODIES)->items, "shapes");
    assert_string_equal(tac_node_find(shapes->items, "geometry")->text, first.name);
    assert_int_equal(count_heard(c, TAC_MESSAGE_GEOMETRY), 0);

    command(c, "{'op': 'despawn', 'body': 'c'}");
    run_ticks(r, 1);
    command(c, SPAWN("d", "{'type': 'geometry', 'geometry': 'w'}"));
    run_ticks(r, 3);
    assert_int_equal(count_heard(c, TAC_MESSAGE_GEOMETRY), 1);
}

enum { SIDE = 200 };

/* A wavy sheet of 79,202 triangles. */
static tac_shape large_mesh(tac_arena *arena)
{
    tac_vec3 *vertices = tac_arena_take(arena, SIDE, SIDE * sizeof *vertices);
    uint32_t(*cells)[6] = tac_arena_take(arena, SIDE, SIDE * sizeof *cells);
    uint32_t cell_count = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        vertices[i] = (tac_vec3){TAC_WHOLE(i % SIDE), TAC_WHOLE(i % 7) / 8, TAC_WHOLE(i / SIDE)};
        const uint32_t corners[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        if (i % SIDE < SIDE - 1 && i / SIDE < SIDE - 1)
            memcpy(cells[cell_count++], corners, sizeof corners);
    }
    tac_shape mesh = tac_shape_default(TAC_MESH);
    mesh.points = vertices;
    mesh.point_count = SIDE * SIDE;
    mesh.triangles = cells[0];
    mesh.triangle_count = 2 * cell_count;
    return mesh;
}

static void expect_to_see(tac_client *client, const char *name, const tac_shape *mesh)
{
    tac_body_info info = tac_body_info_default();
    while (!tac_session_find_body(tac_client_session(client), (tac_ref){TAC_NO_ID, name}, &info))
        await_notice(client, TAC_NOTICE_TICK);
    tac_shape seen = tac_shape_default(TAC_SPHERE);
    assert_true(tac_session_shape_at(tac_client_session(client), info.id, 0, &seen));
    assert_true(seen.type == TAC_MESH && seen.point_count == mesh->point_count &&
                seen.triangle_count == mesh->triangle_count);
    assert_memory_equal(seen.points, mesh->points, mesh->point_count * sizeof(tac_vec3));
    assert_memory_equal(seen.triangles, mesh->triangles, 3 * sizeof(uint32_t) * mesh->triangle_count);
}

static void a_real_server_builds_a_mesh_for_early_and_late_clients_of_both_modes_and_the_replay(void **state)
{
    served *s = *state;
    serve(s, "--record . --silence-timeout 600000 --max-send-delay 600000 --max-player-frame 16MiB "
             "--command-burst 100000 --max-send-queue 1MiB");
    tac_client *sender = connect_client(s, TAC_MODE_SNAPSHOTS);
    await_notice(connect_client(s, TAC_MODE_LOCKSTEP), TAC_NOTICE_TICK);
    tac_shape mesh = large_mesh(&s->arena);
    tac_command define = tac_command_default(TAC_DEFINE_GEOMETRY);
    define.define_geometry = (tac_define_geometry){"land", &mesh};
    assert_int_equal(tac_client_send(sender, &define, NULL, NULL, NULL), TAC_OK);
    send_json(s, sender,
              "{'op': 'spawn', 'name': 'hills', 'type': 'static', 'shapes': [{'type': 'geometry', "
              "'geometry': 'land'}]}");
    assert_int_equal(await_notice(sender, TAC_NOTICE_ANSWER).error.status, TAC_OK);
    assert_int_equal(await_notice(sender, TAC_NOTICE_ANSWER).error.status, TAC_OK);

    connect_client(s, TAC_MODE_SNAPSHOTS);
    connect_client(s, TAC_MODE_LOCKSTEP);
    for (size_t i = 0; i < s->client_count; i++)
        expect_to_see(s->clients[i], "hills", &mesh);
    kill(s->child, SIGTERM);
    for (size_t i = 0; i < s->client_count; i++)
        assert_int_equal(await_notice(s->clients[i], TAC_NOTICE_CLOSED).reason, TAC_REASON_STOPPING);
    await_exit(s, 0);
    assert_true(verify_recording(s->folder).position.sealed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(ticks_and_other_clients_go_on_while_the_sender_waits_in_order),
        RIG_TEST(clients_take_turns_to_be_built_for),
        RIG_TEST(geometry_that_cannot_be_built_is_refused_and_frees_the_queue),
        RIG_TEST(a_backends_build_outlasts_it_and_a_players_leaves_nothing),
        RIG_TEST(a_room_that_closes_during_a_build_answers_what_it_held),
        RIG_TEST(with_a_key_meshes_and_definitions_are_refused_unbuilt_but_hulls_are_not),
        RIG_TEST(their_grants_allow_meshes_and_definitions),
        RIG_TEST(geometry_is_sent_once_while_it_is_in_use_even_to_a_client_that_never_acknowledges),
        SERVER_TEST(a_real_server_builds_a_mesh_for_early_and_late_clients_of_both_modes_and_the_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
