/* A busy yard, whose events must pair up, come in order, and survive saves and copies. */
#include <tactus/internal/world.h>

#include "engine/events/journal.h"

enum { TICKS = 400, FIRST_BODIES = 40, MOST_IDS = FIRST_BODIES + TICKS + 2 };

static tac_command random_spawn(tac_shape shapes[2])
{
    body_plan plan = {.type = one_in(5) ? (tac_body_type)random_below(3) : TAC_DYNAMIC};
    for (int i = 0; i < 2; i++) {
        real size = random_between(0.3, 1);
        shapes[i] = one_in(3) ? sphere(size / 2) : one_in(4) ? capsule(size / 3, size / 3) : cube(size);
        shapes[i].position.x = i * TAC_ONE / 2;
        shapes[i].trigger = plan.type != TAC_DYNAMIC || (i == 1 && one_in(2));
        shapes[i].events = one_in(2);
    }
    plan.at = plus(times_each(random_vec(5), V(1, 0.1, 1)), V(0, 1, 0));
    plan.spin = plan.type == TAC_STATIC ? V(0, 0, 0) : random_vec(3);
    plan.linear_damping = plan.angular_damping = 2;
    tac_command command = spawn_command(shapes, 1 + one_in(3), plan);
    command.spawn.sleep_events = one_in(2);
    return command;
}

static tac_command random_meddling(const tac_world *world, tac_shape shapes[2])
{
    tac_body_info body = tac_body_info_default();
    tac_world_body_at(world, 1 + random_below(tac_world_body_count(world) - 1), &body);
    if (one_in(4))
        return command_on(TAC_DESPAWN, body.id);
    if (one_in(3))
        return move_command(body.id, plus(times_each(random_vec(5), V(1, 0, 1)), V(0, 1, 0)));
    if (body.type != TAC_STATIC && one_in(2))
        return velocity_command(body.id, random_vec(one_in(3) ? 100 : 5));
    return random_spawn(shapes);
}

static void assert_same_events(const tac_world *a, const tac_world *b)
{
    assert_that(tac_world_event_count(a) == tac_world_event_count(b));
    tac_event events[2] = {{.size = sizeof(tac_event)}, {.size = sizeof(tac_event)}};
    for (uint32_t i = 0; tac_world_event_at(a, i, &events[0]) && tac_world_event_at(b, i, &events[1]); i++)
        assert_memory_equal(&events[0], &events[1], sizeof(tac_event));
    assert_same_state(a, b);
}

/* The documented order, as one number. Ids here are small. */
static uint64_t rank_of(const tac_event *event)
{
    static const uint64_t groups[] = {
        [TAC_EVENT_WAKE] = 1,          [TAC_EVENT_TRIGGER_ENTER] = 2, [TAC_EVENT_TRIGGER_EXIT] = 2,
        [TAC_EVENT_CONTACT_BEGIN] = 3, [TAC_EVENT_CONTACT_HIT] = 3,   [TAC_EVENT_CONTACT_END] = 3,
        [TAC_EVENT_SLEEP] = 4,         [TAC_EVENT_LEFT_WORLD] = 5,    [TAC_EVENT_TOO_MANY_ENTERS] = 6};
    return groups[event->type] << 60 | event->trigger << 48 | event->body << 36 | event->other << 24 |
           event->shape << 16 | event->other_shape << 8 | event->type;
}

/* What the events so far say. A touch has a bit for each pair of shapes. */
typedef struct tally {
    bool inside[MOST_IDS][MOST_IDS], asleep[MOST_IDS];
    uint8_t touches[MOST_IDS][MOST_IDS];
    uint32_t counts[TAC_EVENT_TOO_MANY_ENTERS + 1];
    int open;
} tally;

static void tally_event(tally *so_far, const tac_event *event)
{
    bool begins = event->type == TAC_EVENT_TRIGGER_ENTER || event->type == TAC_EVENT_CONTACT_BEGIN;
    bool ends = event->type == TAC_EVENT_TRIGGER_EXIT || event->type == TAC_EVENT_CONTACT_END;
    so_far->counts[event->type]++;
    so_far->open += begins - ends;
    if (tac_is_trigger_event(event->type)) {
        assert_that(so_far->inside[event->trigger][event->body] == ends);
        so_far->inside[event->trigger][event->body] = begins;
    } else if (tac_is_contact_event(event->type)) {
        uint8_t bit = (uint8_t)(1U << (2 * event->shape + event->other_shape));
        assert_that(!(so_far->touches[event->body][event->other] & bit) == begins);
        so_far->touches[event->body][event->other] ^= begins || ends ? bit : 0;
    } else if (event->type == TAC_EVENT_SLEEP || event->type == TAC_EVENT_WAKE) {
        assert_that(so_far->asleep[event->body] == (event->type == TAC_EVENT_WAKE));
        so_far->asleep[event->body] = event->type == TAC_EVENT_SLEEP;
    }
}

static void tally_tick(tally *so_far, const tac_world *world)
{
    uint64_t rank = 0;
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++) {
        assert_that(rank_of(&event) > rank);
        rank = rank_of(&event);
        tally_event(so_far, &event);
    }
}

/* The twin is loaded or rolled back between each command and its step. */
static void step_with_twin(tac_world *world, tac_world *twin, int tick)
{
    assert_int_equal(tac_world_copy(twin, tick % 4 ? load(save(world)) : world, NULL), TAC_OK);
    step(world, 1);
    step(twin, 1);
    assert_same_events(world, twin);
}

TEST(events_pair_up_in_order_and_are_the_same_after_a_load_or_a_copy)
{
    static tally so_far;
    tac_settings settings = tac_settings_default();
    settings.max_position = TAC_WHOLE(20);
    settings.max_enters_per_tick = 4;
    tac_world *world = grounded_world(settings);
    tac_world *twin = empty_world();
    tac_shape shapes[2];
    for (int i = 0; i < FIRST_BODIES; i++)
        apply(world, random_spawn(shapes));
    for (int tick = 0; tick < TICKS; tick++) {
        in_case("tick %d", tick);
        if (one_in(3))
            apply(world, random_meddling(world, shapes));
        step_with_twin(world, twin, tick);
        tally_tick(&so_far, world);
    }
    for (tac_event_type type = TAC_EVENT_LEFT_WORLD; type <= TAC_EVENT_TOO_MANY_ENTERS; type++) {
        in_case("%s", tac_event_type_name(type));
        assert_above(so_far.counts[type], 2);
    }

    for (tac_body_info body = tac_body_info_default(); tac_world_body_at(world, 0, &body);)
        apply(world, command_on(TAC_DESPAWN, body.id));
    step(world, 1);
    tally_tick(&so_far, world);
    assert_int_equal(so_far.open, 0);
}
