#include "snapshot/line.h"

#include <inttypes.h>
#include <stdlib.h>

#include "snapshot/send/feed.h"

enum { SEEDS = 3, LINES = 12, BUSY = 400, CALM = 260 /* ticks */ };

/* Many of these are refused, for a name that is taken or gone, and that is fine. */
static void churn(source *s)
{
    static const char *const values[] = {"null", "true", "-2.5", "'red'", "'blue'"};
    uint32_t name = pick(s, 24), choice = pick(s, 14), variety = pick(s, 5), key = pick(s, 2);
    tac_id id = tac_make_id(1 + variety, (uint32_t)tac_world_tick(s->world) + 1);
    int x = (int)name * 3 - 36;
    if (choice < 2)
        apply(s, "{'op': 'spawn', 'id': %" PRIu64 ", 'name': '%u', 'position': [%d, 1, 0], " BALL "}", id,
              name, x);
    else if (choice == 2)
        apply(s,
              "{'op': 'spawn', 'id': %" PRIu64 ", 'name': '%u', 'type': 'static', 'position': [%d, -9, 0], "
              "'shapes': [{'type': 'height_field', 'spacing': [1, 2], 'heights': [[0, 0], [0, %u]]}]}",
              id, name, x, variety);
    else if (choice < 5)
        apply(s, "{'op': 'despawn', 'body': '%u'}", name);
    else if (choice < 7)
        apply(s,
              "{'op': 'set_velocity', 'body': '%u', 'velocity': [0, %u, 0], 'angular_velocity': [0, %u, 0]}",
              name, variety, key * 9);
    else if (choice == 7)
        apply(s, "{'op': 'set_pose', 'body': '%u', 'position': [%d, 0.5, %u]}", name, x, key * 900);
    else if (choice < 13)
        apply(s, "{'op': 'set_data', 'body': '%u', 'key': 'k%u', 'value': %s}", name, key, values[variety]);
    else
        apply(s, "{'op': 'set_data', 'key': 'k%u', 'value': %s}", key, values[variety]);
}

static void churn_shapes(source *s)
{
    uint32_t name = pick(s, 24), height = pick(s, 5);
    if (apply(s, "{'op': 'remove_shape', 'body': '%u', 'index': 1}", name) == TAC_OK ||
        apply(s,
              "{'op': 'add_shapes', 'body': '%u', "
              "'shapes': [{'type': 'height_field', 'spacing': [1, 2], 'heights': [[0, 0], [0, %u]]}]}",
              name, height) == TAC_OK)
        return;
    apply(s, "{'op': 'add_shapes', 'body': '%u', 'shapes': [{'type': 'sphere', 'radius': 0.%u}]}", name,
          1 + height);
}

static void churn_joints(source *s)
{
    tac_body_info a = tac_body_info_default(), b = tac_body_info_default();
    tac_world_body_at(s->world, pick(s, tac_world_body_count(s->world)), &a);
    tac_world_body_at(s->world, pick(s, tac_world_body_count(s->world)), &b);
    uint32_t name = pick(s, 6);
    if (apply(s, "{'op': 'remove_joint', 'joint': 'j%u'}", name) == TAC_OK)
        return;
    tac_command add = parse_command(
        &s->arena, "{'op': 'add_joint', 'type': 'rope', 'length': 5000, 'body_b': 1, 'anchor': [0, 0, 0]}");
    add.add_joint.id = tac_make_id(9, (uint32_t)tac_world_tick(s->world) + 1);
    add.add_joint.name = (const char *const[]){"j0", "j1", "j2", "j3", "j4", "j5"}[name];
    add.add_joint.body_a.id = name > 1 ? a.id : TAC_NO_ID;
    add.add_joint.body_b.id = b.id;
    add.add_joint.anchor = (tac_vec3){a.position.x, a.position.y + TAC_ONE, a.position.z};
    add.add_joint.anchor_b = (tac_vec3){b.position.x + TAC_ONE, b.position.y, b.position.z};
    tac_world_apply(s->world, &add, NULL, NULL);
}

/* A small budget never catches up with bodies that roll or swing for ever. */
static void despawn_the_restless(source *s)
{
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = tac_world_body_count(s->world); i-- > 0;)
        if (tac_world_body_at(s->world, i, &body) && !body.asleep)
            apply(s, "{'op': 'despawn', 'body': %" PRIu64 "}", body.id);
}

/* Each body blinks at a pace of its own, some faster than a round trip. */
static bool blinks(tac_id body, uint64_t tick)
{
    return (tick + body) / (2 + body % 37) % 3 != 0 || tick > BUSY;
}

