#include "hub/peer.h"

#include <stdio.h>
#include <stdlib.h>

#include "hub/aside.h"

#define GOODBYE_TIME (2 * TAC_SECOND)

tac_peer *tac_peer_create(tac_hub *hub, const char *address, tac_link link)
{
    tac_peer *peer = malloc(sizeof *peer);
    if (!peer)
        return NULL;
    *peer = (tac_peer){.hub = hub,
                       .next = hub->peers,
                       .since = hub->context.awake,
                       .outbox = {.context = &hub->context, .link = link}};
    (void)snprintf(peer->address, sizeof peer->address, "%s", address);
    if (hub->peers)
        hub->peers->previous = peer;
    hub->peers = peer;
    if (++hub->connections > hub->context.limits.max_connections)
        tac_peer_dismiss(peer, TAC_REASON_FULL, "the server has as many connections as it may");
    else if (hub->stopping)
        tac_hub_turn_away(hub, peer);
    return peer;
}

/* A stranger who only pings and goes, as a health check does, leaves no trace. */
static void log_departure(const tac_peer *peer, tac_reason reason, const char *why)
{
    tac_context *context = &peer->hub->context;
    bool ordinary = reason == TAC_REASON_NONE || reason == TAC_REASON_LEFT;
    if (reason == TAC_REASON_STOPPING || reason == TAC_REASON_RESTARTING || reason == TAC_REASON_CLOSED)
        return;
    if (peer->member && ordinary)
        TAC_LOG_LIMITED(context, TAC_LOG_INFO, "room %s: client %u left", peer->room->name,
                        peer->member->issuer);
    else if (peer->member)
        TAC_LOG_LIMITED(context, TAC_LOG_WARNING, "room %s: client %u was disconnected: %s", peer->room->name,
                        peer->member->issuer, why);
    else if (!ordinary)
        TAC_LOG_LIMITED(context, TAC_LOG_WARNING, "%s was turned away: %s", peer->address, why);
}

/* A client that has left, or has broken the protocol, is not waited for. */
static bool may_resume(const tac_member *member, tac_reason reason)
{
    return member && member->resumable &&
           (reason == TAC_REASON_NONE || reason == TAC_REASON_TIMEOUT || reason == TAC_REASON_TOO_SLOW ||
            reason == TAC_REASON_UNREADY || reason == TAC_REASON_REPLACED);
}

static bool depart(tac_peer *peer, tac_reason reason, const char *why)
{
    if (peer->phase >= TAC_PEER_DISMISSED)
        return false;
    if (may_resume(peer->member, reason)) {
        TAC_LOG_LIMITED(&peer->hub->context, TAC_LOG_INFO, "room %s: client %u is away: %s", peer->room->name,
                        peer->member->issuer, why);
        tac_room_park_member(peer->room, peer->member);
    } else {
        log_departure(peer, reason, why);
        if (peer->member)
            tac_room_remove_member(peer->room, peer->member, why);
    }
    peer->outbox.backlog = NULL;
    peer->member = NULL;
    peer->room = NULL;
    peer->phase = TAC_PEER_DISMISSED;
    peer->held = false;
    peer->since = peer->hub->context.awake;
    peer->hub->connections--;
    return true;
}

static void wake_nobody(void *context)
{
    (void)context;
}

void tac_peer_destroy(tac_peer *peer)
{
    if (peer->aside) {
        peer->has_closed = true;
        peer->outbox.link = (tac_link){wake_nobody, NULL};
        return;
    }
    if (peer->member && tac_member_is_leaving(peer->member))
        depart(peer, TAC_REASON_LEFT, TAC_CLIENT_LEFT);
    else
        depart(peer, TAC_REASON_NONE, "the connection closed");
    *(peer->previous ? &peer->previous->next : &peer->hub->peers) = peer->next;
    if (peer->next)
        peer->next->previous = peer->previous;
    tac_framer_free(&peer->framer);
    tac_outbox_free(&peer->outbox);
    free(peer);
}

