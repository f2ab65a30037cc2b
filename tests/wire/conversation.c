#include "wire/conversation.h"

#include <tactus/session.h>

#include "fuzz/fuzz.h"
#include "hub/aside.h"

enum { PIECE = 97, WITNESSES = 2, LAST_TICKS = 3, MOST_PIECES = 50, LEAST_ASIDE = 60 };

typedef struct witness {
    tac_peer *peer;
    tac_session *session;
} witness;

static void ignore_wake(void *context)
{
    (void)context;
}

static void deliver(tac_peer *peer, tac_bytes input)
{
    tac_peer_receive(peer, input);
    for (tac_aside *aside; (aside = tac_hub_take_aside(peer->hub));) {
        tac_aside_read(aside);
        tac_aside_handle(aside);
        tac_aside_discard(aside);
        tac_aside_end(aside);
    }
}

static void watch(witness *w)
{
    tac_bytes output = tac_session_output(w->session);
    deliver(w->peer, output);
    tac_session_sent(w->session, output.size);
    tac_buffer received = {0};
    tac_outbox_take(&w->peer->outbox, &received, SIZE_MAX);
    tac_bytes input = {received.bytes, received.size};
    tac_notice notice = tac_notice_default();
    while (tac_session_receive(w->session, &input, 0, &notice))
        REQUIRE(notice.type != TAC_NOTICE_CLOSED && notice.type != TAC_NOTICE_DESYNC);
    tac_buffer_free(&received);
}

static void run_tick(tac_hub *hub, tac_room *room, witness *witnesses)
{
    tac_context_set_time(&hub->context, tac_room_due(room));
    if (tac_room_begin_build(room)) {
        tac_room_build(room);
        tac_room_end_build(room);
    }
    tac_room_begin_turn(room);
    tac_room_work(room);
    tac_hub_end_turn(hub, room, hub->context.now);
    if (tac_room_claim_round(room)) {
        tac_room_answer_round(room);
        tac_room_close_round(room);
    }
    for (int i = 0; i < WITNESSES; i++)
        watch(&witnesses[i]);
    tac_hub_sweep(hub);
}

static void check_log_line(void *context, tac_log_level level, const char *line)
{
    (void)context;
    (void)level;
    REQUIRE(is_printable(line));
}

static void feed(tac_hub *hub, tac_room *room, witness *witnesses, tac_bytes stream, tac_buffer *replies)
{
    tac_peer *peer = tac_peer_create(hub, "the input", (tac_link){ignore_wake, NULL});
    for (size_t at = 0; at < stream.size + LAST_TICKS * PIECE && at < MOST_PIECES * PIECE; at += PIECE) {
        if (at < stream.size)
            deliver(peer,
                    (tac_bytes){stream.bytes + at, stream.size - at < PIECE ? stream.size - at : PIECE});
        run_tick(hub, room, witnesses);
        tac_outbox_take(&peer->outbox, replies, SIZE_MAX);
    }
    tac_peer_destroy(peer);
    run_tick(hub, room, witnesses);
}

void converse(tac_bytes stream, tac_buffer *replies)
{
    /* Limits that an input can reach. */
    tac_scene scene = {.settings = tac_settings_default()};
    scene.settings.max_position = TAC_WHOLE(20);
    scene.settings.max_contacts = 4;
    tac_limits limits = tac_limits_default();
    limits.command_burst = 20;
    limits.max_player_bodies = 6;
    limits.silence_timeout = 60000;
    tac_server_config config = tac_server_config_default();
    config.limits = &limits;
    config.log = check_log_line;
    tac_room_config room_config = tac_room_config_default();
    room_config.scene = &scene;

    tac_hub hub;
    tac_room *room = NULL;
    REQUIRE(tac_hub_init(&hub, &config, 0, NULL) == TAC_OK);
    REQUIRE(tac_hub_add_room(&hub, &room_config, &room, NULL) == TAC_OK);
    hub.least_aside = LEAST_ASIDE;
    tac_room_open(room);
    witness witnesses[WITNESSES];
    for (int i = 0; i < WITNESSES; i++) {
        tac_join join = tac_join_default();
        join.mode = i == 0 ? TAC_MODE_LOCKSTEP : TAC_MODE_SNAPSHOTS;
        join.resynchronise = false;
        witnesses[i].peer = tac_peer_create(&hub, "a witness", (tac_link){ignore_wake, NULL});
        REQUIRE(tac_session_create(&join, 0, &witnesses[i].session, NULL) == TAC_OK);
        watch(&witnesses[i]);
    }
    feed(&hub, room, witnesses, stream, replies);
    for (int i = 0; i < WITNESSES; i++) {
        tac_peer_destroy(witnesses[i].peer);
        tac_session_destroy(witnesses[i].session);
    }
    tac_hub_free(&hub);
}