static line random_line(source *s)
{
    line l = {.config = pick(s, 4) ? coded : packed, .shows = pick(s, 2) ? blinks : NULL};
    l.config.precision.position_bits = 1 + pick(s, TAC_MOST_POSITION_BITS);
    l.config.precision.rotation_bits = TAC_MOST_ROTATION_BITS - pick(s, 12);
    l.config.budget = pick(s, 2) ? s->tick_rate * (60 + pick(s, 200)) : 0;
    l.delay = pick(s, 4) ? pick(s, 4) : pick(s, 30);
    l.jitter = pick(s, 8);
    l.loss_percent = pick(s, 50);
    l.ack_loss_percent = pick(s, 3) ? pick(s, 50) : 97;
    open_line(&l, s);
    return l;
}

static void play_busily(source *s, line *lines)
{
    for (int tick = 1; tick <= BUSY; tick++) {
        churn(s);
        if (tick % 3 == 0)
            churn_joints(s);
        if (tick % 3 == 1)
            churn_shapes(s);
        step(s);
        for (line *l = lines; l < lines + LINES; l++)
            (pick(s, 5) ? run_line : deliver)(l, s);
    }
}

static void play_calmly(source *s, line *lines)
{
    for (line *l = lines; l < lines + LINES; l++)
        l->delay = l->jitter = l->loss_percent = l->ack_loss_percent = 0;
    for (int tick = 1; tick <= CALM; tick++) {
        if (tick > CALM / 2)
            despawn_the_restless(s);
        step(s);
        for (line *l = lines; l < lines + LINES; l++)
            run_line(l, s);
    }
}

/* At 10 and 20 ticks a second, bases expire on the slower lines. */
static void replicas_mirror_what_they_may_see_on_any_line(void **state)
{
    source *s = *state;
    line all = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        reset_source(s, (uint32_t[]){10, 20, 60}[seed % 3], seed);
        assert_int_equal(apply(s, GROUND), TAC_OK);
        line lines[LINES];
        for (int i = 0; i < LINES; i++)
            lines[i] = random_line(s);
        play_busily(s, lines);
        play_calmly(s, lines);
        for (line *l = lines; l < lines + LINES; l++) {
            assert_true(l->replica.complete_tick > BUSY + CALM - 10);
            all.complete += l->complete;
            all.partial += l->partial;
            all.whole += l->whole;
            all.revised += l->revised;
            all.joints += l->joints;
            all.early += l->early;
            close_line(l);
        }
    }
    assert_true(all.complete > 1000 && all.partial > 1000 && all.whole > 1000 && all.early > 100 &&
                all.joints > 1000 && all.revised > 1000);
}

/* The pose goes out six times. The first ack comes, and the rest are lost for longer than `seen` reaches. */
static void a_body_does_not_build_on_a_pose_whose_acks_were_lost(void **state)
{
    source *s = *state;
    reset_source(s, 240, 1); /* so that it stays awake */
    apply(s, "{'op': 'spawn', 'name': 'ball', 'gravity_scale': 0, " BALL "}");
    line l = {.config = coded, .delay = 3};
    open_line(&l, s);
    for (int tick = 1; tick <= 120; tick++) {
        if (tick == 20)
            apply(s, "{'op': 'set_pose', 'body': 'ball', 'position': [0.1, 0, 0]}");
        if (tick == 100)
            apply(s, "{'op': 'set_velocity', 'body': 'ball', 'velocity': [50, 0, 0]}");
        l.ack_loss_percent = tick > 23 && tick < 80 ? 100 : 0;
        step(s);
        run_line(&l, s);
    }
    assert_int_equal(l.complete, 120 - 3);
    close_line(&l);
}

static void a_world_at_rest_costs_only_the_checksums(void **state)
{
    source *s = *state;
    apply(s, GROUND);
    apply(s, "{'op': 'spawn', 'position': [0, 0.5, 0], " BALL "}");
    apply(s, "{'op': 'set_data', 'key': 'score', 'value': 3}");
    line l = {.config = coded, .delay = 3};
    open_line(&l, s);
    for (int i = 0; i < 120; i++) {
        step(s);
        run_line(&l, s);
    }
    assert_in_range(l.last_size, 1, 23);
    close_line(&l);
}

