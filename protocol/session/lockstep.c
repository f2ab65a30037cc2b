/* The client's own world, kept in step with the server's. */
#include <inttypes.h>
#include <stdio.h>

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

tac_status tac_lockstep_load(tac_session *session, const tac_message *state, tac_error *error)
{
    const tac_node *saved = tac_message_find(state, TAC_KEY_WORLD);
    tac_world *world = NULL;
    tac_status status = tac_node_expect(saved, TAC_NODE_BYTES, "state.world", error);
    if (status == TAC_OK)
        status = tac_world_load(saved->bytes, saved->count, &session->host, &world, error);
    if (status != TAC_OK)
        return status;
    if (session->world)
        tac_world_destroy(session->world);
    session->world = world;
    return compare(world, state, error);
}

/* An item is [issuer, sequence, command]. The server sends only what its own world took. */
static tac_status apply_item(tac_session *session, const tac_node *item, tac_error *error)
{
    if (item->type != TAC_NODE_LIST || item->count < 3)
        return tac_node_mismatch(item, NULL, "an issuer, a sequence number and a command", error);
    tac_arena_clear(&session->scratch);
    tac_command command;
    tac_status status = tac_command_decode(&item->items[2], &session->scratch, &command, error);
    if (status != TAC_OK)
        return status;
    status = tac_world_apply(session->world, &command, NULL, error);
    if (status == TAC_OK || status == TAC_ERROR_MEMORY)
        return status;
    return tac_fail(error, TAC_ERROR_DESYNC, error->field, "this world refuses what the server's took: %s",
                    error->message);
}

static tac_status apply_commands(tac_session *session, const tac_node *list, tac_error *error)
{
    tac_status status = list ? tac_node_expect(list, TAC_NODE_LIST, "commands", error) : TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && list && i < list->count; i++) {
        status = apply_item(session, &list->items[i], error);
        if (status != TAC_OK)
            tac_error_within_item(error, "commands", i);
    }
    return status;
}

static tac_status collect_events(tac_session *session, tac_error *error)
{
    uint32_t count = tac_world_event_count(session->world);
    tac_event *events = tac_arena_take(&session->received, count, sizeof *events);
    if (!events)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        events[i].size = sizeof *events;
        tac_world_event_at(session->world, i, &events[i]);
    }
    session->events = events;
    session->event_count = count;
    session->event_tick = tac_world_tick(session->world);
    return TAC_OK;
}

tac_status tac_lockstep_play(tac_session *session, const tac_message *tick, tac_error *error)
{
    if (tick->tick != session->tick + 1)
        return tac_fail(error, TAC_ERROR_DAMAGED, "tick", "%U cannot follow %U", tick->tick, session->tick);
    tac_status status = apply_commands(session, tac_message_find(tick, TAC_KEY_COMMANDS), error);
    if (status == TAC_OK)
        status = tac_world_step(session->world, error);
    if (status == TAC_OK)
        status = compare(session->world, tick, error);
    return status == TAC_OK ? collect_events(session, error) : status;
}
