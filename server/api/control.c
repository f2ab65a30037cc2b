/* Pausing, stepping, resuming and closing a room, and kicking its clients. */
#include <stdlib.h>

#include "api/call.h"
#include "api/json.h"

static void reply_empty(tac_call *call)
{
    tac_call_send(call, (tac_http_reply){.status = TAC_HTTP_NO_CONTENT});
}

/* A resting room's replay says that it is paused, as a tick's does of whatever came before it. */
static void reply_once_stored(tac_call *call, tac_room *room)
{
    if (room->phase == TAC_ROOM_CLOSED)
        tac_call_fail_closed(call, room);
    else if (tac_call_is_stored(call, room))
        tac_call_reply_room(call, TAC_HTTP_OK, room);
}

static void pause_room(tac_call *call, tac_room *room)
{
    tac_room_pause(room);
    tac_call_watch_change(call, room, reply_once_stored);
}

const tac_route tac_route_pause = {
    .method = "POST", .path = "/v1/rooms/{name}/pause", .act = pause_room, .needs_room = true};

static void reply_once_resumed(tac_call *call, tac_room *room)
{
    if (room->phase == TAC_ROOM_CLOSED && !call->api->hub->stopping)
        tac_call_reply_room(call, TAC_HTTP_OK, room);
    else
        reply_once_stored(call, room);
}

static void resume_room(tac_call *call, tac_room *room)
{
    tac_room_resume(room);
    tac_call_watch_change(call, room, reply_once_resumed);
}

const tac_route tac_route_resume = {
    .method = "POST", .path = "/v1/rooms/{name}/resume", .act = resume_room, .needs_room = true};

static tac_status read_step(tac_call *call, tac_error *error)
{
    tac_status status = TAC_CHECK_KEYS(&call->document, error, "tick");
    return status == TAC_OK ? tac_node_whole(tac_node_find(&call->document, "tick"), "tick", 0,
                                             TAC_LAST_SCENE_TICK, call->state, error)
                            : status;
}

static void reply_once_there(tac_call *call, tac_room *room)
{
    uint64_t tick = *(const uint64_t *)call->state;
    bool is_stored = tac_call_is_stored(call, room);
    if (room->tick >= tick && is_stored)
        tac_call_reply_room(call, TAC_HTTP_OK, room);
    else if (room->phase == TAC_ROOM_CLOSED)
        tac_call_fail_closed(call, room);
    else if (room->tick < tick && room->step_until < tick)
        TAC_CALL_FAIL(call, TAC_HTTP_CONFLICT, TAC_ERROR_EXPIRED, "tick",
                      "the room was paused or resumed on its way there, at tick %U", room->tick);
    else if (room->outcome == TAC_TURN_HALTED)
        TAC_CALL_FAIL(call, TAC_HTTP_CONFLICT, room->fault.status, "tick", "the room halted at tick %U: %s",
                      room->tick, room->fault.message);
}

static void report_progress(tac_call *call)
{
    if (call->room && call->room->outcome == TAC_TURN_TICKED)
        tac_call_reply_room(call, TAC_HTTP_ACCEPTED, call->room);
}

/* A tick that has begun cannot be called back. A pause that is already stored needs no keyframe. */
static void step_room(tac_call *call, tac_room *room)
{
    uint64_t tick = *(const uint64_t *)call->state;
    uint64_t reached = room->tick + tac_room_is_ticking(room);
    if (tick < reached) {
        TAC_CALL_FAIL(call, TAC_HTTP_CONFLICT, TAC_ERROR_EXPIRED, "tick", "%U has passed; the room is at %U",
                      tick, reached);
        return;
    }
    tac_room_step_to(room, tick > room->step_until ? tick : room->step_until);
    bool wants_keyframe = room->wants_keyframe;
    tac_call_watch_change(call, room, reply_once_there);
    room->wants_keyframe = wants_keyframe;
    call->on_deadline = report_progress;
}

