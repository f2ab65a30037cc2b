/* The rules of pinball, as hooks. They keep nothing of their own: the score is data of the world, so it
 * reaches every player and the replay. The flippers need no rule, as their motors follow the player's input.
 */
#include "rules.h"

#include <tactus/convert.h>

enum { BALLS_IN_A_GAME = 3, BUMPER_POINTS = 100, SLING_POINTS = 10, LAUNCH_BUTTON = 1 };

/* In m/s. */
enum { LAUNCH_SPEED = 16, KICK_SPEED = 5 };

static const tac_ref ball = {TAC_NO_ID, "ball"}, controls = {TAC_NO_ID, "left flipper"};

static int64_t count_of(const tac_world *world, const char *key)
{
    tac_value value = tac_world_data(world, TAC_NO_ID, key);
    return value.type == TAC_VALUE_NUMBER ? value.number / TAC_ONE : 0;
}

static void set_count(tac_rules *rules, const char *key, int64_t count)
{
    tac_command command = tac_command_default(TAC_SET_DATA);
    command.set_data.key = key;
    command.set_data.value = (tac_value){.type = TAC_VALUE_NUMBER, .number = count * TAC_ONE};
    tac_rules_submit(rules, &command, NULL, NULL);
}

static void set_ball_velocity(tac_rules *rules, tac_vec3 velocity)
{
    tac_command command = tac_command_default(TAC_SET_VELOCITY);
    command.body = ball;
    command.set_velocity.velocity = velocity;
    tac_rules_submit(rules, &command, NULL, NULL);
}

static void kick_ball(tac_rules *rules, tac_vec3 direction)
{
    tac_command command = tac_command_default(TAC_APPLY_IMPULSE);
    command.body = ball;
    command.apply_impulse.impulse = (tac_vec3){direction.x * KICK_SPEED, direction.y * KICK_SPEED, 0};
    command.apply_impulse.per_mass = true;
    tac_rules_submit(rules, &command, NULL, NULL);
}

static void lose_ball(const tac_world *world, tac_rules *rules)
{
    tac_command command = tac_command_default(TAC_SET_POSE);
    command.body = ball;
    command.set_pose.position = tac_vector(4.4, 1.4, 0);
    tac_rules_submit(rules, &command, NULL, NULL);
    set_ball_velocity(rules, tac_vector(0, 0, 0));
    set_count(rules, "balls", count_of(world, "balls") - 1);
}

static void launch_if_asked(const tac_world *world, tac_rules *rules)
{
    tac_body_info body = tac_body_info_default();
    tac_input input = tac_world_input(world, tac_world_resolve(world, TAC_OBJECT_BODY, controls));
    bool is_in_lane = tac_world_find_body(world, ball, &body) && body.position.x > TAC_WHOLE(4) &&
                      body.position.y < tac_number(1.5);
    if (!is_in_lane || !(input.buttons & LAUNCH_BUTTON))
        return;
    /* Up to 2 m/s more by the tick, or every ball would take the same path. */
    tac_fixed luck = (tac_fixed)(tac_world_tick(world) % 32) * TAC_ONE / 16;
    set_ball_velocity(rules, (tac_vec3){0, TAC_WHOLE(LAUNCH_SPEED) + luck, 0});
    if (count_of(world, "balls") == 0) {
        set_count(rules, "balls", BALLS_IN_A_GAME);
        set_count(rules, "score", 0);
    }
}

static bool is_named(const char *name, const char *wanted)
{
    return name && strcmp(name, wanted) == 0;
}

static void answer_events(void *context, const tac_world *world, tac_rules *rules)
{
    (void)context;
    int64_t points = 0;
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++) {
        if (event.type == TAC_EVENT_TRIGGER_ENTER && is_named(event.name, "ball") &&
            is_named(event.trigger_name, "drain"))
            lose_ball(world, rules);
        /* Only bumpers and slings report hits. They come before the ball in the scene, so the normal points
         * at it. */
        if (event.type == TAC_EVENT_CONTACT_HIT && event.name && is_named(event.other_name, "ball")) {
            kick_ball(rules, event.normal);
            points += strstr(event.name, "bumper") ? BUMPER_POINTS : SLING_POINTS;
        }
    }
    int64_t score = count_of(world, "score") + points;
    if (points > 0)
        set_count(rules, "score", score);
    if (score > count_of(world, "best"))
        set_count(rules, "best", score);
}

static void prepare_tick(void *context, const tac_world *world, tac_rules *rules)
{
    (void)context;
    /* Everyone who joins plays the one table. */
    if (tac_world_tick(world) == 0)
        tac_rules_lend(rules, tac_world_resolve(world, TAC_OBJECT_BODY, controls), 0, TAC_ACCESS_INPUT, NULL);
    launch_if_asked(world, rules);
}

tac_hooks pinball_rules(void)
{
    tac_hooks hooks = tac_hooks_default();
    hooks.before_step = prepare_tick;
    hooks.after_step = answer_events;
    return hooks;
}
