#include "server/talk.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "snapshot/replica.h"

enum { HISTORY = 20 };

typedef struct source {
    tac_world *world;
    tac_view *view;
    tac_arena arena;
    uint64_t random;
} source;

static const tac_precision precision = {TAC_POSITION_BITS, TAC_ROTATION_BITS};

static int make_source(void **state)
{
    source *s = calloc(1, sizeof *s);
    *state = s;
    if (!s)
        return -1;
    s->view = tac_view_create(precision, HISTORY);
    return tac_world_create(NULL, NULL, &s->world, NULL) == TAC_OK ? 0 : -1;
}

static int free_source(void **state)
{
    source *s = *state;
    tac_view_destroy(s->view);
    tac_world_destroy(s->world);
    tac_arena_free(&s->arena);
    free(s);
    return 0;
}

#define SOURCE_TEST(test) cmocka_unit_test_setup_teardown(test, make_source, free_source)

static tac_status apply(source *s, const char *json)
{
    tac_command command = parse_command(&s->arena, json);
    return tac_world_apply(s->world, &command, NULL, NULL);
}

static void step(source *s)
{
    assert_int_equal(tac_world_step(s->world, NULL), TAC_OK);
    assert_int_equal(tac_view_update(s->view, s->world, tac_world_tick(s->world), NULL), TAC_OK);
}

static tac_message snapshot_since(source *s, uint64_t acknowledged, size_t *size)
{
    tac_buffer frame = {0};
    tac_view_write(s->view, s->world, tac_view_base(s->view, acknowledged), TAC_COMPACT, &frame);
    size_t length = frame.size - TAC_FRAME_HEADER_SIZE;
    const char *bytes = tac_arena_text(&s->arena, (const char *)frame.bytes + TAC_FRAME_HEADER_SIZE, length);
    tac_buffer_free(&frame);
    tac_message message;
    tac_error error;
    assert_ok(tac_message_read(bytes, length, &s->arena, &message, &error), &error);
    if (size)
        *size = length;
    return message;
}

static void receive(source *s, uint64_t acknowledged, tac_replica *replica)
{
    tac_message snapshot = snapshot_since(s, acknowledged, NULL);
    tac_error error;
    assert_ok(tac_replica_apply(replica, &snapshot, &error), &error);
}

static void assert_mirrors(const tac_replica *replica, const tac_world *world)
{
    assert_int_equal(replica->bodies.count, tac_world_body_count(world));
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &info); i++) {
        const tac_replica_body *body = &replica->bodies.items[i];
        assert_int_equal(body->pose.id, info.id);
        assert_int_equal(body->pose.asleep, info.asleep);
        assert_int_equal(body->type, info.type);
        assert_string_equal(body->name ? body->name : "", info.name ? info.name : "");
        assert_int_equal(body->shape_count, info.shape_count);
        assert_true(llabs(tac_pose_number(&body->pose, 0, precision) - info.position.x) <= TAC_ONE / 2048);
        assert_true(llabs(tac_pose_number(&body->pose, 1, precision) - info.position.y) <= TAC_ONE / 2048);
        assert_true(llabs(tac_pose_number(&body->pose, 5, precision) - info.rotation.z) <= TAC_ONE / 8192);
    }
    assert_int_equal(replica->data.count, tac_world_datum_count(world));
    tac_datum datum;
    for (uint32_t i = 0; tac_world_datum_at(world, i, &datum); i++) {
        assert_int_equal(tac_compare_data(&replica->data.items[i].datum, &datum), 0);
        assert_true(tac_values_equal(&replica->data.items[i].datum.value, &datum.value));
    }
}

static uint32_t pick(source *s, uint32_t count)
{
    s->random = s->random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(s->random >> 33) % count;
}