const tac_route tac_route_step = {.method = "POST",
                                  .path = "/v1/rooms/{name}/step",
                                  .act = step_room,
                                  .read = read_step,
                                  .needs_room = true,
                                  .state_size = sizeof(uint64_t)};

static void reply_once_closed(tac_call *call, tac_room *room)
{
    if (room->phase != TAC_ROOM_CLOSED)
        return;
    if (room->is_suspended)
        tac_call_fail_closed(call, room);
    else if (room->fault.status != TAC_OK)
        TAC_CALL_FAIL(call, TAC_HTTP_FAILED, room->fault.status, NULL,
                      "the room has closed, but its replay is not sealed: %s", room->fault.message);
    else
        tac_call_reply_room(call, TAC_HTTP_OK, room);
}

/* A server that is stopping may have suspended the room, which is then not over. */
static void close_room(tac_call *call, tac_room *room)
{
    if (room) {
        tac_room_close(room);
        tac_call_watch(call, room, reply_once_closed);
    } else if (call->api->hub->stopping) {
        tac_call_fail_closed(call, NULL);
    } else {
        reply_empty(call);
    }
}

const tac_route tac_route_close_room = {.method = "DELETE", .path = "/v1/rooms/{name}", .act = close_room};

typedef struct kick {
    uint32_t issuer;
    const char *reason;
} kick;

static tac_status read_kick(tac_call *call, tac_error *error)
{
    enum { MOST_DIGITS = 9, LONGEST_REASON = 200 };
    kick *state = call->state;
    size_t digits = strspn(call->item, "0123456789");
    if (digits > MOST_DIGITS || call->item[digits] != '\0')
        return tac_fail(error, TAC_ERROR_INVALID, "issuer", "expected a client's number, found %q",
                        call->item);
    state->issuer = (uint32_t)strtoul(call->item, NULL, 10);
    state->reason = "a backend has removed you";
    const tac_node *reason = tac_node_find(&call->document, "reason");
    tac_status status = TAC_CHECK_KEYS(&call->document, error, "reason");
    if (status == TAC_OK && reason)
        status = tac_node_text(reason, "reason", &state->reason, error);
    if (status == TAC_OK && strlen(state->reason) > LONGEST_REASON)
        return tac_fail(error, TAC_ERROR_INVALID, "reason", "may be %u bytes at most",
                        (uint32_t)LONGEST_REASON);
    return status;
}

/* A leave waits behind its sender's geometry. */
static void reply_once_gone(tac_call *call, tac_room *room)
{
    if (room->phase != TAC_ROOM_CLOSED && tac_room_first_held(room, ((const kick *)call->state)->issuer))
        call->misses_turn = true;
    else if (tac_call_is_stored(call, room))
        reply_empty(call);
    else if (room->phase == TAC_ROOM_CLOSED)
        tac_call_fail_closed(call, room);
}

/* Issuers are never given out again, so a retry cannot hit another client. */
static void kick_client(tac_call *call, tac_room *room)
{
    const kick *state = call->state;
    if (state->issuer <= TAC_SERVER_ISSUER || state->issuer >= room->next_issuer ||
        state->issuer == room->submissions.issuer) {
        TAC_CALL_FAIL(call, TAC_HTTP_NOT_FOUND, TAC_ERROR_NOT_FOUND, "issuer",
                      "the room has had no client %u", state->issuer);
        return;
    }
    tac_member *member = tac_room_find_member(room, state->issuer);
    if (member)
        tac_hub_kick(room, member, state->reason);
    tac_call_watch_change(call, room, reply_once_gone);
}

const tac_route tac_route_kick = {.method = "POST",
                                  .path = "/v1/rooms/{name}/clients/{issuer}/kick",
                                  .act = kick_client,
                                  .read = read_kick,
                                  .needs_room = true,
                                  .state_size = sizeof(kick)};
