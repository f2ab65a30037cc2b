/* The file is read twice: to check it and find its last keyframe, and then to go on from that. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recover/hole.h"
#include "recover/past.h"

enum { READ_SIZE = 1 << 16 };

typedef struct reading {
    tac_replay_file file;
    uint64_t size; /* of the file, less any zeros that a power cut left at its end */
    bool has_failed;
    uint64_t offset;
    size_t taken, filled;
    uint8_t bytes[READ_SIZE];

    tac_replay_reader *reader;
    tac_replay_header header;
    uint64_t keyframes, first_tick, last_tick;
    bool ends_on_keyframe, is_durable;
    uint64_t ticks_from_hole; /* about how many were written from a hole on */
} reading;

static bool refill(reading *from)
{
    uint64_t left = from->size - from->offset;
    ssize_t count = 0;
    do
        count = pread(from->file.descriptor, from->bytes, left < READ_SIZE ? (size_t)left : READ_SIZE,
                      (off_t)from->offset);
    while (count < 0 && errno == EINTR);
    from->has_failed |= count < 0 || (count == 0 && left > 0);
    from->taken = 0;
    from->filled = count > 0 ? (size_t)count : 0;
    from->offset += from->filled;
    return count > 0;
}

static size_t read_bytes(void *context, void *bytes, size_t size)
{
    reading *from = context;
    size_t done = 0;
    while (done < size && (from->taken < from->filled || refill(from))) {
        size_t step = from->filled - from->taken < size - done ? from->filled - from->taken : size - done;
        memcpy((uint8_t *)bytes + done, from->bytes + from->taken, step);
        from->taken += step;
        done += step;
    }
    return done;
}

static void seek(reading *from, uint64_t offset)
{
    from->offset = offset;
    from->taken = from->filled = 0;
}

/* Where the zeros that end the file begin, and `offset` at the earliest. */
static uint64_t find_blank_tail(reading *from, uint64_t offset)
{
    seek(from, offset);
    while (refill(from))
        for (size_t i = 0; i < from->filled; i++)
            if (from->bytes[i] != 0)
                offset = from->offset - from->filled + i + 1;
    return offset;
}

static tac_status start_reading(reading *from, tac_error *error)
{
    tac_replay_reader_destroy(from->reader);
    from->reader = NULL;
    seek(from, 0);
    tac_status status =
        tac_replay_reader_create(&(tac_replay_source){read_bytes, from, 0}, &from->reader, error);
    return status == TAC_OK ? tac_replay_read_header(from->reader, &from->header, error) : status;
}

/* A read that fails looks like the end of the file, and must never be taken for it. */
static tac_status forgive_torn_tail(reading *from, tac_status status, tac_error *error)
{
    if (status != TAC_OK && status != TAC_ERROR_MEMORY) {
        const tac_replay_position position = tac_replay_reader_position(from->reader);
        if (position.torn ||
            (!position.sealed && find_blank_tail(from, position.offset) == position.offset)) {
            from->size = position.offset;
            status = TAC_OK;
        }
    }
    return from->has_failed ? tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the disk cannot read it") : status;
}

static bool has_scene(const tac_replay_item *keyframe)
{
    tac_arena arena = {0};
    tac_node ledger;
    tac_status status = tac_unpack(keyframe->room, keyframe->room_size, &arena, &ledger, NULL);
    bool has = status == TAC_ERROR_MEMORY || (status == TAC_OK && tac_ledger_scene(&ledger));
    tac_arena_free(&arena);
    return has;
}

static tac_status survey(reading *from, tac_error *error)
{
    tac_status status = start_reading(from, error);
    from->keyframes = 0;
    tac_replay_item item;
    while (status == TAC_OK && (status = tac_replay_read(from->reader, &item, error)) == TAC_OK &&
           item.kind != TAC_ITEM_END) {
        from->last_tick = item.tick;
        from->ends_on_keyframe = item.kind == TAC_ITEM_KEYFRAME;
        if (!from->ends_on_keyframe || from->keyframes++ > 0)
            continue;
        from->first_tick = item.tick;
        from->is_durable = has_scene(&item);
        if (!from->is_durable)
            break;
    }
    return forgive_torn_tail(from, status, error);
}

/* A disk writes whole sectors, so the zeros that a power cut leaves mostly begin inside a record. A damaged
 * record that merely ends in zeros is told apart by where they begin. */