/* Many of these are refused, for a name that is taken or gone, and that is fine. */
static void churn(source *s, uint32_t counter)
{
    static const char *const values[] = {"null", "true", "-2.5", "'red'", "'blue'"};
    char json[256];
    uint32_t name = pick(s, 12), choice = pick(s, 8), variety = pick(s, 5), key = pick(s, 2);
    if (choice < 2)
        snprintf(json, sizeof json,
                 "{'op': 'spawn', 'id': %" PRIu64
                 ", 'name': '%u', 'position': [%d, 1, 0], 'angular_velocity': [0, 0, %u], " BALL "}",
                 tac_make_id(1 + variety, counter), name, (int)name * 2 - 12, key);
    else if (choice == 2)
        snprintf(json, sizeof json, "{'op': 'despawn', 'body': '%u'}", name);
    else if (choice < 7)
        snprintf(json, sizeof json, "{'op': 'set_data', 'body': '%u', 'key': 'k%u', 'value': %s}", name, key,
                 values[variety]);
    else
        snprintf(json, sizeof json, "{'op': 'set_data', 'key': 'k%u', 'value': %s}", key, values[variety]);
    apply(s, json);
}

static void replicas_mirror_the_world_whatever_they_miss_or_fail_to_acknowledge(void **state)
{
    source *s = *state;
    assert_int_equal(apply(s, GROUND), TAC_OK);
    enum { CLIENTS = 4 };
    const uint32_t receives_one_in[CLIENTS] = {1, 1, 3, 15}, acknowledges_one_in[CLIENTS] = {1, 9, 3, 1};
    tac_replica replicas[CLIENTS];
    uint64_t acknowledged[CLIENTS] = {0};
    for (int i = 0; i < CLIENTS; i++)
        replicas[i] = (tac_replica){.precision = precision};
    for (uint32_t tick = 1; tick <= 1500; tick++) {
        tac_arena_clear(&s->arena);
        churn(s, tick);
        step(s);
        for (int i = 0; i < CLIENTS; i++) {
            if (pick(s, receives_one_in[i]) != 0)
                continue;
            receive(s, acknowledged[i], &replicas[i]);
            assert_mirrors(&replicas[i], s->world);
            if (pick(s, acknowledges_one_in[i]) == 0)
                acknowledged[i] = tick;
        }
    }
    for (int i = 0; i < CLIENTS; i++)
        tac_replica_free(&replicas[i]);
}

static void a_world_at_rest_costs_only_the_checksums(void **state)
{
    source *s = *state;
    apply(s, GROUND);
    apply(s, "{'op': 'spawn', 'position': [0, 0.5, 0], " BALL "}");
    apply(s, "{'op': 'set_data', 'key': 'score', 'value': 3}");
    for (int i = 0; i < 120; i++)
        step(s);
    size_t size = 0;
    snapshot_since(s, 119, &size);
    assert_true(size <= 23);
}

static void the_view_checksum_has_the_values_on_the_protocol_page(void **state)
{
    source *s = *state;
    apply(s, "{'op': 'spawn', 'id': 8589934593, 'position': [1, 2.5, -3], 'gravity_scale': 0, " BALL "}");
    step(s);
    assert_int_equal(snapshot_since(s, 0, NULL).view, 3422193368U);
    apply(s, "{'op': 'set_data', 'key': 'score', 'value': -1.5}");
    step(s);
    assert_int_equal(snapshot_since(s, 0, NULL).view, (uint32_t)(3422193368U + 1964021429U));
}

static void a_corrupted_replica_fails_the_next_view_checksum(void **state)
{
    source *s = *state;
    apply(s, GROUND);
    step(s);
    tac_replica replica = {.precision = precision};
    receive(s, 0, &replica);
    replica.bodies.items[0].pose.words[1]++;
    step(s);
    tac_message snapshot = snapshot_since(s, 1, NULL);
    tac_error error;
    assert_int_equal(tac_replica_apply(&replica, &snapshot, &error), TAC_ERROR_DESYNC);
    tac_replica_free(&replica);
}

