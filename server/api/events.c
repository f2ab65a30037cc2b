/* A stream of a room's events. It neither joins the room nor keeps it from unloading. */
#include "api/journal.h"

/* So that proxies keep the connection, and a reader that has vanished is found. */
#define HEARTBEAT_INTERVAL (15 * TAC_SECOND)

enum { MOST_UNSENT = 64 * 1024 };

typedef struct stream {
    tac_journal *journal;
    uint64_t read;     /* the number of the last entry that it has had */
    uint64_t wrote_at; /* in time awake */
} stream;

static void write_bytes(tac_call *call, const void *bytes, size_t size)
{
    ((stream *)call->state)->wrote_at = call->api->hub->context.awake;
    tac_exchange_write(call->exchange, bytes, size);
}

/* For this stream alone. */
static void write_notice(tac_call *call, const char *kind, json_t *json)
{
    const stream *state = call->state;
    tac_buffer_clear(&call->output);
    tac_journal_format(state->journal, state->read, kind, json, &call->output);
    if (call->output.failed)
        tac_call_close(call);
    else
        write_bytes(call, call->output.bytes, call->output.size);
}

static void write_gap(tac_call *call, const char *why)
{
    write_notice(call, "gap", json_pack("{ss ss}", "type", "gap", "message", why));
}

static void catch_up(tac_call *call)
{
    stream *state = call->state;
    const tac_journal *journal = state->journal;
    if (state->read < journal->dropped) {
        state->read = journal->dropped;
        write_gap(call, "this stream fell behind by more than the room keeps (--max-event-backlog)");
    }
    while (call->exchange && state->read < journal->written &&
           tac_exchange_unsent(call->exchange) < MOST_UNSENT) {
        const tac_buffer *entry = tac_journal_entry(journal, ++state->read);
        write_bytes(call, entry->bytes, entry->size);
    }
}

static void pump(tac_call *call)
{
    const stream *state = call->state;
    const tac_context *context = &call->api->hub->context;
    if (call->expires != 0 && context->date >= call->expires)
        tac_call_close(call);
    if (!call->exchange || tac_exchange_unsent(call->exchange) > 0)
        return;
    catch_up(call);
    if (!state->journal->room && state->read == state->journal->written)
        tac_call_close(call);
    else if (call->exchange && context->awake - state->wrote_at >= HEARTBEAT_INTERVAL)
        write_bytes(call, ":\n\n", strlen(":\n\n"));
}

static void on_turn(tac_call *call, tac_room *room)
{
    (void)room;
    pump(call);
}

static void open_stream(tac_call *call, tac_room *room)
{
    stream *state = call->state;
    tac_journal *journal = state->journal = tac_journal_of(call->api, room);
    if (!journal) {
        tac_call_reply(call, TAC_HTTP_OK, NULL);
        return;
    }
    journal->readers++;
    const tac_http_reply reply = {TAC_HTTP_OK, "text/event-stream", "X-Accel-Buffering: no\r\n"};
    if (!tac_call_open(call, reply, TAC_HTTP_ENDLESS, pump))
        return;
    tac_call_watch(call, room, on_turn);
    if (!tac_journal_parse_id(journal, call->last_event_id, &state->read)) {
        state->read = journal->written;
        if (call->last_event_id[0])
            write_gap(call, "what followed Last-Event-ID is no longer kept");
    }
    uint64_t tick = room->tick < journal->first_tick ? journal->first_tick - 1 : room->tick;
    if (call->exchange)
        write_notice(call, "ready", json_pack("{ss sI}", "type", "ready", "tick", (json_int_t)tick));
}

static void release(void *state)
{
    tac_journal *journal = ((stream *)state)->journal;
    if (!journal)
        return;
    journal->readers--;
    journal->read_at = journal->api->hub->context.awake;
}

const tac_route tac_route_events = {.method = "GET",
                                    .path = "/v1/rooms/{name}/events",
                                    .act = open_stream,
                                    .needs_room = true,
                                    .state_size = sizeof(stream),
                                    .release = release};