static void a_corrupted_replica_fails_the_next_view_checksum(void **state)
{
    source *s = *state;
    apply(s, GROUND);
    step(s);
    line l = {.config = coded};
    open_line(&l, s);
    run_line(&l, s);
    tac_rounded_pose moved = l.replica.bodies.items[0].pose;
    moved.words[1]++;
    l.replica.bodies.items[0].hash = tac_hash_pose(&moved);
    step(s);
    transcript heard = {0};
    assert_true(tac_feed_write(l.feed, s->view, s->world, NULL, &heard.bytes));
    tac_message snapshot;
    assert_true(find_message(&heard, TAC_MESSAGE_SNAPSHOT, &snapshot));
    tac_error error;
    assert_int_equal(tac_replica_apply(&l.replica, &snapshot, &error), TAC_ERROR_DESYNC);
    free_transcript(&heard);
    close_line(&l);
}

static void the_edges_of_the_world_and_large_numbers_survive(void **state)
{
    source *s = *state;
    assert_int_equal(apply(s, "{'op': 'spawn', 'name': 'far', 'gravity_scale': 0, " BALL "}"), TAC_OK);
    tac_command set = parse_command(&s->arena, "{'op': 'set_data', 'key': 'big'}");
    set.set_data.value = (tac_value){.type = TAC_VALUE_NUMBER, .number = -TAC_WHOLE(1 << 30) - 1025};
    assert_int_equal(tac_world_apply(s->world, &set, NULL, NULL), TAC_OK);
    line l = {.config = {TAC_COMPACT, true, {TAC_MOST_POSITION_BITS, TAC_MOST_ROTATION_BITS}, 0}};
    open_line(&l, s);
    for (int i = 0, side = 1; i < 9; i++, side = -side) {
        assert_int_equal(apply(s, "{'op': 'set_pose', 'body': 'far', 'position': [%d.5, %d.5, 0]}",
                               side * 999999, side * -999999),
                         TAC_OK);
        step(s);
        run_line(&l, s);
    }
    assert_int_equal(l.complete, 9);
    assert_int_equal(l.replica.data.items[0].datum.value.number, -TAC_WHOLE(1 << 30) - 1024);
    close_line(&l);
}

static bool shows_from_5_to_19_and_from_30(tac_id body, uint64_t tick)
{
    (void)body;
    return (tick >= 5 && tick < 20) || tick >= 30;
}

static void geometry_is_sent_once_while_in_view_and_never_while_hidden(void **state)
{
    source *s = *state;
    for (int i = 0; i < 3; i++)
        apply(s, "{'op': 'spawn', 'type': 'static', 'shapes': [{'type': 'height_field', 'spacing': [1, 2], "
                 "'heights': [[0, 0], [0, 1]]}]}");
    line l = {.config = coded, .shows = shows_from_5_to_19_and_from_30, .ack_loss_percent = 70};
    open_line(&l, s);
    for (uint64_t tick = 1; tick <= 40; tick++) {
        step(s);
        run_line(&l, s);
        assert_int_equal(l.geometry_messages, (tick >= 5) + (tick >= 30));
        assert_int_equal(l.replica.shelf.count, l.shows(0, tick));
    }
    close_line(&l);
}

static void a_client_that_never_acknowledges_costs_bounded_memory_and_can_still_start(void **state)
{
    enum { BODIES = 2000, TICKS = 200 };
    source *s = *state;
    for (int i = 0; i < BODIES; i++)
        apply(s, "{'op': 'spawn', 'type': 'static', 'position': [%d, 0, 0], " BALL "}", 2 * i);
    tac_feed *feed = tac_feed_create(&packed);
    tac_buffer out = {0};
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        assert_int_equal(tac_world_step(s->world, NULL), TAC_OK);
        assert_int_equal(tac_view_update(s->view, s->world, tick, NULL), TAC_OK);
        tac_buffer_clear(&out);
        assert_true(tac_feed_write(feed, s->view, s->world, NULL, &out));
    }
    assert_in_range(feed->receipts.count, 1, TICKS * 2 / 5);
    tac_feed_acknowledge(feed, TICKS, UINT32_MAX);
    assert_in_range(tac_feed_base(feed, s->view), TICKS - TAC_SEEN_TICKS, TICKS);
    tac_buffer_free(&out);
    tac_feed_destroy(feed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOURCE_TEST(replicas_mirror_what_they_may_see_on_any_line),
        SOURCE_TEST(a_body_does_not_build_on_a_pose_whose_acks_were_lost),
        SOURCE_TEST(a_world_at_rest_costs_only_the_checksums),
        SOURCE_TEST(a_corrupted_replica_fails_the_next_view_checksum),
        SOURCE_TEST(the_edges_of_the_world_and_large_numbers_survive),
        SOURCE_TEST(geometry_is_sent_once_while_in_view_and_never_while_hidden),
        SOURCE_TEST(a_client_that_never_acknowledges_costs_bounded_memory_and_can_still_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