static void the_edges_of_the_world_and_large_numbers_survive(void **state)
{
    source *s = *state;
    assert_int_equal(
        apply(s, "{'op': 'spawn', 'type': 'static', 'position': [-999999.5, 999999.5, 0], " BALL "}"),
        TAC_OK);
    tac_command set = parse_command(&s->arena, "{'op': 'set_data', 'key': 'big'}");
    set.set_data.value = (tac_value){.type = TAC_VALUE_NUMBER, .number = -TAC_WHOLE(1 << 30) - 1025};
    assert_int_equal(tac_world_apply(s->world, &set, NULL, NULL), TAC_OK);
    step(s);
    tac_replica replica = {.precision = precision};
    receive(s, 0, &replica);
    assert_int_equal(tac_pose_number(&replica.bodies.items[0].pose, 0, precision), -TAC_WHOLE(1999999) / 2);
    assert_int_equal(replica.data.items[0].datum.value.number, -TAC_WHOLE(1 << 30) - 1024);
    tac_replica_free(&replica);
}

static void shelve_geometry(source *s, uint64_t since, tac_replica *replica)
{
    tac_buffer frames = {0};
    tac_view_write_geometry(s->view, s->world, since, TAC_COMPACT, &frames);
    transcript heard = {.bytes = frames};
    tac_message message;
    while (find_message(&heard, TAC_MESSAGE_GEOMETRY, &message))
        assert_int_equal(tac_shelf_add(&replica->shelf, &message, NULL), TAC_OK);
    free_transcript(&heard);
}

/* Terrain of a few kinds comes and goes, for a client that is sent some snapshots and gets fewer. */
static void a_replica_holds_just_the_geometry_of_its_bodies(void **state)
{
    enum { KINDS = 4, PLACES = 6 };
    source *s = *state;
    tac_replica replica = {.precision = precision};
    uint64_t sent = 0, acknowledged = 0;
    for (uint64_t tick = 1; tick <= 2000; tick++) {
        s->random = s->random * 6364136223846793005U + 1442695040888963407U;
        unsigned roll = (unsigned)(s->random >> 40);
        char json[256];
        snprintf(json, sizeof json, "{'op': 'despawn', 'body': '%u'}", roll % PLACES);
        if (apply(s, json) != TAC_OK || roll / 64 % 4 == 0) {
            snprintf(json, sizeof json,
                     "{'op': 'spawn', 'name': '%u', 'type': 'static', 'shapes': [{'type': 'height_field', "
                     "'spacing': [1, 2], 'heights': [[0, 0], [0, %u]]}]}",
                     roll % PLACES, roll / 8 % KINDS);
            assert_int_equal(apply(s, json), TAC_OK);
        }
        step(s);
        if (roll / 256 % 3 == 0)
            continue;
        shelve_geometry(s, sent, &replica);
        sent = tick;
        if (roll / 1024 % 3 == 0)
            continue;
        receive(s, roll / 4096 % 8 == 0 ? 0 : acknowledged, &replica);
        acknowledged = roll / 32768 % 2 ? tick : acknowledged;

        unsigned kinds = 0;
        for (size_t i = 0; i < replica.bodies.count; i++) {
            const tac_shape *seen = replica.bodies.items[i].shapes;
            tac_shape shape = tac_shape_default(TAC_SPHERE);
            assert_true(tac_world_shape_at(s->world, replica.bodies.items[i].pose.id, 0, &shape));
            assert_true(seen->type == TAC_HEIGHT_FIELD && seen->columns == 2 &&
                        seen->spacing[1] == TAC_WHOLE(2));
            assert_int_equal(seen->heights[3], shape.heights[3]);
            kinds |= 1U << shape.heights[3] / TAC_ONE;
        }
        assert_int_equal(replica.shelf.count, __builtin_popcount(kinds));
    }
    tac_replica_free(&replica);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOURCE_TEST(replicas_mirror_the_world_whatever_they_miss_or_fail_to_acknowledge),
        SOURCE_TEST(a_replica_holds_just_the_geometry_of_its_bodies),
        SOURCE_TEST(a_world_at_rest_costs_only_the_checksums),
        SOURCE_TEST(the_view_checksum_has_the_values_on_the_protocol_page),
        SOURCE_TEST(a_corrupted_replica_fails_the_next_view_checksum),
        SOURCE_TEST(the_edges_of_the_world_and_large_numbers_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
