/* Where a room's world comes from: a scene, a saved world, or its own earlier self. */
#include <stdlib.h>

#include <tactus/internal/sized.h>

#include "simulation/simulation.h"

void tac_simulation_init(tac_simulation *simulation, const tac_room_config *config)
{
    simulation->rules.calls = tac_server_rule_calls();
    simulation->keep_bodies = config->keep_bodies;
    simulation->is_durable = config->durable && config->record_directory;
    simulation->hooks = tac_hooks_default();
    if (config->hooks)
        tac_copy_sized(&simulation->hooks, config->hooks);
    simulation->host = tac_host_default();
    if (config->host)
        tac_copy_sized(&simulation->host, config->host);
}

tac_status tac_simulation_make_world(tac_simulation *simulation, const tac_room_config *config,
                                     const tac_scene_listener *listener, tac_error *error)
{
    const tac_host *host = &simulation->host;
    simulation->scene = config->scene;
    if (config->saved_world.bytes)
        return tac_world_load(config->saved_world.bytes, config->saved_world.size, host, &simulation->world,
                              error);
    return config->scene ? tac_scene_build(config->scene, host, listener, &simulation->world, error)
                         : tac_world_create(NULL, host, &simulation->world, error);
}

tac_status tac_simulation_equip(tac_simulation *simulation, const tac_room_config *config, tac_error *error)
{
    tac_settings settings = tac_settings_default();
    tac_world_settings(simulation->world, &settings);
    simulation->tick_rate = settings.tick_rate;
    if (!tac_studio_start(&simulation->studio, settings.tick_rate) ||
        (simulation->scene && !tac_scene_names_gather(&simulation->scene_names, simulation->scene)))
        return tac_out_of_memory(error);
    return config->record_directory
               ? tac_recorder_init(&simulation->recorder, config, settings.tick_rate, error)
               : TAC_OK;
}

tac_status tac_simulation_start_recording(tac_simulation *simulation, tac_bytes roster, tac_error *error)
{
    tac_buffer ledger = {0};
    tac_ledger_write(simulation, roster, true, &ledger);
    tac_status status = tac_buffer_status(&ledger, error);
    if (status == TAC_OK)
        status = tac_recorder_start(&simulation->recorder, simulation->world,
                                    (tac_bytes){ledger.bytes, ledger.size}, error);
    tac_buffer_free(&ledger);
    return status;
}

/* For want of memory it stays loaded. */
void tac_simulation_unload(tac_simulation *simulation)
{
    tac_buffer saved = {0}, packed = {0};
    tac_studio empty = {0};
    tac_buffer_append_world(&saved, simulation->world);
    if (!saved.failed)
        tac_buffer_append_compressed(&packed, saved.bytes, saved.size);
    uint8_t *bytes = !saved.failed && !packed.failed ? malloc(packed.size) : NULL;
    if (bytes && tac_studio_start(&empty, simulation->tick_rate)) {
        simulation->packed =
            (tac_packed_world){memcpy(bytes, packed.bytes, packed.size), packed.size, saved.size};
        tac_studio_free(&simulation->studio);
        simulation->studio = empty;
        tac_world_destroy(simulation->world);
        simulation->world = NULL;
        if (simulation->recorder.writer)
            tac_replay_writer_rest(simulation->recorder.writer);
    } else {
        free(bytes);
    }
    tac_buffer_free(&saved);
    tac_buffer_free(&packed);
}

tac_status tac_simulation_reload(tac_simulation *simulation, tac_error *error)
{
    tac_packed_world *packed = &simulation->packed;
    void *saved = malloc(packed->saved_size);
    tac_status status =
        saved && tac_zstd_decompress(packed->bytes, packed->size, saved, packed->saved_size)
            ? tac_world_load(saved, packed->saved_size, &simulation->host, &simulation->world, error)
            : tac_out_of_memory(error);
    free(saved);
    if (status != TAC_OK)
        return status;
    free(packed->bytes);
    *packed = (tac_packed_world){0};
    return TAC_OK;
}

void tac_simulation_free(tac_simulation *simulation)
{
    tac_studio_free(&simulation->studio);
    free(simulation->scene_names.items);
    tac_recorder_free(&simulation->recorder);
    tac_buffer_free(&simulation->next_ledger);
    tac_lockstep_log_free(&simulation->log);
    tac_bulletins_clear(&simulation->bulletins);
    free(simulation->bulletins.items);
    free(simulation->loans.items);
    free(simulation->holds.items);
    free(simulation->held_inputs.items);
    free(simulation->spare_inputs.items);
    free(simulation->changed_inputs.items);
    tac_requests_clear(&simulation->rules.submitted);
    free(simulation->rules.submitted.items);
    if (simulation->world)
        tac_world_destroy(simulation->world);
    free(simulation->packed.bytes);
    tac_scene_free(&simulation->own_scene);
}
