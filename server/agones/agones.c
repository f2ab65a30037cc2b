#include "agones/agones.h"

#include <inttypes.h>
#include <stdio.h>

#include "loop/chore.h"

/* Agones's shortest health period is a second. The record is read rather than watched: each step needs a
 * fresh one, and the sidecar's stream can miss a change that comes as it opens. */
#define INTERVAL (500 * TAC_MILLISECOND)
#define ERRAND_TIMEOUT (3 * TAC_SECOND)

void tac_agones_init(tac_agones *agones, uv_loop_t *loop, tac_hub *hub, const tac_server_config *config)
{
    *agones = (tac_agones){.hub = hub,
                           .loop = loop,
                           .port = config->agones_port,
                           .steward = {.patience = config->agones_wait * TAC_MILLISECOND,
                                       .when_empty = config->agones_when_empty}};
}

static bool has_players(const tac_room *room)
{
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i]->role == TAC_ROLE_PLAYER)
            return true;
    return false;
}

/* `default` is there before any allocation, so it counts only while it has players. */
static tac_agones_load measure_load(tac_agones *agones)
{
    const tac_hub *hub = agones->hub;
    const tac_room *standing = tac_hub_find_room(hub, NULL);
    bool is_used = standing && has_players(standing);
    agones->default_uses += agones->default_had_players && !is_used;
    agones->default_had_players = is_used;
    uint64_t open = 0, most = hub->context.limits.max_rooms;
    for (size_t i = 0; i < hub->rooms.count; i++)
        open += hub->rooms.items[i]->phase != TAC_ROOM_CLOSED;
    return (tac_agones_load){.rooms = open - (standing && !is_used),
                             .most_rooms = most - (standing && most > 1),
                             .ended = hub->rooms_opened - open + agones->default_uses,
                             .is_opening = hub->opening.count > 0,
                             .is_ready = tac_hub_is_ready(hub, NULL)};
}

static void start(tac_agones *agones, tac_errand *errand, const char *target, const char *body)
{
    errand->deadline = agones->hub->context.awake + ERRAND_TIMEOUT;
    tac_errand_start(errand, agones->loop, agones->port, target, body);
}

/* True once for each errand. */
static bool has_ended(const tac_agones *agones, tac_errand *errand)
{
    if (agones->hub->context.awake >= errand->deadline)
        tac_errand_end(errand, UV_ETIMEDOUT);
    if (errand->phase != TAC_ERRAND_ENDED)
        return false;
    errand->phase = TAC_ERRAND_IDLE;
    return true;
}

typedef tac_status body_reader(const tac_node *body, tac_agones_record *record, tac_error *error);

/* Its status is the errand's. `read` may be NULL. */
static tac_error outcome_of(tac_agones *agones, const tac_errand *errand, body_reader *read)
{
    tac_error cause = {0}, outcome = {0};
    tac_arena arena = {0};
    tac_node body;
    tac_status status =
        errand->failure != 0
            ? tac_fail(&cause, TAC_ERROR_SYSTEM, NULL, "%s", uv_strerror(errand->failure))
            : tac_agones_parse_reply(errand->reply.bytes, errand->reply.size, &arena, &body, &cause);
    if (status == TAC_OK && read)
        status = read(&body, &agones->record, &cause);
    tac_arena_free(&arena);
    if (status != TAC_OK)
        tac_fail(&outcome, status, NULL, "%s on port %u: %s%s%s", errand->target, (uint32_t)agones->port,
                 cause.field, cause.field[0] ? ": " : "", cause.message);
    return outcome;
}

static void keep_pinging(tac_agones *agones)
{
    tac_context *context = &agones->hub->context;
    if (has_ended(agones, &agones->ping)) {
        tac_error outcome = outcome_of(agones, &agones->ping, NULL);
        tac_warn_once(context, &agones->last_ping_failure, &outcome, "Agones has missed a health ping");
    }
    if (agones->ping.phase == TAC_ERRAND_IDLE && context->awake >= agones->next_ping) {
        agones->next_ping = context->awake + INTERVAL;
        start(agones, &agones->ping, "POST /health", "{}");
    }
}

