#include "bot.h"

#include <math.h>

#include <tactus/convert.h>

enum { MOVES_A_SECOND = 10 };

/* SI units. The field fits inside the built-in arena, and a ball drops in above its props. */
static const double field_reach = 17, drop_height = 6, ball_radius = 0.4, ball_mass = 4;
static const double cruising_speed = 5, close_enough = 2, steering = 0.25;

/* From -1 to 1, by Knuth's 64-bit linear congruential generator. */
static double next_random(cli_bot *bot)
{
    bot->random = bot->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(bot->random >> 40) / (1 << 23) - 1;
}

static void choose_goal(cli_bot *bot)
{
    bot->goal_x = field_reach * next_random(bot);
    bot->goal_z = field_reach * next_random(bot);
}

static void spawn_ball(cli_bot *bot)
{
    bot->ball = tac_client_next_id(bot->client);
    bot->random = bot->ball;
    next_random(bot);
    choose_goal(bot);
    tac_shape sphere = tac_shape_default(TAC_SPHERE);
    sphere.radius = tac_number(ball_radius);
    sphere.restitution = tac_number(0.3);
    tac_command command = tac_command_default(TAC_SPAWN);
    command.spawn.position = tac_vector(bot->goal_x, drop_height + next_random(bot), bot->goal_z);
    command.spawn.mass = tac_number(ball_mass);
    command.spawn.shapes = &sphere;
    command.spawn.shape_count = 1;
    tac_client_send(bot->client, &command, NULL, &bot->spawn_sequence, NULL);
    bot->last_x = bot->goal_x;
    bot->last_z = bot->goal_z;
}

/* Snapshots carry no velocity, so the ball's speed is judged by how far it has come since the last push. */
static void push_ball(cli_bot *bot, const tac_body_info *ball)
{
    double x = tac_to_double(ball->position.x), z = tac_to_double(ball->position.z);
    double speed_x = (x - bot->last_x) * MOVES_A_SECOND, speed_z = (z - bot->last_z) * MOVES_A_SECOND;
    bot->last_x = x;
    bot->last_z = z;
    if (hypot(speed_x, speed_z) > 4 * cruising_speed) /* it was teleported, or snapshots were skipped */
        return;
    while (hypot(bot->goal_x - x, bot->goal_z - z) < close_enough || next_random(bot) > 0.98)
        choose_goal(bot);
    double scale = cruising_speed / hypot(bot->goal_x - x, bot->goal_z - z);
    tac_command command = tac_command_default(TAC_APPLY_IMPULSE);
    command.body.id = ball->id;
    command.apply_impulse.impulse =
        tac_vector(ball_mass * steering * (scale * (bot->goal_x - x) - speed_x), 0,
                   ball_mass * steering * (scale * (bot->goal_z - z) - speed_z));
    tac_client_send(bot->client, &command, NULL, NULL, NULL);
}

static void on_tick(cli_bot *bot, uint64_t tick, cli_bot_totals *totals)
{
    totals->checked++;
    if (totals->first_tick == 0 || tick < totals->first_tick)
        totals->first_tick = tick;
    if (tick > totals->last_tick)
        totals->last_tick = tick;
    if (tick < bot->next_move || bot->spawn_sequence != 0)
        return;
    const tac_session *session = tac_client_session(bot->client);
    bot->next_move = tick + tac_session_tick_rate(session) / MOVES_A_SECOND;
    tac_body_info ball = tac_body_info_default();
    if (tac_session_find_body(session, (tac_ref){bot->ball, NULL}, &ball))
        push_ball(bot, &ball);
    else
        spawn_ball(bot);
}

static void on_answer(cli_bot *bot, const tac_notice *answer, cli_bot_totals *totals)
{
    if (answer->sequence == bot->spawn_sequence) {
        bot->spawn_sequence = 0;
        bot->next_move = answer->tick + tac_id_issuer(bot->ball) % MOVES_A_SECOND;
    }
    if (answer->error.status == TAC_OK)
        totals->applied++;
    else if (totals->refused++ == 0)
        totals->first_refusal = answer->error;
}

static void on_closed(const tac_notice *closing, cli_bot_totals *totals)
{
    if (totals->desyncs + totals->disconnects == 0)
        totals->first_failure = closing->error;
    if (closing->error.status == TAC_ERROR_DESYNC)
        totals->desyncs++;
    else
        totals->disconnects++;
}

void cli_bot_play(cli_bot *bot, cli_bot_totals *totals)
{
    /* A bot that has fallen behind must still let the others have their turn. */
    enum { MOST_NOTICES = 64 };
    tac_notice notice = tac_notice_default();
    for (int i = 0; i < MOST_NOTICES && (bot->has_more = tac_client_poll(bot->client, 0, &notice)); i++) {
        if (notice.type == TAC_NOTICE_JOINED)
            totals->joined++;
        else if (notice.type == TAC_NOTICE_TICK)
            on_tick(bot, notice.tick, totals);
        else if (notice.type == TAC_NOTICE_ANSWER)
            on_answer(bot, &notice, totals);
        else if (notice.type == TAC_NOTICE_CLOSED)
            on_closed(&notice, totals);
        else if (notice.type == TAC_NOTICE_PONG && notice.round_trip > totals->worst_round_trip)
            totals->worst_round_trip = notice.round_trip;
    }
}
