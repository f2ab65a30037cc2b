/* The client's own world, kept in step with the server's. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "session/session.h"

static tac_status compare(const tac_world *world, const tac_message *message, tac_error *error)
{
    uint64_t checksum = tac_world_checksum(world);
    if (checksum == message->checksum && tac_world_tick(world) == message->tick)
        return TAC_OK;
    char text[96];
    (void)snprintf(text, sizeof text, "the world's checksum is %016" PRIx64 " here and %016" PRIx64, checksum,
                   message->checksum);
    return tac_fail(error, TAC_ERROR_DESYNC, NULL, "%s on the server", text);
}

static tac_status load_compressed(const tac_session *session, const tac_message *message,
                                  const tac_node *saved, tac_world **world, tac_error *error)
{
    if (message->compression != TAC_COMPRESSION_ZSTD || !session->decompress)
        return tac_fail(error, TAC_ERROR_DAMAGED, "state.compression", "is not one that was asked for");
    if (message->world_size == 0 || message->world_size > TAC_LARGEST_FRAME)
        return tac_fail(error, TAC_ERROR_DAMAGED, "state.size", "must be from 1 to %U", TAC_LARGEST_FRAME);
    size_t size = (size_t)message->world_size;
    void *bytes = malloc(size);
    if (!bytes)
        return tac_out_of_memory(error);
    tac_status status =
        session->decompress(saved->bytes, saved->count, bytes, size)
            ? tac_world_load(bytes, size, &session->host, world, error)
            : tac_fail(error, TAC_ERROR_DAMAGED, "state.world", "does not decompress to its size");
    free(bytes);
    return status;
}

tac_status tac_lockstep_read_world(const tac_session *session, const tac_message *message, tac_world **world,
                                   tac_error *error)
{
    const tac_node *saved = tac_message_find(message, TAC_KEY_WORLD);
    tac_status status = tac_node_expect(saved, TAC_NODE_BYTES, "state.world", error);
    if (status != TAC_OK)
        return status;
    return message->compression == TAC_COMPRESSION_NONE
               ? tac_world_load(saved->bytes, saved->count, &session->host, world, error)
               : load_compressed(session, message, saved, world, error);
}

static void confirm_tick(tac_session *session, const tac_message *message)
{
    session->tick = message->tick;
    tac_session_notify(session, TAC_NOTICE_TICK, message);
}

static void note_poses(tac_session *session)
{
    tac_playhead *playhead = &session->watcher.playhead;
    if (session->predictor)
        return;
    if (!playhead->started || (double)session->played > playhead->newest)
        tac_playhead_note_arrival(playhead, session->played, (double)session->now);
    tac_playback_note(&session->playback, session->world, playhead->shown);
}

tac_status tac_lockstep_load(tac_session *session, const tac_message *state, tac_error *error)
{
    const tac_input_sample *held = NULL;
    uint32_t count = 0;
    tac_world *world = NULL;
    tac_status status =
        tac_input_slots_read(&session->slots, state, &session->received, &held, &count, error);
    if (status == TAC_OK)
        status = tac_lockstep_read_world(session, state, &world, error);
    if (status == TAC_OK)
        status = compare(world, state, error);
    if (status != TAC_OK) {
        tac_world_destroy(world);
        return status;
    }
    /* Asking again after a resume may bring a second state, of a tick that has been told. */
    bool is_news = !session->world || state->tick != session->tick;
    if (session->desync.tick != 0)
        tac_desync_end(session, world);
    if (session->world && state->tick > session->played)
        tac_notices_add(&session->notices, TAC_NOTICE_MISSED, state->tick)->first_tick = session->played + 1;
    tac_world_destroy(session->world);
    session->world = world;
    session->played = state->tick;
    tac_session_receipts_note(&session->receipts, state->tick, state->checksum);
    note_poses(session);
    if (is_news)
        confirm_tick(session, state);
    if (session->predictor) {
        tac_predictor_see_state(session->predictor, world);
        tac_predictor_settle(session->predictor, state->tick);
    }
    return TAC_OK;
}