static void tell_what_is_new(const tac_agones *agones)
{
    tac_context *context = &agones->hub->context;
    const tac_steward *steward = &agones->steward;
    if (!steward->has_begun && !agones->record.has_counter)
        TAC_LOG(context, TAC_LOG_WARNING,
                "the GameServer has no counter \"rooms\", so Agones is not told of them");
    if (strcmp(steward->last.state_name, agones->record.state_name) != 0)
        TAC_LOG(context, TAC_LOG_INFO, "Agones has this server as %s", agones->record.state_name);
}

static void take_step(tac_agones *agones)
{
    static const char *const targets[] = {[TAC_AGONES_ASK_READY] = "POST /ready",
                                          [TAC_AGONES_ASK_ALLOCATE] = "POST /allocate",
                                          [TAC_AGONES_ASK_SHUTDOWN] = "POST /shutdown",
                                          [TAC_AGONES_SET_CAPACITY] = "PATCH /v1beta1/counters/rooms",
                                          [TAC_AGONES_MOVE_COUNT] = "PATCH /v1beta1/counters/rooms",
                                          [TAC_AGONES_STOP] = NULL};
    tell_what_is_new(agones);
    tac_agones_load load = measure_load(agones);
    tac_agones_step step =
        tac_steward_decide(&agones->steward, &agones->record, &load, agones->hub->context.awake);
    char body[64] = "{}";
    if (step.verb == TAC_AGONES_SET_CAPACITY)
        (void)snprintf(body, sizeof body, "{\"capacity\":\"%" PRId64 "\"}", step.amount);
    if (step.verb == TAC_AGONES_MOVE_COUNT)
        (void)snprintf(body, sizeof body, "{\"countDiff\":\"%" PRId64 "\"}", step.amount);
    if (step.verb == TAC_AGONES_STOP && !agones->hub->stopping)
        tac_hub_stop(agones->hub);
    agones->stage = TAC_AGONES_STEPPING;
    if (targets[step.verb])
        start(agones, &agones->errand, targets[step.verb], body);
}

static void go_on(tac_agones *agones)
{
    static body_reader *const readers[] = {tac_agones_read_server, tac_agones_read_counter, NULL};
    tac_agones_stage stage = agones->stage;
    tac_error outcome = outcome_of(agones, &agones->errand, readers[stage]);
    if (outcome.status != TAC_OK) {
        if (stage == TAC_AGONES_STEPPING)
            tac_steward_doubt(&agones->steward);
    } else if (stage == TAC_AGONES_READING_SERVER && agones->record.has_counter) {
        agones->stage = TAC_AGONES_READING_COUNTER;
        start(agones, &agones->errand, "GET /v1beta1/counters/rooms", "");
    } else if (stage != TAC_AGONES_STEPPING) {
        take_step(agones);
    }
    if (agones->errand.phase == TAC_ERRAND_IDLE)
        tac_warn_once(&agones->hub->context, &agones->last_failure, &outcome, "Agones will be asked again");
}

void tac_agones_poll(tac_agones *agones)
{
    if (agones->port == 0 || agones->is_parting)
        return;
    keep_pinging(agones);
    if (has_ended(agones, &agones->errand))
        go_on(agones);
    uint64_t now = agones->hub->context.awake;
    if (agones->errand.phase == TAC_ERRAND_IDLE && now >= agones->next_round) {
        agones->next_round = now + INTERVAL;
        agones->stage = TAC_AGONES_READING_SERVER;
        start(agones, &agones->errand, "GET /gameserver", "");
    }
}

/* Otherwise Agones takes the exit for a crash, and some versions' sidecar waits out the pod's grace period.
 */
bool tac_agones_part(tac_agones *agones)
{
    if (agones->port == 0 || agones->steward.last.state == TAC_AGONES_SHUTDOWN)
        return true;
    if (!agones->is_parting) {
        agones->is_parting = true;
        tac_errand_end(&agones->errand, UV_ECANCELED);
        start(agones, &agones->errand, "POST /shutdown", "{}");
    }
    if (!has_ended(agones, &agones->errand))
        return agones->errand.phase == TAC_ERRAND_IDLE;
    tac_error outcome = outcome_of(agones, &agones->errand, NULL);
    if (outcome.status != TAC_OK)
        TAC_LOG(&agones->hub->context, TAC_LOG_WARNING, "Agones was not told of the stop: %s",
                outcome.message);
    return true;
}

void tac_agones_close(tac_agones *agones)
{
    tac_errand_free(&agones->ping);
    tac_errand_free(&agones->errand);
}
