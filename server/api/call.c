#include "api/call.h"

#include "api/json.h"

static void do_work(void *context)
{
    tac_call *call = context;
    call->work(call);
}

static void on_worked(void *context)
{
    tac_call *call = context;
    tac_context_set_time(&call->api->hub->context, uv_hrtime());
    tac_call_take_back(call);
    call->then(call);
}

void tac_call_lend(tac_call *call, void (*work)(tac_call *call), void (*then)(tac_call *call))
{
    call->is_lent = true;
    call->work = work;
    call->then = then;
    call->job = (tac_job){.work = do_work, .finish = on_worked, .context = call};
    tac_workers_run(&call->api->opener->runners->workers, &call->job);
}

void tac_call_take_back(tac_call *call)
{
    call->is_lent = false;
    call->api->has_ended_calls |= !call->exchange;
}

void tac_call_watch(tac_call *call, tac_room *room, void (*on_turn)(tac_call *call, tac_room *room))
{
    call->room = room;
    call->on_turn = on_turn;
}

/* A tick stores all that came before it. Without one, only a keyframe does. */
void tac_call_watch_change(tac_call *call, tac_room *room, void (*on_turn)(tac_call *call, tac_room *room))
{
    tac_call_watch(call, room, on_turn);
    call->misses_turn = room->working || room->outcome == TAC_TURN_PAUSED;
    room->wants_keyframe |= room->terms.is_paused;
    tac_room_attend(room);
}

/* The turn after one that could not write only tries that again. */
bool tac_call_is_stored(tac_call *call, const tac_room *room)
{
    if (room->phase == TAC_ROOM_CLOSED)
        return room->fault.status == TAC_OK;
    bool is_fresh = !call->misses_turn;
    call->misses_turn = room->outcome == TAC_TURN_PAUSED;
    return is_fresh &&
           (room->outcome == TAC_TURN_TICKED || (room->outcome == TAC_TURN_RESTED && !room->wants_keyframe));
}

void tac_call_forget_caller(void *call)
{
    tac_call *ended = call;
    ended->exchange = NULL;
    ended->api->has_ended_calls = true;
}

static void send_body(tac_call *call, tac_http_reply reply, tac_buffer *body)
{
    if (!call->exchange)
        return;
    call->api->replies[reply.status / 100]++;
    tac_exchange_reply(call->exchange, reply, body);
    tac_call_forget_caller(call);
}

/* A worker may still have the call's `output`. */
static void send_json(tac_call *call, tac_http_reply reply, json_t *json)
{
    tac_buffer body = {0};
    tac_json_append(&body, json);
    reply.type = TAC_JSON_TYPE;
    send_body(call, reply, &body);
    tac_buffer_free(&body);
}

void tac_call_send(tac_call *call, tac_http_reply reply)
{
    if (tac_buffer_status(&call->output, &call->error) == TAC_OK)
        send_body(call, reply, &call->output);
    else
        tac_call_fail_input(call, &call->error);
}

void tac_call_reply(tac_call *call, tac_http_status status, json_t *json)
{
    tac_json_append(&call->output, json);
    tac_call_send(call, (tac_http_reply){.status = status, .type = TAC_JSON_TYPE});
}

void tac_call_fail_with(tac_call *call, tac_http_reply reply, const tac_error *error)
{
    send_json(call, reply, tac_json_of_error(error));
}

void tac_call_fail(tac_call *call, tac_http_status status, const tac_error *error)
{
    tac_http_reply reply = {.status = status};
    if (status == TAC_HTTP_UNAUTHORIZED)
        reply.headers = "WWW-Authenticate: Bearer\r\n";
    if (status == TAC_HTTP_TOO_MANY || status == TAC_HTTP_UNAVAILABLE || status == TAC_HTTP_TIMEOUT)
        reply.headers = "Retry-After: 1\r\n";
    tac_call_fail_with(call, reply, error);
}

void tac_call_fail_input(tac_call *call, const tac_error *error)
{
    bool is_ours = error->status == TAC_ERROR_MEMORY || error->status == TAC_ERROR_SYSTEM;
    tac_call_fail(call, is_ours ? TAC_HTTP_UNAVAILABLE : TAC_HTTP_BAD_REQUEST, error);
}

void tac_call_fail_closed(tac_call *call, const tac_room *room)
{
    if (call->api->hub->stopping)
        TAC_CALL_FAIL(call, TAC_HTTP_UNAVAILABLE, TAC_ERROR_EXPIRED, NULL, "the server is stopping");
    else
        TAC_CALL_FAIL(call, TAC_HTTP_NOT_FOUND, TAC_ERROR_NOT_FOUND, "name", "the room %q closed at tick %U",
                      room->name, room->tick);
}

bool tac_call_open(tac_call *call, tac_http_reply reply, uint64_t length, void (*pump)(tac_call *call))
{
    if (!call->exchange)
        return false;
    call->api->replies[reply.status / 100]++;
    call->deadline = TAC_NEVER;
    call->pump = pump;
    if (!tac_exchange_open(call->exchange, reply, length))
        tac_call_forget_caller(call);
    return call->exchange != NULL;
}

void tac_call_close(tac_call *call)
{
    if (call->exchange)
        tac_exchange_close(call->exchange);
    tac_call_forget_caller(call);
}
