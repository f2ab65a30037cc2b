#include "hub/hub.h"

#include <stdlib.h>

#include <sodium.h>

#include "hub/peer.h"

static void draw_from_the_system(void *context, void *bytes, size_t size)
{
    (void)context;
    randombytes_buf(bytes, size);
}

static tac_status load_signing_key(tac_context *context, const tac_server_config *config, tac_error *error)
{
    if (config->receipt_seconds > UINT32_MAX)
        return tac_fail(error, TAC_ERROR_INVALID, "receipt_seconds", "may be %u at most", UINT32_MAX);
    context->receipt_seconds = (uint32_t)config->receipt_seconds;
    context->signs = config->signing_key_file != NULL;
    tac_status status = context->signs
                            ? tac_signing_key_load(config->signing_key_file, &context->signing_key, error)
                            : TAC_OK;
    return tac_blame_setting(status, "signing_key_file", error);
}

tac_status tac_hub_init(tac_hub *hub, const tac_server_config *config, uint64_t now, tac_error *error)
{
    *hub = (tac_hub){.random = draw_from_the_system, .stays_open = config->stays_open};
    tac_status status = tac_context_init(&hub->context, config, now, error);
    if (status == TAC_OK)
        status = load_signing_key(&hub->context, config, error);
    return status == TAC_OK ? tac_keys_init(&hub->keys, config, error) : status;
}

void tac_hub_free(tac_hub *hub)
{
    for (size_t i = 0; i < hub->rooms.count; i++)
        tac_room_destroy(hub->rooms.items[i]);
    free(hub->rooms.items);
    free(hub->opening.items);
    tac_arena_free(&hub->scratch);
    tac_keys_free(&hub->keys);
    sodium_memzero(&hub->context.signing_key, sizeof hub->context.signing_key);
}

static bool has_players(const tac_hub *hub)
{
    for (const tac_peer *peer = hub->peers; peer; peer = peer->next)
        if (peer->member && peer->member->role == TAC_ROLE_PLAYER)
            return true;
    return false;
}

static void stop_if_drained(tac_hub *hub)
{
    const tac_context *context = &hub->context;
    if (hub->draining && !hub->stopping &&
        (context->awake - hub->drain_began >= context->limits.drain_timeout * TAC_MILLISECOND ||
         !has_players(hub)))
        tac_hub_stop(hub);
}

void tac_hub_sweep(tac_hub *hub)
{
    for (tac_peer *peer = hub->peers; peer; peer = peer->next)
        tac_peer_check(peer);
    for (size_t i = 0; i < hub->rooms.count; i++) {
        tac_hub_see_leavers_off(hub->rooms.items[i]);
        tac_room_expire_members(hub->rooms.items[i]);
        tac_room_update_state(hub->rooms.items[i]);
    }
    stop_if_drained(hub);
}

void tac_hub_turn_away(const tac_hub *hub, tac_peer *stranger)
{
    tac_peer_dismiss(stranger, hub->will_go_on ? TAC_REASON_RESTARTING : TAC_REASON_STOPPING,
                     "the server is stopping");
}

void tac_hub_stop(tac_hub *hub)
{
    hub->stopping = true;
    hub->will_go_on |= hub->recovering > 0;
    for (size_t i = 0; i < hub->rooms.count; i++) {
        tac_room_suspend(hub->rooms.items[i]);
        hub->will_go_on |= hub->rooms.items[i]->is_suspended;
    }
    for (tac_peer *peer = hub->peers; peer; peer = peer->next)
        if (!peer->room)
            tac_hub_turn_away(hub, peer);
}

void tac_hub_drain(tac_hub *hub)
{
    if (hub->draining)
        return;
    hub->draining = true;
    hub->drain_began = hub->context.awake;
    stop_if_drained(hub);
    if (!hub->stopping)
        TAC_LOG(&hub->context, TAC_LOG_INFO, "draining: waiting up to %U ms for the players to leave",
                hub->context.limits.drain_timeout);
}

bool tac_hub_is_ready(const tac_hub *hub, tac_error *why)
{
    if (hub->draining || hub->stopping)
        return tac_fail(why, TAC_ERROR_EXPIRED, NULL, "the server is stopping") == TAC_OK;
    if (hub->recovering > 0)
        return tac_fail(why, TAC_ERROR_LIMIT, NULL, "%U rooms are still being recovered", hub->recovering) ==
               TAC_OK;
    for (size_t i = 0; i < hub->rooms.count; i++)
        if (hub->rooms.items[i]->outcome == TAC_TURN_PAUSED)
            return tac_fail(why, TAC_ERROR_SYSTEM, NULL, "a replay cannot be written") == TAC_OK;
    return true;
}
