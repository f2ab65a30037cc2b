/* What a simulated player does. */
#include <math.h>
#include <stdio.h>

#include "simulator/game.h"
#include "simulator/ledger.h"

/* What each holds at the end, on an axis that moves nothing. */
enum { LAST_AXIS = 5, LAST_INPUT = 12345, MOST_DRAWN = 32 };

static void start(player *p)
{
    p->life = ++p->trial->lives;
    p->joined = p->corrupted = p->input_arrived = false;
    p->first_tick = p->last_tick = p->unsure_from = p->unsure_to = p->open_queries = p->first_query = 0;
    p->events.count = p->verdicts.count = 0;
    p->join.secret = p->secret[0] ? p->secret : NULL;
    if (!p->join.secret)
        p->ball = TAC_NO_ID;
    char nonce[TAC_SECRET_LENGTH + 1];
    snprintf(nonce, sizeof nonce, "%032u", p->life);
    p->join.nonce = nonce;
    seat_start(p->seat, &p->join);
    p->join.nonce = NULL;
}

void player_crash(player *p)
{
    stage *s = p->trial->stage;
    tac_session_stats stats = tac_session_stats_default();
    tac_session_read_stats(p->seat->session, &stats);
    p->trial->sums->rollbacks += stats.rollbacks;
    seat_crash(p->seat);
    p->life = 0;
    p->starts_at = s->now + stage_roll(s, 2 * SECONDS);
}

static void note_deed(player *p, tac_status status, const tac_error *error, deed done)
{
    trial *t = p->trial;
    CHECK(t, status == TAC_OK, "sending failed: %s", error->message);
    done.life = p->life;
    must(TAC_LIST_ADD(t->deeds, done), "keep a deed");
}

/* The command goes in a batch with its place in the ledger. */
static void send_marked(player *p, tac_command command, const tac_timing *timing)
{
    tac_command parts[] = {command, tac_command_default(TAC_SET_DATA)};
    parts[1].body.id = p->ball;
    parts[1].set_data = (tac_set_data){
        "deed", {.type = TAC_VALUE_NUMBER, .number = TAC_WHOLE((int64_t)p->trial->deeds.count)}};
    tac_command batch = tac_command_default(TAC_BATCH);
    batch.batch = (tac_batch){parts, 2};
    deed done = {0};
    tac_error error;
    tac_status status = tac_session_send(p->seat->session, &batch, timing, &done.sequence, &error);
    note_deed(p, status, &error, done);
}

static void spawn_ball(player *p)
{
    tac_shape shape;
    tac_vec3 place = roll_vector(&p->trial->stage->dice, TAC_WHOLE(2));
    place.y += TAC_WHOLE(3);
    p->ball = tac_session_next_id(p->seat->session);
    send_marked(p, game_ball(&shape, place), NULL);
}

/* Some are for a crate, which is forbidden, and some expire or ask for a later tick. */
static void push(player *p)
{
    stage *s = p->trial->stage;
    tac_timing timing = tac_timing_default();
    uint64_t kind = stage_roll(s, 9), soon = tac_session_tick(p->seat->session) + 1 + stage_roll(s, 30);
    timing.tick = kind == 1 ? soon : 0;
    timing.expires = kind == 2 ? soon : 0;
    send_marked(p, game_push(kind == 0 ? 2 : p->ball, roll_vector(&s->dice, TAC_WHOLE(3))), &timing);
}

static void say(player *p)
{
    uint64_t payload[300] = {p->trial->deeds.count};
    size_t size = stage_roll(p->trial->stage, 7) == 0 ? sizeof payload : sizeof *payload;
    deed done = {.is_message = true};
    tac_error error;
    tac_status status =
        tac_session_say(p->seat->session, TAC_SAY_TO_ALL, payload, size, &done.sequence, &error);
    note_deed(p, status, &error, done);
}

