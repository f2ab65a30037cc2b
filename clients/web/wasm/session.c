/* The C client's session, for src/engine/lockstep.ts to put on a WebSocket. Times are milliseconds. */
#include <stdlib.h>

#include <tactus/internal/documents.h>
#include <tactus/internal/inputs.h>
#include <tactus/internal/interest.h>
#include <tactus/internal/replay.h>

#include "bridge.h"

typedef struct web_session {
    tac_session *session;
    tac_buffer received;
    tac_bytes unread; /* the end of that */
} web_session;

/* Takes the options of docs/bindings.md. */
WEB_EXPORT web_session *web_session_create(double now)
{
    tac_node map;
    tac_flat_options options;
    if (!web_parse(&map) || !web_check(tac_flat_read_options(&map, &options, web_error())))
        return NULL;
    options.join.host = web_host();
    options.join.decompress = tac_zstd_decompress;
    web_session *made = calloc(1, sizeof *made);
    if (!web_check(made ? tac_session_create(&options.join, (uint64_t)now, &made->session, web_error())
                        : tac_out_of_memory(web_error())) ||
        !made) {
        free(made);
        return NULL;
    }
    tac_session_set_transport(made->session, TAC_TRANSPORT_REDIALS);
    return made;
}

WEB_EXPORT void web_session_destroy(web_session *self)
{
    tac_session_destroy(self->session);
    tac_buffer_free(&self->received);
    free(self);
}

WEB_EXPORT const tac_session *web_session_inner(const web_session *self)
{
    return self->session;
}

WEB_EXPORT const tac_world *web_session_world(const web_session *self, bool predicted)
{
    return predicted ? tac_session_predicted_world(self->session) : tac_session_world(self->session);
}

/* Takes one message. All of the last one must have been read. */
WEB_EXPORT void web_session_give(web_session *self)
{
    const tac_bytes message = web_inbox();
    uint8_t length[TAC_FRAME_HEADER_SIZE];
    for (size_t i = 0; i < sizeof length; i++)
        length[i] = (uint8_t)(message.size >> (8 * (sizeof length - 1 - i)));
    tac_buffer_clear(&self->received);
    tac_buffer_append(&self->received, length, sizeof length);
    tac_buffer_append(&self->received, message.bytes, message.size);
    self->unread = (tac_bytes){self->received.bytes, self->received.failed ? 0 : self->received.size};
    if (tac_buffer_status(&self->received, web_error()) != TAC_OK)
        tac_session_fail(self->session, web_error());
}

WEB_EXPORT bool web_session_notice(web_session *self, double now)
{
    tac_notice notice = tac_notice_default();
    if (!tac_session_receive(self->session, &self->unread, (uint64_t)now, &notice))
        return false;
    tac_flat_write_notice(web_outbox(), &notice, self->session);
    return true;
}

WEB_EXPORT double web_session_advance(web_session *self, double now)
{
    return (double)tac_session_advance(self->session, (uint64_t)now);
}

WEB_EXPORT uint32_t web_session_link_number(const web_session *self)
{
    return tac_session_link_number(self->session);
}

/* Moves all that is to be sent to the outbox, as frames. */
WEB_EXPORT void web_session_output(web_session *self)
{
    const tac_bytes output = tac_session_output(self->session);
    tac_buffer_append(web_outbox(), output.bytes, output.size);
    tac_session_sent(self->session, output.size);
}

/* Takes the cause, as text. */
WEB_EXPORT void web_session_fail(web_session *self)
{
    tac_node cause;
    bool is_text = web_parse(&cause) && cause.type == TAC_NODE_TEXT;
    tac_fail(web_error(), TAC_ERROR_SYSTEM, NULL, "%s", is_text ? cause.text : "the connection failed");
    tac_session_fail(self->session, web_error());
}

WEB_EXPORT void web_session_leave(web_session *self)
{
    tac_session_leave(self->session);
}

/* This and the next three return the number that the answer or the results will carry. */
WEB_EXPORT double web_session_send(web_session *self, double tick, double expires)
{
    tac_node map;
    tac_command command;
    const tac_timing timing = {sizeof timing, web_whole(tick), web_whole(expires)};
    uint64_t sequence = 0;
    if (web_parse(&map) && web_check(tac_command_decode(&map, web_arena(), &command, web_error())))
        web_check(tac_session_send(self->session, &command, &timing, &sequence, web_error()));
    return (double)sequence;
}

WEB_EXPORT double web_session_query(web_session *self, double tick)
{
    tac_node map;
    tac_query query;
    uint64_t echo = 0;
    if (web_parse(&map) && web_check(tac_query_decode(&map, web_arena(), &query, web_error())))
        web_check(tac_session_query(self->session, web_whole(tick), &query, 1, &echo, web_error()));
    return (double)echo;
}

WEB_EXPORT double web_session_say(web_session *self, uint32_t to)
{
    uint64_t sequence = 0;
    web_check(
        tac_session_say(self->session, to, web_inbox().bytes, web_inbox().size, &sequence, web_error()));
    return (double)sequence;
}

/* Takes the body's name, unless `id` is given. */
WEB_EXPORT double web_session_lend(web_session *self, double id, uint32_t to, tac_access access)
{
    tac_node name;
    tac_ref body = {web_whole(id), NULL};
    uint64_t sequence = 0;
    if (body.id != TAC_NO_ID ||
        (web_parse(&name) && web_check(tac_node_text(&name, "body", &body.name, web_error()))))
        web_check(tac_session_lend(self->session, body, to, access, &sequence, web_error()));
    return (double)sequence;
}

/* Takes the axes as 16-bit steps. */
WEB_EXPORT bool web_session_set_input(web_session *self, double body, uint32_t buttons)
{
    const tac_bytes axes = web_inbox();
    return web_check(tac_session_set_input(self->session, web_whole(body), (const void *)axes.bytes,
                                           (uint32_t)(axes.size / sizeof(int16_t)), buttons, web_error()));
}

WEB_EXPORT bool web_session_set_interest(web_session *self)
{
    tac_message message;
    tac_interest interest;
    return web_check(
               tac_message_read(web_inbox().bytes, web_inbox().size, web_arena(), &message, web_error())) &&
           web_check(tac_interest_read(&message, &interest, web_error())) &&
           web_check(tac_session_set_interest(self->session, &interest, web_error()));
}

WEB_EXPORT bool web_session_frame(web_session *self, double now)
{
    return web_check(tac_session_frame(self->session, now, web_error()));
}

WEB_EXPORT double web_session_next_id(const web_session *self)
{
    return (double)tac_session_next_id(self->session);
}

WEB_EXPORT double web_session_shown_tick(const web_session *self)
{
    return (double)tac_session_shown_tick(self->session);
}

WEB_EXPORT void web_session_stats(const web_session *self)
{
    tac_flat_write_stats(web_outbox(), self->session);
}
