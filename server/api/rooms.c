/* Rooms as JSON. */
#include <stdlib.h>

#include "api/call.h"
#include "api/json.h"
#include "hub/peer.h"

/* The first four are those of tac_room_state. */
const char *const tac_api_room_states[TAC_API_ROOM_STATES] = {"running", "slow",     "paused", "halted",
                                                              "stalled", "unloaded", "closed"};
enum { STALLED = TAC_ROOM_HALTED + 1, UNLOADED, CLOSED };

size_t tac_api_room_state(const tac_room *room)
{
    if (room->phase != TAC_ROOM_OPEN)
        return CLOSED;
    if (tac_room_is_ailing(room))
        return STALLED;
    if (room->is_unloaded)
        return UNLOADED;
    return room->terms.is_paused && room->state != TAC_ROOM_HALTED ? TAC_ROOM_PAUSED : room->state;
}

const char *tac_api_live_replay(const tac_room *room)
{
    const char *slash = room && room->replay_path ? strrchr(room->replay_path, '/') : NULL;
    return slash ? slash + 1 : NULL;
}

/* All that is shown of a room but its clients, so that a worker can write a long list. */
typedef struct summary {
    tac_room_name name;
    char replay[2 * TAC_LONGEST_ROOM_NAME];
    const char *state;
    tac_room_terms terms;
    uint64_t tick, clients;
    uint32_t tick_rate, bodies;
    bool keeps_bodies, is_durable;
} summary;

static summary summarise(const tac_room *room)
{
    summary made = {.state = tac_api_room_states[tac_api_room_state(room)],
                    .terms = room->terms,
                    .tick = room->tick,
                    .clients = room->members.count,
                    .tick_rate = room->clock.rate,
                    .bodies = room->body_count,
                    .keeps_bodies = room->simulation.keep_bodies,
                    .is_durable = room->is_durable};
    memcpy(made.name.text, room->name, sizeof made.name.text);
    const char *replay = tac_api_live_replay(room);
    if (replay)
        memcpy(made.replay, replay, strnlen(replay, sizeof made.replay - 1));
    return made;
}

static json_t *json_of_summary(const summary *room)
{
    return json_pack("{ss ss sI sI sI sI sb sI sI sb sb ss?}", "name", room->name.text, "state", room->state,
                     "tick", (json_int_t)room->tick, "tick_rate", (json_int_t)room->tick_rate, "body_count",
                     (json_int_t)room->bodies, "client_count", (json_int_t)room->clients, "paused",
                     room->terms.is_paused, "last_tick", (json_int_t)room->terms.last_tick, "idle_seconds",
                     (json_int_t)room->terms.idle_seconds, "keep_bodies", room->keeps_bodies, "durable",
                     room->is_durable, "replay", room->replay[0] ? room->replay : NULL);
}

static json_t *json_of_member(const tac_member *member)
{
    return json_pack("{sI ss ss ss ss ss?}", "issuer", (json_int_t)member->issuer, "name", member->name,
                     "role", tac_role_name(member->role), "mode", tac_mode_name(member->mode), "presence",
                     member->peer ? "here" : "away", "address", member->peer ? member->peer->address : NULL);
}

void tac_call_reply_room(tac_call *call, tac_http_status status, const tac_room *room)
{
    const summary facts = summarise(room);
    json_t *json = json_of_summary(&facts), *clients = json_array();
    for (size_t i = 0; i < room->members.count; i++)
        call->output.failed |= json_array_append_new(clients, json_of_member(room->members.items[i])) != 0;
    call->output.failed |= json_object_set_new(json, "clients", clients) != 0;
    if (tac_room_is_stuck(room))
        call->output.failed |= json_object_set_new(json, "fault", json_string(room->fault.message)) != 0;
    tac_call_reply(call, status, json);
}

static void get_room(tac_call *call, tac_room *room)
{
    tac_call_reply_room(call, TAC_HTTP_OK, room);
}

const tac_route tac_route_get_room = {
    .method = "GET", .path = "/v1/rooms/{name}", .act = get_room, .needs_room = true};

typedef TAC_LIST(summary) summaries;

static int compare_names(const void *first, const void *second)
{
    return strcmp(((const summary *)first)->name.text, ((const summary *)second)->name.text);
}

static void write_list(tac_call *call)
{
    summaries *rooms = call->state;
    qsort(rooms->items, rooms->count, sizeof *rooms->items, compare_names);
    json_t *list = json_array();
    for (size_t i = 0; i < rooms->count; i++)
        call->output.failed |= json_array_append_new(list, json_of_summary(&rooms->items[i])) != 0;
    tac_json_append(&call->output, json_pack("{so}", "rooms", list));
}

static void send_list(tac_call *call)
{
    tac_call_send(call, (tac_http_reply){.status = TAC_HTTP_OK, .type = TAC_JSON_TYPE});
}

/* A list that left out the rooms still being taken up would tell a matchmaker that they were lost. */
static void list_rooms(tac_call *call, tac_room *none)
{
    (void)none;
    const tac_hub *hub = call->api->hub;
    summaries *rooms = call->state;
    call->awaits_opening = hub->recovering > 0;
    if (call->awaits_opening)
        return;
    if (!TAC_LIST_RESERVE(*rooms, hub->rooms.count + 1)) {
        tac_call_reply(call, TAC_HTTP_OK, NULL);
        return;
    }
    for (size_t i = 0; i < hub->rooms.count; i++) {
        const tac_room *room = hub->rooms.items[i];
        if (tac_call_may_list(call, room))
            rooms->items[rooms->count++] = summarise(room);
    }
    tac_call_lend(call, write_list, send_list);
}

static void release_list(void *state)
{
    free(((summaries *)state)->items);
}

const tac_route tac_route_list_rooms = {.method = "GET",
                                        .path = "/v1/rooms",
                                        .act = list_rooms,
                                        .state_size = sizeof(summaries),
                                        .release = release_list};
