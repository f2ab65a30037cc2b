/* Today's client is given what the server of release 1.0 sent in the transcript, as it is and as a later
 * server might have sent it. */
#include <stdio.h>

#include "support/testing.h"

#include <tactus/internal/replay.h>
#include <tactus/internal/wire.h>
#include <tactus/session.h>

enum { LAST_TICK = 40, LATER_KEY = 60, LATER_MESSAGE_KEY = 250, LATER_TYPE = 99 };

typedef struct hearing {
    tac_session *session;
    uint64_t checksum, events;
} hearing;

static void pack_later(tac_buffer *out, const tac_node *node, uint64_t holder);

/* Every map gets another key, and every cylinder, hull and hinge a type that is still to come. */
static void pack_later_map(tac_buffer *out, const tac_node *map, uint64_t holder)
{
    bool is_shape = holder == TAC_KEY_SHAPES || holder == TAC_KEY_SHAPE;
    tac_pack_map(out, map->count + 1);
    for (uint32_t i = 0; i < map->count; i++) {
        const tac_node *key = tac_node_key(map, i), *value = tac_node_value(map, i);
        bool is_type = key->type == TAC_NODE_WHOLE && key->whole == TAC_KEY_TYPE;
        pack_later(out, key, 0);
        if (is_type && (is_shape ? value->whole == TAC_CYLINDER || value->whole == TAC_HULL
                                 : holder == TAC_KEY_JOINTS && value->whole == TAC_JOINT_HINGE))
            tac_pack_whole(out, LATER_TYPE);
        else
            pack_later(out, value, key->type == TAC_NODE_WHOLE ? key->whole : 0);
    }
    if (map->count > 0 && tac_node_key(map, 0)->type == TAC_NODE_TEXT)
        tac_pack_text(out, "later");
    else
        tac_pack_whole(out, is_shape ? LATER_KEY : LATER_MESSAGE_KEY);
    tac_pack_boolean(out, true);
}

/* `holder` is the key that the node stands under. */
static void pack_later(tac_buffer *out, const tac_node *node, uint64_t holder)
{
    switch (node->type) {
    case TAC_NODE_MAP:
        pack_later_map(out, node, holder);
        break;
    case TAC_NODE_LIST:
        tac_pack_list(out, node->count);
        for (uint32_t i = 0; i < node->count; i++)
            pack_later(out, &node->items[i], holder);
        break;
    case TAC_NODE_WHOLE:
        tac_pack_whole(out,
                       holder == TAC_KEY_EVENT && node->whole == TAC_EVENT_SLEEP ? LATER_TYPE : node->whole);
        break;
    case TAC_NODE_NEGATIVE:
        tac_pack_integer(out, node->negative);
        break;
    case TAC_NODE_BOOLEAN:
        tac_pack_boolean(out, node->boolean);
        break;
    case TAC_NODE_BYTES:
        tac_pack_bytes(out, node->bytes, node->count);
        break;
    default:
        tac_pack_text(out, node->type == TAC_NODE_TEXT ? node->text : NULL);
    }
}

static void receive(hearing *client, const uint8_t *frame, size_t size)
{
    const uint8_t length[] = {0, (uint8_t)(size >> 16), (uint8_t)(size >> 8), (uint8_t)size};
    tac_bytes pieces[] = {{length, sizeof length}, {frame, size}};
    tac_notice notice = tac_notice_default();
    for (int i = 0; i < 2; i++)
        while (tac_session_receive(client->session, &pieces[i], 0, &notice)) {
            if (notice.type == TAC_NOTICE_DESYNC)
                fail_msg("tick %u: %s", (unsigned)notice.tick, notice.error.message);
            if (notice.type == TAC_NOTICE_CLOSED)
                print_message("closed: %s: %s\n", notice.error.field, notice.error.message);
            if (notice.type == TAC_NOTICE_TICK)
                client->checksum = notice.checksum;
            client->events += notice.type == TAC_NOTICE_EVENT;
        }
}

