/* Queries and a room's state. Each is read from a copy of the world, beside the ticks. */
#include <inttypes.h>
#include <stdio.h>

#include <tactus/convert.h>

#include "api/call.h"
#include "api/json.h"

typedef struct reading {
    tac_inquiry inquiry; /* until the room has it */
    uint64_t tick;       /* that was asked for; 0 for the next */
    const char *type;
    char headers[96];
} reading;

static void release(void *state)
{
    tac_arena_free(&((reading *)state)->inquiry.arena);
}

static void send_reading(void *context, const tac_error *refusal)
{
    tac_call *call = context;
    const reading *state = call->state;
    tac_call_take_back(call);
    if (refusal)
        tac_call_fail(call, TAC_HTTP_UNAVAILABLE, refusal);
    else if (call->error.status != TAC_OK)
        tac_call_fail(call, TAC_HTTP_REFUSED, &call->error);
    else
        tac_call_send(call, (tac_http_reply){TAC_HTTP_OK, state->type, state->headers});
}

static void inquire(tac_call *call, tac_room *room, const char *type,
                    void (*read)(void *context, const tac_world *world, const tac_packet *results))
{
    reading *state = call->state;
    state->type = type;
    state->inquiry.role = TAC_ROLE_BACKEND;
    state->inquiry.reader = (tac_reader){read, send_reading, call};
    bool is_held_there = room->terms.is_paused && room->step_until <= room->tick &&
                         state->tick == room->tick && !tac_room_is_ticking(room);
    tac_error error;
    call->is_lent = tac_room_inquire(room, state->inquiry, is_held_there ? 0 : state->tick, &error) == TAC_OK;
    if (call->is_lent)
        state->inquiry.arena = (tac_arena){0};
    else
        tac_call_fail(call, error.field[0] ? TAC_HTTP_REFUSED : TAC_HTTP_UNAVAILABLE, &error);
}

/* ---- Queries ---- */

static tac_status read_queries(tac_call *call, tac_error *error)
{
    reading *state = call->state;
    tac_inquiry *inquiry = &state->inquiry;
    inquiry->listed = tac_node_find(&call->document, "queries") != NULL;
    tac_status status = TAC_CHECK_KEYS(&call->document, error, "query", "queries", "tick");
    if (status == TAC_OK)
        status = tac_read_whole(&call->document, "tick", TAC_LAST_SCENE_TICK, &state->tick, error);
    if (status == TAC_OK)
        status = tac_queries_read(&(tac_message){.type = TAC_MESSAGE_QUERY, .map = call->document},
                                  &inquiry->arena, &inquiry->queries, &inquiry->count, error);
    return status;
}

static void take_refusal(tac_call *call, const tac_packet *results)
{
    tac_message refusal;
    if (tac_message_read(results->frame.bytes + TAC_FRAME_HEADER_SIZE,
                         results->frame.size - TAC_FRAME_HEADER_SIZE, &call->arena, &refusal,
                         &call->error) == TAC_OK)
        tac_fail(&call->error, refusal.status, refusal.field, "%s", refusal.text);
}

static void write_results(void *context, const tac_world *world, const tac_packet *results)
{
    tac_call *call = context;
    json_t *message = tac_json_of_packet(results), *list = json_object_get(message, "results");
    if (message && !list)
        take_refusal(call, results);
    tac_json_append(&call->output,
                    json_pack("{sI sO}", "tick", (json_int_t)tac_world_tick(world), "results", list));
    json_decref(message);
}

static void query(tac_call *call, tac_room *room)
{
    inquire(call, room, TAC_JSON_TYPE, write_results);
}

const tac_route tac_route_query = {.method = "POST",
                                   .path = "/v1/rooms/{name}/query",
                                   .act = query,
                                   .read = read_queries,
                                   .needs_room = true,
                                   .body = TAC_BODY_LARGE,
                                   .state_size = sizeof(reading),
                                   .release = release};

/* ---- The saved world ---- */

static void save_world(void *context, const tac_world *world, const tac_packet *none)
{
    (void)none;
    tac_call *call = context;
    reading *state = call->state;
    tac_buffer_append_world(&call->output, world);
    (void)snprintf(state->headers, sizeof state->headers,
                   "Tactus-Tick: %" PRIu64 "\r\nTactus-Checksum: %016" PRIx64 "\r\n", tac_world_tick(world),
                   tac_world_checksum(world));
}

static void get_state(tac_call *call, tac_room *room)
{
    inquire(call, room, "application/octet-stream", save_world);
}

const tac_route tac_route_get_state = {.method = "GET",
                                       .path = "/v1/rooms/{name}/state",
                                       .act = get_state,
                                       .needs_room = true,
                                       .state_size = sizeof(reading)};

/* ---- Its bodies ---- */

static json_t *json_of_vector(tac_vec3 vector)
{
    return json_pack("[fff]", tac_to_double(vector.x), tac_to_double(vector.y), tac_to_double(vector.z));
}

static json_t *json_of_body(const tac_body_info *body)
{
    static const char *const types[] = {
        [TAC_DYNAMIC] = "dynamic", [TAC_KINEMATIC] = "kinematic", [TAC_STATIC] = "static"};
    const tac_quat *turn = &body->rotation;
    return json_pack("{sI ss? ss so s[ffff] so so sb}", "id", (json_int_t)body->id, "name", body->name,
                     "type", types[body->type], "position", json_of_vector(body->position), "rotation",
                     tac_to_double(turn->x), tac_to_double(turn->y), tac_to_double(turn->z),
                     tac_to_double(turn->w), "velocity", json_of_vector(body->velocity), "angular_velocity",
                     json_of_vector(body->angular_velocity), "asleep", body->asleep);
}

/* One at a time, since a tree of them all would take ten times the memory of its text. */
static void write_bodies(void *context, const tac_world *world, const tac_packet *none)
{
    (void)none;
    tac_buffer *out = &((tac_call *)context)->output;
    char head[96];
    int size =
        snprintf(head, sizeof head, "{\"tick\":%" PRIu64 ",\"checksum\":\"%016" PRIx64 "\",\"bodies\":[",
                 tac_world_tick(world), tac_world_checksum(world));
    tac_buffer_append(out, head, (size_t)size);
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++) {
        tac_buffer_append(out, i > 0 ? "," : "\n", 1);
        tac_json_append(out, json_of_body(&body));
    }
    tac_buffer_append(out, "]}\n", strlen("]}\n"));
}

static void get_bodies(tac_call *call, tac_room *room)
{
    inquire(call, room, TAC_JSON_TYPE, write_bodies);
}

const tac_route tac_route_get_bodies = {.method = "GET",
                                        .path = "/v1/rooms/{name}/bodies",
                                        .act = get_bodies,
                                        .needs_room = true,
                                        .state_size = sizeof(reading)};
