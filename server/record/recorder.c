#include "record/recorder.h"

#include <stdlib.h>
#include <time.h>

#include "record/folder.h"

/* Syncs normally run beside the ticks. If none has ended for this long the tick waits for one, so a
 * slow disk pauses the room instead of widening what a power cut would lose. */
enum { MOST_UNSYNCED_SECONDS = 3 };

static uint64_t milliseconds_since_1970(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

static uint32_t tick_rate_of(const tac_recorder *recorder)
{
    return (uint32_t)(recorder->most_unsynced_ticks / MOST_UNSYNCED_SECONDS);
}

tac_status tac_recorder_init(tac_recorder *recorder, const tac_room_config *config, uint32_t tick_rate,
                             tac_error *error)
{
    recorder->sync_every_tick = config->sync_every_tick;
    recorder->optional = config->record_if_able;
    recorder->most_unsynced_ticks = (uint64_t)MOST_UNSYNCED_SECONDS * tick_rate;
    recorder->directory = strdup(config->record_directory);
    recorder->room = strdup(config->name);
    return recorder->directory && recorder->room ? TAC_OK : tac_out_of_memory(error);
}

bool tac_recorder_receipt_is_safe(const tac_recorder *recorder)
{
    return recorder->receipt[0] && (recorder->file.unconfirmed_offset >= recorder->receipt_end ||
                                    recorder->file.synced >= recorder->receipt_end);
}

static void stop_writing(tac_recorder *recorder)
{
    if (!tac_recorder_receipt_is_safe(recorder))
        recorder->receipt[0] = '\0';
    recorder->receipt_end = 0;
    tac_replay_writer_destroy(recorder->writer);
    recorder->writer = NULL;
    recorder->owes_part = false;
}

static void replace_file(tac_recorder *recorder, tac_replay_file *file)
{
    if (recorder->has_file)
        tac_replay_file_close(&recorder->file);
    tac_replay_file_move(&recorder->file, file);
    recorder->has_file = true;
}

void tac_recorder_free(tac_recorder *recorder)
{
    stop_writing(recorder);
    if (recorder->has_file)
        tac_replay_file_close(&recorder->file);
    free(recorder->directory);
    free(recorder->room);
}

/* Recovery takes the last file by name, so a new one must come after the rest even if the clock has gone
 * back. */
static tac_status choose_name(const tac_recorder *recorder, uint64_t *named, tac_error *error)
{
    tac_found_replays found = {0};
    tac_status status =
        recorder->has_file ? TAC_OK : tac_find_replays(recorder->directory, recorder->room, &found, error);
    uint64_t last = found.count > 0 ? found.items[0].named : recorder->file.named;
    tac_found_replays_free(&found);
    if (*named < last)
        *named = last + 1;
    return status;
}

/* The last part stays locked until the next is, so that no other server takes the match up in between. */
tac_status tac_recorder_start(tac_recorder *recorder, const tac_world *world, tac_bytes room,
                              tac_error *error)
{
    uint64_t started = milliseconds_since_1970(), named = started / 1000;
    tac_status status = choose_name(recorder, &named, error);
    if (status != TAC_OK)
        return status;
    tac_replay_file file;
    tac_replay_writer *writer = NULL;
    status = tac_replay_file_create(&file, recorder->directory, recorder->room, named, error);
    if (status == TAC_OK)
        status = tac_replay_writer_create_part(recorder->room, started,
                                               recorder->owes_part ? recorder->chain : NULL,
                                               &file.unconfirmed, &writer, error);
    if (status == TAC_OK)
        status = tac_replay_write_keyframe(writer, world, room.bytes, room.size, &file.unconfirmed, error);
    if (status == TAC_OK)
        status = tac_replay_file_store(&file, true, error);
    if (status != TAC_OK) {
        tac_replay_writer_destroy(writer);
        tac_replay_file_discard(&file);
        tac_replay_file_close(&file);
        return status;
    }
    replace_file(recorder, &file);
    recorder->writer = writer;
    recorder->owes_part = recorder->is_sealed = false;
    recorder->first_tick = recorder->synced_tick = tac_world_tick(world);
    return TAC_OK;
}

tac_status tac_recorder_take_over(tac_recorder *recorder, tac_replay_file *file, tac_replay_reader *reader,
                                  const tac_world *world, tac_error *error)
{
    const tac_replay_position end = tac_replay_reader_position(reader);
    replace_file(recorder, file);
    recorder->synced_tick = tac_world_tick(world);
    recorder->owes_part = end.sealed;
    memcpy(recorder->chain, end.chain, sizeof end.chain);
    if (end.sealed)
        return TAC_OK;
    tac_status status = tac_replay_writer_take_over(reader, tick_rate_of(recorder),
                                                    &recorder->file.unconfirmed, &recorder->writer, error);
    return status == TAC_OK ? tac_replay_file_trim(&recorder->file, end.offset, error) : status;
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
    if (is_writing(recorder))
        tac_replay_write_keyframe(recorder->writer, world, room.bytes, room.size, &recorder->file.unconfirmed,
                                  &recorder->broken);
}

static bool sign_receipt(tac_recorder *recorder)
{
    if (!recorder->key || !is_writing(recorder) || recorder->is_sealed)
        return false;
    tac_replay_file *file = &recorder->file;
    tac_replay_write_receipt(recorder->writer, recorder->key, &file->unconfirmed, recorder->receipt,
                             &recorder->broken);
    recorder->receipt_end = file->unconfirmed_offset + file->unconfirmed.size;
    return true;
}

/* If its link cannot be written, the next tick's store tries again and reports that. */
void tac_recorder_add_receipt(tac_recorder *recorder)
{
    if (sign_receipt(recorder))
        (void)tac_replay_file_store(&recorder->file, false, NULL);
}

static tac_status store(tac_recorder *recorder, bool sync, tac_error *error)
{
    tac_status status = tac_replay_file_store(&recorder->file, sync, error);
    if (status == TAC_OK && recorder->broken.status != TAC_OK)
        return tac_fail(error, recorder->broken.status, NULL, "cannot add to the replay: %s",
                        recorder->broken.message);
    return status;
}

tac_status tac_recorder_store(tac_recorder *recorder, uint64_t tick, bool sync, tac_error *error)
{
    if (!recorder->writer)
        return TAC_OK;
    uint64_t confirmed = recorder->file.unconfirmed_offset;
    bool overdue = tick - recorder->synced_tick >= recorder->most_unsynced_ticks;
    tac_status status = store(recorder, sync || recorder->sync_every_tick || overdue, error);
    if (recorder->file.unconfirmed_offset > confirmed)
        recorder->synced_tick = tick;
    if (status != TAC_OK && recorder->optional)
        stop_writing(recorder);
    return status;
}

static tac_status store_seal(tac_recorder *recorder, bool continues, tac_error *error)
{
    tac_buffer *out = &recorder->file.unconfirmed;
    if (is_writing(recorder) && !recorder->is_sealed)
        tac_replay_write_signed_seal(recorder->writer, recorder->key, continues, out, &recorder->broken);
    recorder->is_sealed = true;
    return store(recorder, true, error);
}

tac_status tac_recorder_rotate(tac_recorder *recorder, const tac_world *world, tac_bytes room,
                               tac_error *error)
{
    tac_status status = recorder->writer ? store_seal(recorder, true, error) : TAC_OK;
    if (status == TAC_OK && recorder->writer) {
        memcpy(recorder->chain, tac_replay_writer_chain(recorder->writer), sizeof recorder->chain);
        stop_writing(recorder);
        recorder->owes_part = true;
    }
    if (status == TAC_OK && recorder->owes_part)
        status = tac_recorder_start(recorder, world, room, error);
    if (status != TAC_OK && recorder->optional)
        stop_writing(recorder);
    return status;
}

tac_status tac_recorder_seal(tac_recorder *recorder, bool continues, tac_error *error)
{
    sign_receipt(recorder);
    tac_status status = recorder->writer ? store_seal(recorder, continues, error) : TAC_OK;
    stop_writing(recorder);
    return status;
}
