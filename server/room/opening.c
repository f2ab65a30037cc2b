/* Making a room, on any thread, and then taking it onto the loop. */
#include <stdlib.h>

#include <tactus/internal/sized.h>

#include "record/folder.h"
#include "recover/past.h"
#include "room/room.h"

enum { MOST_REMARKS = 200 };

static tac_status check_config(const tac_room_config *config, tac_error *error)
{
    if (config->keyframe_seconds == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "keyframe_seconds", "must be at least 1");
    tac_status status = tac_check_sized(config->host, sizeof *config->host, "tac_host", error);
    if (status == TAC_OK)
        status = tac_check_sized(config->hooks, sizeof *config->hooks, "tac_hooks", error);
    return status == TAC_OK ? tac_check_room_name(config->name, error) : status;
}

static void keep_scene_refusal(void *context, const tac_scene_command *command, const tac_error *refusal)
{
    (void)command;
    tac_room *room = context;
    if (refusal && room->remarks.count < MOST_REMARKS)
        (void)TAC_LIST_ADD(room->remarks, *refusal);
}

static void pass_id(tac_room *room, tac_id id)
{
    uint32_t issuer = tac_id_issuer(id), *spawns = &room->simulation.rules.spawns;
    if (issuer == TAC_SERVER_ISSUER && tac_id_counter(id) > *spawns)
        *spawns = tac_id_counter(id);
    if (issuer >= room->next_issuer && issuer <= TAC_LAST_ISSUER)
        room->next_issuer = issuer + 1;
}

/* A newcomer must not find itself the owner of what another room's client made. */
static void pass_used_ids(tac_room *room)
{
    const tac_world *world = room->simulation.world;
    tac_body_info body = tac_body_info_default();
    tac_joint_info joint = tac_joint_info_default();
    tac_medium_info medium = tac_medium_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
        pass_id(room, body.id);
    for (uint32_t i = 0; tac_world_joint_at(world, i, &joint); i++)
        pass_id(room, joint.id);
    for (uint32_t i = 0; tac_world_medium_at(world, i, &medium); i++)
        pass_id(room, medium.id);
}

static tac_status start_afresh(tac_room *room, const tac_room_config *config, tac_error *error)
{
    tac_simulation *simulation = &room->simulation;
    tac_status status =
        tac_simulation_make_world(simulation, config, &(tac_scene_listener){keep_scene_refusal, room}, error);
    if (status == TAC_OK)
        status = tac_simulation_equip(simulation, config, error);
    if (status == TAC_OK && config->saved_world.bytes)
        pass_used_ids(room);
    if (status != TAC_OK || !config->record_directory)
        return status;
    tac_buffer roster = {0};
    tac_room_write_roster(room, &roster);
    status = tac_buffer_status(&roster, error);
    if (status == TAC_OK)
        status = tac_simulation_start_recording(simulation, (tac_bytes){roster.bytes, roster.size}, error);
    tac_buffer_free(&roster);
    return status;
}

static tac_status start(tac_room *room, const tac_room_order *order, tac_error *error)
{
    tac_room_config config = order->config;
    tac_simulation *simulation = &room->simulation;
    tac_simulation_init(simulation, &config);
    if (order->source != TAC_ROOM_NEW && simulation->is_durable) {
        tac_status status =
            tac_recover(simulation, &config, order->replay.path ? &order->replay : NULL, &room->past, error);
        if (status != TAC_ERROR_NOT_FOUND || order->source == TAC_ROOM_RECORDED)
            return status;
    }
    if (order->scene) {
        config.scene = &simulation->own_scene;
        tac_status status = tac_scene_decode(order->scene, &simulation->own_scene, error);
        if (status != TAC_OK)
            return status;
    }
    return start_afresh(room, &config, error);
}

tac_status tac_room_create(const tac_room_order *order, const tac_limits *limits, tac_room **room,
                           tac_error *error)
{
    const tac_room_config *config = &order->config;
    tac_status status = check_config(config, error);
    if (status != TAC_OK)
        return status;
    tac_room *made = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    memcpy(made->name, config->name, strlen(config->name));
    made->terms = (tac_room_terms){config->last_tick, config->idle_seconds, config->paused, {0}};
    memcpy(made->terms.label, order->label, sizeof order->label);
    made->stops_server = config->stops_server;
    made->next_issuer = TAC_SERVER_ISSUER + 1;
    made->simulation.max_player_bodies = limits->max_player_bodies;
    status = start(made, order, error);
    if (status != TAC_OK) {
        tac_room_destroy(made);
        return status;
    }
    const tac_world *world = made->simulation.world;
    made->tick = tac_world_tick(world);
    made->body_count = tac_world_body_count(world);
    made->workshop.limits = tac_settings_default();
    tac_world_settings(world, &made->workshop.limits);
    made->clock.rate = made->simulation.tick_rate;
    if (config->record_directory) {
        made->keyframe_interval = (uint64_t)config->keyframe_seconds * made->clock.rate;
        made->rotation_interval = (uint64_t)config->rotate_seconds * made->clock.rate;
        made->keyframe_tick = made->tick;
    }
    *room = made;
    return TAC_OK;
}

tac_status tac_room_attach(tac_room *room, tac_context *context, tac_error *error)
{
    room->context = context;
    room->wanted_at = context->awake;
    room->simulation.recorder.key = context->signs ? &context->signing_key : NULL;
    room->receipts.interval = (uint64_t)context->receipt_seconds * room->clock.rate;
    tac_room_settle_receipt(room);
    for (size_t i = 0; i < room->remarks.count; i++)
        TAC_LOG_LIMITED(context, TAC_LOG_WARNING, "room %s: the scene's %s: %s", room->name,
                        room->remarks.items[i].field, room->remarks.items[i].message);
    free(room->remarks.items);
    room->remarks = (tac_remarks){0};
    tac_status status = room->past ? tac_room_restore(room, error) : TAC_OK;
    if (status == TAC_OK)
        tac_room_note_replay(room);
    return status;
}

void tac_room_destroy(tac_room *room)
{
    tac_room_drop_held(room, NULL);
    free(room->workshop.issuers.items);
    for (size_t i = 0; i < room->members.count; i++)
        tac_room_destroy_member(room, room->members.items[i]);
    free(room->members.items);
    free(room->remarks.items);
    free(room->replay_path);
    tac_past_destroy(room->past);
    tac_submissions_free(&room->submissions);
    tac_inbox_free(&room->inbox);
    tac_desk_free(&room->desk);
    tac_darkroom_free(&room->darkroom);
    tac_turn_free(&room->turn);
    tac_history_free(&room->history);
    tac_simulation_free(&room->simulation);
    free(room);
}