void player_look(player *p)
{
    tac_session *session = p->seat->session;
    tac_query ray = tac_query_default(TAC_QUERY_RAY);
    ray.origin = (tac_vec3){0, TAC_WHOLE(9), 0};
    ray.direction = (tac_vec3){0, -TAC_ONE, 0};
    uint64_t tick = stage_roll(p->trial->stage, 1) ? tac_session_shown_tick(session) : 0;
    uint64_t *echo = p->first_query == 0 ? &p->first_query : NULL;
    CHECK(p->trial, tac_session_query(session, tick, &ray, 1, echo, NULL) == TAC_OK, "a query was not sent");
    p->open_queries++;
}

static void steer(player *p)
{
    stage *s = p->trial->stage;
    int16_t axes[2];
    for (int i = 0; i < 2; i++)
        axes[i] = (int16_t)((int)stage_roll(s, 16000) - 8000);
    tac_status status =
        tac_session_set_input(p->seat->session, p->ball, axes, 2, (uint32_t)stage_roll(s, 3), NULL);
    CHECK(p->trial, status == TAC_OK, "an input was not taken");
}

static void act(player *p)
{
    uint64_t choice = stage_roll(p->trial->stage, 15);
    if (choice < 3)
        push(p);
    else if (choice < 7)
        steer(p);
    else if (choice == 7)
        say(p);
    else if (choice == 8)
        player_look(p);
}

static void draw(player *p)
{
    float poses[MOST_DRAWN * TAC_FLOATS_PER_POSE];
    tac_error error;
    CHECK(p->trial, tac_session_frame(p->seat->session, seat_time(p->seat), &error) == TAC_OK,
          "a frame failed: %s", error.message);
    uint32_t count = tac_session_read_frame(p->seat->session, NULL, poses, MOST_DRAWN);
    for (uint32_t i = 0; i < count * TAC_FLOATS_PER_POSE; i++)
        CHECK(p->trial, isfinite(poses[i]), "a pose is not a number");
}

void player_run(player *p, bool busy)
{
    stage *s = p->trial->stage;
    if (p->seat->session && tac_session_is_closed(p->seat->session))
        player_crash(p);
    if (!p->seat->session && s->now >= p->starts_at)
        start(p);
    if (!p->seat->session || !p->joined || s->now < p->next_frame)
        return;
    p->next_frame = s->now + stage_roll(s, (busy ? 100 : 1000) * MILLISECONDS);
    if (p->ball == TAC_NO_ID)
        spawn_ball(p);
    if (busy)
        act(p);
    draw(p);
}

void player_corrupt(player *p)
{
    tac_world *world = p->seat->session ? (tac_world *)tac_session_world(p->seat->session) : NULL;
    if (!world || p->unsure_from != 0)
        return;
    tac_command mark = tac_command_default(TAC_SET_DATA);
    mark.set_data = (tac_set_data){"cosmic ray", {.type = TAC_VALUE_BOOLEAN, .boolean = true}};
    must(tac_world_apply(world, &mark, NULL, NULL) == TAC_OK, "corrupt a world");
    p->corrupted = true;
    p->unsure_from = tac_world_tick(world) + 1;
}

bool player_is_settled(player *p)
{
    tac_session *session = p->seat->session;
    if (!session || !p->joined || p->ball == TAC_NO_ID)
        return false;
    const int16_t axes[LAST_AXIS + 1] = {[LAST_AXIS] = LAST_INPUT};
    tac_session_set_input(session, p->ball, axes, LAST_AXIS + 1, 0, NULL);
    p->input_arrived |=
        tac_world_input(p->trial->stage->room->simulation.world, p->ball).axes[LAST_AXIS] == LAST_INPUT;
    tac_session_stats stats = tac_session_stats_default();
    tac_session_read_stats(session, &stats);
    return stats.unanswered == 0 && p->open_queries == 0 && p->input_arrived && !p->corrupted;
}
