#include "record/recorder.h"

#include <time.h>

/* Syncs normally run beside the ticks. If none has ended for this long the tick waits for one, so a
 * slow disk pauses the room instead of widening what a power cut would lose. */
enum { MOST_UNSYNCED_SECONDS = 3 };

static uint64_t milliseconds_since_1970(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

tac_status tac_recorder_start(tac_recorder *recorder, const tac_room_config *config, const tac_world *world,
                              uint32_t tick_rate, tac_bytes room, tac_error *error)
{
    recorder->has_file = true;
    recorder->sync_every_tick = config->sync_every_tick;
    recorder->optional = config->record_if_able;
    recorder->most_unsynced_ticks = (uint64_t)MOST_UNSYNCED_SECONDS * tick_rate;
    uint64_t started = milliseconds_since_1970();
    tac_replay_file *file = &recorder->file;
    tac_status status =
        tac_replay_file_create(file, config->record_directory, config->name, started / 1000, error);
    if (status == TAC_OK)
        status =
            tac_replay_writer_create(config->name, started, &file->unconfirmed, &recorder->writer, error);
    if (status == TAC_OK)
        status = tac_replay_write_keyframe(recorder->writer, world, room.bytes, room.size, &file->unconfirmed,
                                           error);
    if (status == TAC_OK)
        status = tac_replay_file_store(file, true, error);
    if (status != TAC_OK)
        tac_replay_file_discard(file);
    return status;
}

static void stop_writing(tac_recorder *recorder)
{
    if (recorder->writer)
        tac_replay_writer_destroy(recorder->writer);
    recorder->writer = NULL;
}

void tac_recorder_free(tac_recorder *recorder)
{
    stop_writing(recorder);
    if (recorder->has_file)
        tac_replay_file_close(&recorder->file);
}

static bool is_writing(const tac_recorder *recorder)
{
    return recorder->writer && recorder->broken.status == TAC_OK;
}

void tac_recorder_add_entry(tac_recorder *recorder, const tac_replay_entry *entry)
{
    if (is_writing(recorder))
        tac_replay_add_entry(recorder->writer, entry);
}

void tac_recorder_add_tick(tac_recorder *recorder, const tac_world *world)
{
    if (is_writing(recorder))
        tac_replay_write_tick(recorder->writer, world, &recorder->file.unconfirmed, &recorder->broken);
}

void tac_recorder_add_keyframe(tac_recorder *recorder, const tac_world *world, tac_bytes room)
{
    if (!is_writing(recorder) || recorder->keyframe_tick == tac_world_tick(world))
        return;
    recorder->keyframe_tick = tac_world_tick(world);
    tac_replay_write_keyframe(recorder->writer, world, room.bytes, room.size, &recorder->file.unconfirmed,
                              &recorder->broken);
}

static tac_status store(tac_recorder *recorder, bool sync, tac_error *error)
{
    tac_status status = tac_replay_file_store(&recorder->file, sync, error);
    if (status == TAC_OK && recorder->broken.status != TAC_OK)
        return tac_fail(error, recorder->broken.status, NULL, "cannot add to the replay: %s",
                        recorder->broken.message);
    return status;
}

tac_status tac_recorder_store(tac_recorder *recorder, uint64_t tick, tac_error *error)
{
    if (!recorder->writer)
        return TAC_OK;
    uint64_t confirmed = recorder->file.unconfirmed_offset;
    bool overdue = tick - recorder->synced_tick >= recorder->most_unsynced_ticks;
    tac_status status = store(recorder, recorder->sync_every_tick || overdue, error);
    if (recorder->file.unconfirmed_offset > confirmed)
        recorder->synced_tick = tick;
    if (status != TAC_OK && recorder->optional)
        stop_writing(recorder);
    return status;
}

tac_status tac_recorder_seal(tac_recorder *recorder, tac_error *error)
{
    if (!recorder->writer)
        return TAC_OK;
    if (is_writing(recorder))
        tac_replay_write_seal(recorder->writer, &recorder->file.unconfirmed, &recorder->broken);
    tac_status status = store(recorder, true, error);
    stop_writing(recorder);
    return status;
}