/* The server sends only what its own world took, so a refusal is a desync. The first is kept in `fault`, and
 * the tick is played to its end all the same. */
static tac_status apply(tac_session *session, const tac_command *command, tac_error *fault, tac_error *error)
{
    tac_status status = tac_world_apply(session->world, command, NULL, error);
    if (status != TAC_OK && fault->status == TAC_OK)
        tac_fail(fault, TAC_ERROR_DESYNC, error->field, "this world refuses what the server's took: %s",
                 error->message);
    return status == TAC_ERROR_MEMORY ? status : TAC_OK;
}

/* An item is [issuer, sequence, command]. */
static tac_status apply_item(tac_session *session, const tac_node *item, tac_error *fault, tac_error *error)
{
    if (item->type != TAC_NODE_LIST || item->count < 3)
        return tac_node_mismatch(item, NULL, "an issuer, a sequence number and a command", error);
    tac_arena_clear(&session->scratch);
    tac_command command;
    tac_status status = tac_command_decode(&item->items[2], &session->scratch, &command, error);
    if (status != TAC_OK)
        return status;
    if (session->predictor)
        tac_predictor_see_command(session->predictor, &command);
    return apply(session, &command, fault, error);
}

static tac_status apply_commands(tac_session *session, const tac_node *list, tac_error *fault,
                                 tac_error *error)
{
    tac_status status = list ? tac_node_expect(list, TAC_NODE_LIST, "commands", error) : TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && list && i < list->count; i++) {
        status = apply_item(session, &list->items[i], fault, error);
        if (status != TAC_OK)
            tac_error_within_item(error, "commands", i);
    }
    return status;
}

static tac_status apply_inputs(tac_session *session, const tac_message *tick, tac_error *fault,
                               tac_error *error)
{
    const tac_input_sample *changes = NULL;
    uint32_t count = 0;
    tac_status status =
        tac_input_slots_read(&session->slots, tick, &session->received, &changes, &count, error);
    for (uint32_t i = 0; status == TAC_OK && i < count; i++) {
        const tac_command command = tac_input_command(&changes[i]);
        status = apply(session, &command, fault, error);
        if (session->predictor && changes[i].issuer == session->issuer)
            tac_actions_take_input(&session->predictor->actions, changes[i].body, &command, tick->tick);
    }
    return status;
}

static void tell_events(tac_session *session, uint64_t tick)
{
    tac_certainty certainty = session->desync.tick != 0 ? TAC_UNVERIFIED : TAC_CONFIRMED;
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(session->world, i, &event); i++) {
        uint64_t prediction =
            session->predictor ? tac_foresight_confirm(&session->predictor->foresight, &event, tick) : 0;
        tac_notices_add_event(&session->notices, (tac_told_event){&event, tick, prediction, certainty});
    }
}

tac_status tac_lockstep_play(tac_session *session, const tac_message *tick, tac_error *error)
{
    session->played++;
    tac_session_receipts_note(&session->receipts, tick->tick, tick->checksum);
    tac_error fault = {0};
    tac_status status = apply_commands(session, tac_message_find(tick, TAC_KEY_COMMANDS), &fault, error);
    if (status == TAC_OK)
        status = apply_inputs(session, tick, &fault, error);
    if (status != TAC_OK)
        return status;
    /* A world that cannot step where the server's could is left a tick behind, which is a desync too. */
    if (tac_world_step(session->world, error) == TAC_ERROR_MEMORY)
        return TAC_ERROR_MEMORY;
    if (session->desync.tick == 0 &&
        (fault.status != TAC_OK || compare(session->world, tick, &fault) != TAC_OK)) {
        if (!session->resynchronise)
            return (*error = fault).status;
        tac_desync_begin(session, tick->tick, &fault);
    }
    if (session->desync.tick == 0)
        confirm_tick(session, tick);
    tell_events(session, tick->tick);
    note_poses(session);
    if (session->predictor)
        tac_predictor_settle(session->predictor, tick->tick);
    return TAC_OK;
}