static uint64_t milliseconds_until_retry(tac_reason reason)
{
    switch (reason) {
    case TAC_REASON_STOPPING:
    case TAC_REASON_FULL:
        return 5000;
    case TAC_REASON_RESTARTING:
    case TAC_REASON_UNREADY:
    case TAC_REASON_TIMEOUT:
    case TAC_REASON_TOO_SLOW:
        return 1000;
    default:
        return 0;
    }
}

void tac_peer_dismiss(tac_peer *peer, tac_reason reason, const char *why)
{
    if (depart(peer, reason, why))
        tac_outbox_say_last(&peer->outbox, (tac_message){.type = TAC_MESSAGE_GOODBYE,
                                                         .reason = reason,
                                                         .text = why,
                                                         .retry_after = milliseconds_until_retry(reason)});
}

uint64_t tac_peer_frame_limit(const tac_peer *peer)
{
    const tac_limits *limits = &peer->hub->context.limits;
    if (!peer->member)
        return limits->max_join_frame;
    return peer->member->role == TAC_ROLE_BACKEND ? limits->max_backend_frame : limits->max_player_frame;
}

static tac_reason reason_for_bad_stream(tac_status status)
{
    if (status == TAC_ERROR_MEMORY)
        return TAC_REASON_UNREADY;
    return status == TAC_ERROR_LIMIT ? TAC_REASON_TOO_LARGE : TAC_REASON_BAD_FRAME;
}

/* A refusal is longer than its command, so reading on would soon fill the send queue. */
static bool is_behind(const tac_peer *peer)
{
    return peer->outbox.counted > peer->hub->context.limits.max_send_queue / 4 * 3;
}

/* It is behind, or has sent more since the last sweep than its limits could allow. */
static bool is_flooding(const tac_peer *peer)
{
    enum { ACKS_AND_PINGS = 256, SWEEPS_A_SECOND = TAC_SECOND / TAC_SWEEP_INTERVAL };
    const tac_limits *limits = &peer->hub->context.limits;
    if (peer->phase >= TAC_PEER_DISMISSED || (peer->member && peer->member->role == TAC_ROLE_BACKEND))
        return false;
    return is_behind(peer) ||
           peer->load > limits->command_burst + limits->command_rate / SWEEPS_A_SECOND + ACKS_AND_PINGS;
}

/* A member that is not being read is not silent. */
static void ease_hold(tac_peer *peer)
{
    peer->load = 0;
    if (!peer->held)
        return;
    if (peer->member)
        peer->since = peer->hub->context.awake;
    peer->held = peer->aside || is_behind(peer);
    if (!peer->held)
        peer->outbox.link.wake(peer->outbox.link.context);
}

static void note_heard(tac_peer *peer)
{
    if (peer->phase == TAC_PEER_JOINED)
        peer->since = peer->hub->context.awake;
}

static void note_load(tac_peer *peer, size_t size)
{
    peer->load += size > 1024 ? size / 1024 : 1;
    peer->held = peer->aside || is_flooding(peer);
}

static void take_frame(tac_peer *peer, tac_bytes frame, tac_buffer *gathered)
{
    if (!tac_peer_put_aside(peer, frame, gathered))
        tac_peer_handle_frame(peer, frame, true);
}

bool tac_peer_expect(tac_peer *peer, uint64_t size)
{
    note_heard(peer);
    if (size > tac_peer_frame_limit(peer)) {
        tac_error why;
        tac_fail(&why, TAC_OK, NULL, "a message of %U bytes is past the limit of %U", size,
                 tac_peer_frame_limit(peer));
        tac_peer_dismiss(peer, TAC_REASON_TOO_LARGE, why.message);
    }
    return peer->phase < TAC_PEER_DISMISSED;
}

