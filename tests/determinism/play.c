#include "play.h"

#include <stdlib.h>

/* Reversible for each `value`, so a difference in one tick always reaches the result. */
static uint64_t fold(uint64_t folded, uint64_t value)
{
    folded = (folded ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return folded ^ folded >> 32;
}

static uint64_t fold_bytes(const void *bytes, size_t size)
{
    uint64_t folded = size;
    for (size_t i = 0; i < size; i++)
        folded = fold(folded, ((const uint8_t *)bytes)[i]);
    return folded;
}

static uint64_t fold_saved_world(const tac_world *world)
{
    size_t size = tac_world_save(world, NULL, 0);
    void *bytes = size > 0 ? malloc(size) : NULL;
    if (!bytes || tac_world_save(world, bytes, size) != size)
        abort();
    uint64_t folded = fold_bytes(bytes, size);
    free(bytes);
    return folded;
}

/* Events are not state, so the checksum leaves them out. */
static uint64_t fold_events(uint64_t folded, const tac_world *world)
{
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++) {
        const tac_id ids[] = {event.type, event.body, event.trigger, event.other, event.joint};
        const tac_vec3 numbers[] = {event.point, event.normal, {event.impulse, event.speed, 0}};
        for (size_t k = 0; k < sizeof ids / sizeof *ids; k++)
            folded = fold(folded, ids[k]);
        for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++)
            folded = fold(fold(fold(folded, (uint64_t)numbers[k].x), (uint64_t)numbers[k].y),
                          (uint64_t)numbers[k].z);
    }
    return folded;
}

static tac_world *create_world(const scene_script *scene, const tac_host *host)
{
    tac_settings settings = tac_settings_default();
    settings.tick_rate = scene->tick_rate;
    settings.substeps = scene->substeps;
    if (scene->max_position != 0)
        settings.max_position = scene->max_position;
    tac_world *world = NULL;
    tac_error error;
    require_ok(tac_world_create(&settings, host, &world, &error), &error);
    return world;
}

scene_outcome play_scene(const scene_script *scene, const tac_host *host, bool opening_only)
{
    tac_world *world = create_world(scene, host);
    scene_builder builder = {world, {fold_bytes(scene->name, strlen(scene->name))}};
    scene->build(&builder);

    scene_census census = {0};
    uint64_t checksums = fold(0, tac_world_checksum(world)), opening = 0;
    uint32_t opening_ticks = scene->ticks / OPENING_SHARE;
    for (uint32_t tick = 1; tick <= (opening_only ? opening_ticks : scene->ticks); tick++) {
        if (scene->before_step)
            scene->before_step(&builder, tick);
        tac_error error;
        require_ok(tac_world_step(world, &error), &error);
        checksums = fold_events(fold(checksums, tac_world_checksum(world)), world);
        if (tick == opening_ticks)
            opening = checksums;
        census_take(&census, world);
    }
    scene_outcome outcome = {opening, checksums, fold_saved_world(world), tac_world_kernel_name(world),
                             census.counts};
    tac_world_destroy(world);
    return outcome;
}