static void receive_later(hearing *client, const tac_node *frame, tac_arena *arena)
{
    const uint8_t later_message[] = {0x81, TAC_KEY_TYPE, LATER_TYPE};
    tac_buffer later = {0};
    tac_node message;
    assert_int_equal(tac_unpack(frame->bytes, frame->count, arena, &message, NULL), TAC_OK);
    pack_later(&later, &message, 0);
    receive(client, later.bytes, later.size);
    receive(client, later_message, sizeof later_message);
    tac_buffer_free(&later);
}

/* match.mjs gives the format. */
static hearing hear_as(const char *name, tac_mode mode, bool from_later_server)
{
    static uint8_t bytes[1 << 20];
    FILE *file = fopen(FIXTURES "/everything.transcript", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    tac_arena arena = {0};
    tac_node acts;
    assert_int_equal(tac_unpack(bytes, size, &arena, &acts, NULL), TAC_OK);

    tac_join join = tac_join_default();
    join.mode = mode;
    join.decompress = tac_zstd_decompress;
    hearing client = {0};
    assert_int_equal(tac_session_create(&join, 0, &client.session, NULL), TAC_OK);
    for (const tac_node *act = acts.items; act < acts.items + acts.count; act++) {
        if (strcmp(act->items[1].text, "hear") != 0 || strcmp(act->items[0].text, name) != 0)
            continue;
        if (from_later_server)
            receive_later(&client, &act->items[2], &arena);
        else
            receive(&client, act->items[2].bytes, act->items[2].count);
    }
    tac_arena_free(&arena);
    return client;
}

static tac_shape first_shape_of(const hearing *client, const char *name)
{
    tac_body_info body = tac_body_info_default();
    tac_shape shape = tac_shape_default(TAC_SPHERE);
    assert_true(tac_session_find_body(client->session, (tac_ref){0, name}, &body));
    assert_true(tac_session_shape_at(client->session, body.id, 0, &shape));
    return shape;
}

static void assert_saw_the_match(const hearing *client)
{
    assert_false(tac_session_is_closed(client->session));
    assert_int_equal(tac_session_tick(client->session), LAST_TICK);
    assert_int_equal(tac_session_joint_count(client->session), 13);
    tac_medium_info flag = tac_medium_info_default();
    assert_true(tac_session_find_medium(client->session, (tac_ref){0, "flag"}, &flag) &&
                flag.point_count == 9);
    assert_string_equal(first_shape_of(client, "top").material, "belt");
    assert_int_equal(first_shape_of(client, "hills").rows, 3);
    assert_true(client->events >= 14);
}

static void snapshots_of_release_1_0_are_read_and_agree_with_its_lockstep(void **state)
{
    (void)state;
    hearing coded = hear_as("coded", TAC_MODE_SNAPSHOTS, false);
    hearing lockstep = hear_as("lockstep", TAC_MODE_LOCKSTEP, false);
    assert_saw_the_match(&coded);
    if (tac_physics_revision() == 1) {
        assert_saw_the_match(&lockstep);
        assert_int_equal(lockstep.checksum, coded.checksum);
    } else {
        assert_true(tac_session_is_closed(lockstep.session) && !tac_session_world(lockstep.session));
    }
    tac_session_destroy(coded.session);
    tac_session_destroy(lockstep.session);
}

static void packed_poses_of_release_1_0_are_read(void **state)
{
    (void)state;
    hearing packed = hear_as("packed", TAC_MODE_SNAPSHOTS, false);
    assert_false(tac_session_is_closed(packed.session));
    assert_int_equal(first_shape_of(&packed, "drone").radius, TAC_ONE / 4);
    tac_session_destroy(packed.session);
}

static void later_messages_keys_shapes_joints_and_events_stop_no_snapshot_client(void **state)
{
    (void)state;
    hearing coded = hear_as("coded", TAC_MODE_SNAPSHOTS, true);
    assert_saw_the_match(&coded);
    assert_int_equal(first_shape_of(&coded, "top").type, LATER_TYPE);
    assert_int_equal(first_shape_of(&coded, "wedge").type, LATER_TYPE);
    tac_session_destroy(coded.session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_of_release_1_0_are_read_and_agree_with_its_lockstep),
        cmocka_unit_test(packed_poses_of_release_1_0_are_read),
        cmocka_unit_test(later_messages_keys_shapes_joints_and_events_stop_no_snapshot_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
