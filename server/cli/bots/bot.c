#include "bots/bot.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>

#include <tactus/convert.h>
#include <tactus/internal/inputs.h>

#include "terminal/report.h"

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
    if (!tac_session_find_body(session, (tac_ref){bot->ball, NULL}, &ball))
        spawn_ball(bot);
    else if (!bot->uses_inputs)
        push_ball(bot, &ball);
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

static void count_failure(const tac_error *failure, cli_bot_totals *totals)
{
    if (totals->desyncs + totals->disconnects == 0)
        totals->first_failure = *failure;
    if (failure->status == TAC_ERROR_DESYNC)
        totals->desyncs++;
    else
        totals->disconnects++;
}

static void save_report(const cli_bot *bot, const tac_notice *desync)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/client-%" PRIu32 "-tick-%" PRIu64 ".desync", bot->reports,
             tac_session_issuer(tac_client_session(bot->client)), desync->tick);
    FILE *file = fopen(path, "wbx");
    bool whole = file && fwrite(desync->bytes.bytes, desync->bytes.size, 1, file) == 1;
    if (!file || fclose(file) != 0 || !whole)
        cli_fail_errno(path, "cannot write");
}

static void on_notice(cli_bot *bot, const tac_notice *notice, cli_bot_totals *totals)
{
    switch (notice->type) {
    case TAC_NOTICE_JOINED:
        totals->joined++;
        break;
    case TAC_NOTICE_TICK:
        on_tick(bot, notice->tick, totals);
        break;
    case TAC_NOTICE_ANSWER:
        on_answer(bot, notice, totals);
        break;
    case TAC_NOTICE_PONG:
        if (notice->round_trip > totals->worst_round_trip)
            totals->worst_round_trip = notice->round_trip;
        break;
    case TAC_NOTICE_INTERRUPTED:
        bot->interruption = notice->error;
        break;
    case TAC_NOTICE_RESUMED:
        bot->interruption.status = TAC_OK;
        totals->resumes++;
        break;
    case TAC_NOTICE_DESYNC:
        count_failure(&notice->error, totals);
        if (bot->reports && notice->bytes.size > 0)
            save_report(bot, notice);
        break;
    case TAC_NOTICE_CLOSED:
        bot->interruption.status = TAC_OK;
        totals->closed++;
        count_failure(&notice->error, totals);
        break;
    default:
        break;
    }
}

/* Both axes are drawn afresh, which is the costliest that a stick can be. */
static void run_frame(cli_bot *bot)
{
    if (bot->uses_inputs && bot->ball != TAC_NO_ID && bot->spawn_sequence == 0) {
        int16_t axes[2];
        for (size_t i = 0; i < 2; i++)
            axes[i] = (int16_t)(next_random(bot) * TAC_FULL_AXIS);
        tac_client_set_input(bot->client, bot->ball, axes, 2, 0, NULL);
    }
    tac_client_frame(bot->client, NULL);
}

/* Returns whether it stopped short: a bot that has fallen behind must still let the others have their turn.
 */
static bool read_notices(cli_bot *bot, cli_bot_totals *totals)
{
    enum { MOST_NOTICES = 64 };
    tac_notice notice = tac_notice_default();
    int count = 0;
    for (; count < MOST_NOTICES && tac_client_poll(bot->client, 0, &notice); count++)
        on_notice(bot, &notice, totals);
    return count == MOST_NOTICES;
}

double cli_bot_play(cli_bot *bot, double now, cli_bot_totals *totals)
{
    if (read_notices(bot, totals))
        return now;
    const tac_session *session = tac_client_session(bot->client);
    double due = now + tac_client_patience(bot->client) / 1000.0;
    if (!(bot->draws || bot->uses_inputs) || !tac_session_is_joined(session) ||
        tac_session_is_closed(session))
        return due;
    if (now < bot->next_frame)
        return fmin(due, bot->next_frame);
    run_frame(bot);
    bot->next_frame = fmax(now, bot->next_frame + 1.0 / tac_session_tick_rate(session));
    return now;
}

void cli_bot_finish(cli_bot *bot, cli_bot_totals *totals)
{
    if (bot->interruption.status != TAC_OK)
        count_failure(&bot->interruption, totals);
}