static tac_status survey_written_sectors(reading *from, tac_error *error)
{
    tac_status status = survey(from, error);
    if (status == TAC_OK || status == TAC_ERROR_MEMORY || from->has_failed)
        return status;
    const tac_replay_position position = tac_replay_reader_position(from->reader);
    uint64_t written =
        (find_blank_tail(from, position.offset) + TAC_SECTOR_SIZE - 1) / TAC_SECTOR_SIZE * TAC_SECTOR_SIZE;
    if (position.sealed || written >= from->size)
        return status;
    from->size = written;
    return survey(from, error);
}

/* The first keyframe is synced before anything follows it. */
static tac_status survey_up_to_hole(reading *from, tac_error *error)
{
    uint64_t size = from->size;
    tac_status status = survey_written_sectors(from, error);
    if (status != TAC_ERROR_DAMAGED || from->has_failed || from->keyframes == 0)
        return status;
    const tac_replay_position position = tac_replay_reader_position(from->reader);
    tac_hole hole;
    if (position.sealed || !tac_find_hole(from->file.descriptor, position.offset, size, &hole))
        return status;
    /* The zeros are taken to have held ticks as densely as the rest of the file. */
    uint64_t bytes_a_tick = position.offset / (from->last_tick - from->first_tick + 1) + 1;
    from->ticks_from_hole = hole.later_ticks + hole.blank_bytes / bytes_a_tick;
    from->size = position.offset;
    return survey(from, error);
}

/* A server lets go of a part's lock once it has begun the next, which may be after this one was found. */
static tac_status check_is_newest(const tac_room_config *config, const tac_found_replay *replay,
                                  bool *is_gone, tac_error *error)
{
    tac_found_replays found = {0};
    tac_status status = tac_find_replays(config->record_directory, config->name, &found, error);
    *is_gone = status == TAC_OK && found.count > 0 && strcmp(found.items[0].path, replay->path) != 0;
    tac_found_replays_free(&found);
    return *is_gone ? tac_fail(error, TAC_ERROR_NOT_FOUND, NULL, "the match has gone on in another part")
                    : status;
}

static tac_status read_scene(tac_simulation *simulation, tac_past *past, const tac_node *ledger,
                             tac_error *error)
{
    simulation->scene = &simulation->own_scene;
    simulation->own_scene.settings = tac_settings_default();
    tac_world_settings(simulation->world, &simulation->own_scene.settings);
    return tac_ledger_read_scene(tac_tuple_of(tac_ledger_scene(ledger), &past->damaged),
                                 &simulation->own_scene, error);
}

static tac_status redo(reading *from, tac_simulation *simulation, tac_past *past, tac_error *error)
{
    tac_status status = start_reading(from, error);
    bool is_of_this_revision = from->header.physics_revision == tac_physics_revision();
    tac_node first_ledger = {0};
    tac_replay_item item;
    uint64_t keyframes = 0;
    while (status == TAC_OK && (status = tac_replay_read(from->reader, &item, error)) == TAC_OK &&
           item.kind != TAC_ITEM_END) {
        if (item.kind == TAC_ITEM_KEYFRAME && ++keyframes == 1)
            status = tac_past_unpack(past, (tac_bytes){item.room, item.room_size}, &first_ledger, error);
        if (status == TAC_OK && keyframes == from->keyframes)
            status = item.kind == TAC_ITEM_TICK
                         ? tac_redo_tick(simulation, past, &item, error)
                         : tac_redo_keyframe(simulation, past, &item, is_of_this_revision, error);
    }
    if (from->has_failed || (status == TAC_OK && !simulation->world))
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the disk cannot read it");
    if (status == TAC_OK)
        status = read_scene(simulation, past, &first_ledger, error);
    if (status == TAC_OK && (past->damaged || past->next_issuer <= TAC_SERVER_ISSUER))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "what it holds of the room makes no sense");
    return status == TAC_OK ? tac_past_reckon(past, tac_world_tick(simulation->world), error) : status;
}

static tac_status check_usable(const reading *from, const char *room, tac_error *error)
{
    const tac_replay_position end = tac_replay_reader_position(from->reader);
    if (!from->is_durable || (end.sealed && !end.continues))
        return tac_fail(error, TAC_ERROR_NOT_FOUND, NULL, "there is no match to recover");
    if (!from->header.room || strcmp(from->header.room, room) != 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "it is of the room %q",
                        from->header.room ? from->header.room : "");
    if (from->header.physics_revision != tac_physics_revision() && !(end.sealed && from->ends_on_keyframe))
        return tac_fail(error, TAC_ERROR_VERSION, NULL,
                        "only physics revision %u can make its last ticks again; start version %q on it and "
                        "stop that cleanly",
                        from->header.physics_revision, from->header.version);
    return TAC_OK;
}

