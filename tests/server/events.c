/* Events as clients get them: from the real program in both modes, and from the rig in the plain form. */
#include "server/process.h"
#include "server/rig.h"

/* Far above the built-in scene, a ball drops through a hoop, bounces on a shelf and falls asleep. */
#define HOOP                                                                                 \
    "{'op': 'spawn', 'name': 'hoop', 'type': 'static', 'position': [0, 100.7, 0], 'shapes':" \
    "[{'type': 'box', 'half_extents': [1, 0.01, 1], 'trigger': true}]}"
#define SHELF                                                                              \
    "{'op': 'spawn', 'name': 'shelf', 'type': 'static', 'position': [0, 99, 0], 'shapes':" \
    "[{'type': 'sphere', 'radius': 0.1}, {'type': 'box', 'half_extents': [1, 1, 1]}]}"
#define DROPPED_BALL                                                                                    \
    "{'op': 'spawn', 'name': 'drop', 'position': [0, 101, 0], 'velocity': [0, -5, 0], 'mass': 2,"       \
    "'sleep_events': true, 'shapes': [{'type': 'sphere', 'radius': 0.1, 'events': true, 'restitution':" \
    "0.2}]}"

static void assert_same_name(const char *a, const char *b)
{
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

static void assert_same_event(const tac_event *a, const tac_event *b)
{
    assert_true(a->type == b->type && a->body == b->body && a->trigger == b->trigger && a->other == b->other);
    assert_same_name(a->name, b->name);
    assert_same_name(a->trigger_name, b->trigger_name);
    assert_same_name(a->other_name, b->other_name);
    assert_true(a->shape == b->shape && a->other_shape == b->other_shape);
    assert_memory_equal(&a->point, &b->point, sizeof a->point);
    assert_memory_equal(&a->normal, &b->normal, sizeof a->normal);
    assert_true(a->impulse == b->impulse && a->speed == b->speed);
}

static void both_modes_hear_the_same_events_from_a_real_server(void **state)
{
    served *s = *state;
    serve(s, "--silence-timeout 600000 --max-send-delay 600000");
    tac_client *exact = connect_client(s, TAC_MODE_LOCKSTEP);
    tac_client *rounded = connect_client(s, TAC_MODE_SNAPSHOTS);
    await_notice(exact, TAC_NOTICE_TICK);
    await_notice(rounded, TAC_NOTICE_TICK);
    send_json(s, exact, "{'op': 'batch', 'commands': [" HOOP ", " SHELF ", " DROPPED_BALL "]}");

    uint32_t heard = 0;
    for (tac_event_type last = 0; last != TAC_EVENT_SLEEP;) {
        tac_notice made = await_notice(exact, TAC_NOTICE_EVENT);
        tac_notice sent = await_notice(rounded, TAC_NOTICE_EVENT);
        assert_int_equal(made.tick, sent.tick);
        assert_same_event(made.event, sent.event);
        last = sent.event->type;
        heard |= 1U << last;
    }
    for (tac_event_type type = TAC_EVENT_TRIGGER_ENTER; type <= TAC_EVENT_SLEEP; type++)
        assert_true(heard >> type & 1);
}

static const tac_node *next_event(caller *c, const char *type)
{
    for (;;) {
        tac_message message = expect(c, TAC_MESSAGE_EVENTS);
        const tac_node *events = tac_message_find(&message, TAC_KEY_EVENTS);
        for (uint32_t i = 0; i < events->count; i++)
            if (strcmp(tac_node_find(&events->items[i], "event")->text, type) == 0)
                return &events->items[i];
    }
}

static void a_stalled_client_with_few_snapshots_still_reads_each_event_in_plain_words(void **state)
{
    rig *r = *state;
    start(r, "{'commands': [" HOOP ", " SHELF ", " DROPPED_BALL "]}");
    caller *c = join(r, ", 'snapshot_rate': 1");
    c->stalled = true;
    run_ticks(r, 120);
    c->stalled = false;

    const tac_node *enter = next_event(c, "trigger_enter");
    assert_int_equal(enter->count, 5);
    assert_int_equal(tac_node_find(enter, "trigger")->whole, 1);
    assert_string_equal(tac_node_find(enter, "trigger_name")->text, "hoop");
    assert_string_equal(tac_node_find(enter, "name")->text, "drop");
    next_event(c, "trigger_exit");

    const tac_node *hit = next_event(c, "contact_hit");
    assert_string_equal(tac_node_find(hit, "other_name")->text, "drop");
    assert_int_equal(tac_node_find(hit, "shape")->whole, 1);
    assert_int_equal(tac_node_find(hit, "normal")->items[1].whole, 1);
    assert_float_equal((float)tac_node_find(hit, "speed")->real, 6.53F, 0.2F); /* sqrt(25 + 1.8 g) */
    assert_float_equal((float)tac_node_find(hit, "impulse")->real, 2 * 1.2F * 6.53F, 1);
    assert_int_equal(next_event(c, "sleep")->count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(both_modes_hear_the_same_events_from_a_real_server),
        RIG_TEST(a_stalled_client_with_few_snapshots_still_reads_each_event_in_plain_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