void tac_peer_receive_message(tac_peer *peer, tac_bytes message, tac_buffer *gathered)
{
    if (!tac_peer_expect(peer, message.size))
        return;
    if (peer->aside) {
        tac_buffer *later = &peer->aside->later;
        size_t begun = later->size;
        tac_buffer_append(later, (const uint8_t[TAC_FRAME_HEADER_SIZE]){0}, TAC_FRAME_HEADER_SIZE);
        tac_buffer_append(later, message.bytes, message.size);
        tac_message_end(later, begun);
        return;
    }
    take_frame(peer, message, gathered);
    note_load(peer, message.size);
}

void tac_peer_receive_latest(tac_peer *peer, tac_bytes message)
{
    if ((peer->aside ? is_flooding(peer) : peer->held) || !tac_peer_expect(peer, message.size))
        return;
    tac_peer_handle_frame(peer, message, false);
    note_load(peer, message.size);
}

void tac_peer_receive(tac_peer *peer, tac_bytes input)
{
    note_heard(peer);
    while (input.size > 0 && peer->phase < TAC_PEER_DISMISSED && !peer->aside) {
        tac_bytes frame;
        tac_error error;
        if (tac_framer_next(&peer->framer, &input, tac_peer_frame_limit(peer), &frame, &error) != TAC_OK)
            tac_peer_dismiss(peer, reason_for_bad_stream(error.status), error.message);
        else if (frame.bytes)
            take_frame(peer, frame, &peer->framer.pieces);
        note_load(peer, frame.size);
    }
    if (peer->aside && peer->phase < TAC_PEER_DISMISSED)
        tac_buffer_append(&peer->aside->later, input.bytes, input.size);
}

void tac_peer_go_on(tac_peer *peer, const tac_buffer *later)
{
    peer->aside = NULL;
    peer->held = is_flooding(peer);
    if (later->failed)
        tac_peer_dismiss(peer, TAC_REASON_UNREADY, "out of memory");
    tac_peer_receive(peer, (tac_bytes){later->bytes, later->size});
    if (peer->has_closed)
        tac_peer_destroy(peer);
    else
        peer->outbox.link.wake(peer->outbox.link.context);
}

static void check_outbox(tac_peer *peer)
{
    const tac_limits *limits = &peer->hub->context.limits;
    tac_outbox_fault fault = tac_outbox_check(&peer->outbox);
    tac_error why;
    if (fault == TAC_OUTBOX_SOUND)
        return;
    if (fault == TAC_OUTBOX_TOO_LARGE)
        tac_fail(&why, TAC_OK, NULL, "the client is %U bytes behind in reading", limits->max_send_queue);
    else if (fault == TAC_OUTBOX_TOO_OLD)
        tac_fail(&why, TAC_OK, NULL, "the client is %U ms behind in reading", limits->max_send_delay);
    else
        tac_out_of_memory(&why);
    tac_peer_dismiss(peer, fault == TAC_OUTBOX_NO_MEMORY ? TAC_REASON_UNREADY : TAC_REASON_TOO_SLOW,
                     why.message);
}

void tac_peer_check(tac_peer *peer)
{
    const tac_context *context = &peer->hub->context;
    ease_hold(peer);
    uint64_t waited = context->awake - peer->since;
    if (peer->phase >= TAC_PEER_DISMISSED) {
        if (waited > GOODBYE_TIME) {
            peer->phase = TAC_PEER_ABANDONED;
            peer->outbox.link.wake(peer->outbox.link.context);
        }
        return;
    }
    uint64_t timeout = peer->member ? context->limits.silence_timeout : context->limits.handshake_timeout;
    if (waited <= timeout * TAC_MILLISECOND) {
        check_outbox(peer);
        return;
    }
    tac_error why;
    tac_fail(&why, TAC_OK, NULL,
             peer->member ? "nothing came for %U ms; send a ping now and then" : "no join came within %U ms",
             timeout);
    tac_peer_dismiss(peer, TAC_REASON_TIMEOUT, why.message);
}