/* What after_step submitted at the last tick was never written, so it is asked again. */
static tac_status take_up(reading *from, tac_simulation *simulation, const tac_room_config *config,
                          tac_past *past, tac_error *error)
{
    tac_status status = check_usable(from, config->name, error);
    if (status == TAC_OK)
        status = redo(from, simulation, past, error);
    if (status == TAC_OK)
        status = tac_simulation_equip(simulation, config, error);
    if (status == TAC_OK && from->ticks_from_hole > tac_recorder_most_unsynced(&simulation->recorder))
        return tac_fail(
            error, TAC_ERROR_DAMAGED, NULL,
            "sectors are blank, about %U ticks from the end, which is more than a power cut explains",
            from->ticks_from_hole);
    if (status == TAC_OK)
        status = tac_recorder_take_over(&simulation->recorder, &from->file, from->reader, simulation->world,
                                        error);
    simulation->recorder.first_tick = from->first_tick;
    if (status == TAC_OK && !from->ends_on_keyframe && simulation->hooks.after_step)
        simulation->hooks.after_step(simulation->hooks.context, simulation->world, &simulation->rules);
    return status;
}

static tac_status set_aside(const reading *from, const char *path, tac_status status, tac_error *error)
{
    if (status == TAC_OK || status == TAC_ERROR_MEMORY || !from->reader)
        return status;
    const tac_error cause = *error;
    return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "set aside, at byte %U: %s%s%s: %s",
                    tac_replay_reader_position(from->reader).offset, cause.field, cause.field[0] ? ": " : "",
                    cause.message, path);
}

/* A file that was torn before its first keyframe is all torn tail, and is removed. Then, or if it is no
 * longer the newest, `is_gone` is set. */
static tac_status recover_file(tac_simulation *simulation, const tac_room_config *config,
                               const tac_found_replay *replay, tac_past *past, bool *is_gone,
                               tac_error *error)
{
    reading *from = calloc(1, sizeof *from);
    if (!from)
        return tac_out_of_memory(error);
    struct stat facts = {0};
    tac_status status = tac_replay_file_open(&from->file, replay->path, replay->named, error);
    from->has_failed = status == TAC_OK && fstat(from->file.descriptor, &facts) != 0;
    from->size = (uint64_t)facts.st_size;
    if (status == TAC_OK)
        status = survey_up_to_hole(from, error);
    past->trimmed = (uint64_t)facts.st_size - from->size;
    *is_gone = status == TAC_OK && from->keyframes == 0 && unlink(replay->path) == 0;
    if (status == TAC_OK && from->keyframes > 0 && tac_replay_reader_position(from->reader).sealed)
        status = check_is_newest(config, replay, is_gone, error);
    if (status == TAC_OK)
        status = take_up(from, simulation, config, past, error);
    if (status != TAC_ERROR_NOT_FOUND || simulation->world)
        status = set_aside(from, replay->path, status, error);
    tac_replay_reader_destroy(from->reader);
    tac_replay_file_close(&from->file);
    free(from);
    return status;
}

tac_status tac_recover(tac_simulation *simulation, const tac_room_config *config,
                       const tac_found_replay *replay, tac_past **past, tac_error *error)
{
    tac_past *made = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    tac_error cause = {0};
    bool looks = !replay;
    tac_status status = replay ? recover_file(simulation, config, replay, made, &looks, &cause) : TAC_OK;
    while (looks) {
        tac_found_replays found = {0};
        looks = false;
        status = tac_find_open_matches(config->record_directory, config->name, &found, &cause);
        if (status == TAC_OK)
            status = found.count > 0
                         ? recover_file(simulation, config, found.items, made, &looks, &cause)
                         : tac_fail(&cause, TAC_ERROR_NOT_FOUND, NULL, "there is no match to recover");
        tac_found_replays_free(&found);
    }
    if (status == TAC_OK) {
        *past = made;
        return TAC_OK;
    }
    tac_past_destroy(made);
    return tac_fail(error, status, NULL, "%s", cause.message);
}
