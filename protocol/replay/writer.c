#include <tactus/internal/replay.h>

#include <stdlib.h>

#include "replay/compression.h"
#include "replay/entry.h"
#include "replay/reader.h"
#include "replay/signing.h"

/* A block of ticks closes early at this size, far below any reader's limit. */
enum { FULL_BLOCK = 1 << 22 };

struct tac_replay_writer {
    tac_record_stream stream;
    tac_compressor *compressor; /* NULL until it is needed */
    tac_buffer entries;         /* of the coming tick */
    uint32_t entry_count;
    tac_buffer plain, compressed;
    bool started; /* it has a keyframe */
    uint64_t tick, checksum;
    uint32_t tick_rate;
    uint32_t block_ticks;
    size_t block_size;
    uint8_t last_link[TAC_CHAIN_SIZE];
    char room[TAC_SIGNED_ROOM_SIZE]; /* empty if its name cannot be signed */
    tac_error failure;               /* the first one, which every later call repeats */
};

static bool is_sound(const tac_replay_writer *writer)
{
    return writer->failure.status == TAC_OK;
}

static tac_status finish_call(tac_replay_writer *writer, const tac_buffer *out, tac_error *error)
{
    if (is_sound(writer))
        tac_buffer_status(out, &writer->failure);
    if (error && !is_sound(writer))
        *error = writer->failure;
    return writer->failure.status;
}

static void close_block(tac_replay_writer *writer, tac_buffer *out)
{
    if (!is_sound(writer))
        return;
    tac_write_link(&writer->stream, writer->last_link, out);
    if (writer->compressor)
        tac_compressor_restart(writer->compressor);
    writer->block_ticks = 0;
    writer->block_size = 0;
}

/* Writes `plain` as a record, and empties it. */
static void write_plain(tac_replay_writer *writer, tac_record_kind kind, tac_buffer *out)
{
    if (is_sound(writer) && tac_buffer_status(&writer->plain, &writer->failure) == TAC_OK)
        tac_write_record(&writer->stream, kind, writer->plain.bytes, writer->plain.size, out);
    tac_buffer_clear(&writer->plain);
}

static void write_compressed(tac_replay_writer *writer, tac_record_kind kind, tac_buffer *out)
{
    tac_buffer *plain = &writer->plain;
    tac_buffer *compressed = &writer->compressed;
    if (!writer->compressor)
        writer->compressor = tac_compressor_create();
    plain->failed |= !writer->compressor;
    if (is_sound(writer) && tac_buffer_status(plain, &writer->failure) == TAC_OK &&
        tac_compress(writer->compressor, plain->bytes, plain->size, compressed, &writer->failure) == TAC_OK)
        tac_write_record(&writer->stream, kind, compressed->bytes, compressed->size, out);
    writer->block_size += plain->size;
    tac_buffer_clear(plain);
    tac_buffer_clear(compressed);
}

static void write_header(tac_replay_writer *writer, const char *room, uint64_t started,
                         const uint8_t *follows, tac_buffer *out)
{
    tac_buffer *header = &writer->plain;
    tac_pack_map(header, follows ? 6 : 5);
    tac_pack_text(header, "format");
    tac_pack_whole(header, TAC_REPLAY_FORMAT);
    tac_pack_text(header, "physics_revision");
    tac_pack_whole(header, tac_physics_revision());
    tac_pack_text(header, "version");
    tac_pack_text(header, TAC_VERSION);
    tac_pack_text(header, "room");
    tac_pack_text(header, room);
    tac_pack_text(header, "started");
    tac_pack_whole(header, started);
    if (follows) {
        tac_pack_text(header, "follows");
        tac_pack_bytes(header, follows, TAC_CHAIN_SIZE);
    }
    tac_write_magic(&writer->stream, out);
    write_plain(writer, TAC_RECORD_HEADER, out);
}

static void keep_room(tac_replay_writer *writer, const char *room)
{
    if (room && tac_is_signed_room_name(room, strlen(room)))
        memcpy(writer->room, room, strlen(room) + 1);
}

static tac_status finish_creating(tac_replay_writer *made, const tac_buffer *out, tac_replay_writer **writer,
                                  tac_error *error)
{
    tac_status status = finish_call(made, out, error);
    if (status == TAC_OK)
        *writer = made;
    else
        tac_replay_writer_destroy(made);
    return status;
}

tac_status tac_replay_writer_create(const char *room, uint64_t started, tac_buffer *out,
                                    tac_replay_writer **writer, tac_error *error)
{
    return tac_replay_writer_create_part(room, started, NULL, out, writer, error);
}

tac_status tac_replay_writer_create_part(const char *room, uint64_t started, const uint8_t *follows,
                                         tac_buffer *out, tac_replay_writer **writer, tac_error *error)
{
    if (room && !tac_is_text(room, strlen(room)))
        return tac_fail(error, TAC_ERROR_INVALID, "room", "is not valid UTF-8");
    tac_replay_writer *made = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    keep_room(made, room);
    made->stream.chain = tac_chain_create();
    if (made->stream.chain)
        write_header(made, room, started, follows, out);
    else
        tac_out_of_memory(&made->failure);
    return finish_creating(made, out, writer, error);
}

/* An open block is closed at once, since the state of its compressor is gone. */
tac_status tac_replay_writer_take_over(tac_replay_reader *reader, uint32_t tick_rate, tac_buffer *out,
                                       tac_replay_writer **writer, tac_error *error)
{
    tac_replay_writer *made = malloc(sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    tac_replay_end end;
    if (!tac_replay_reader_hand_over(reader, &end)) {
        free(made);
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "only an unsealed replay with a keyframe can be added to");
    }
    *made = (tac_replay_writer){.stream = end.stream,
                                .started = true,
                                .tick = end.tick,
                                .checksum = end.checksum,
                                .tick_rate = tick_rate};
    const tac_replay_position position = tac_replay_reader_position(reader);
    memcpy(made->last_link, position.chain, TAC_CHAIN_SIZE);
    keep_room(made, tac_replay_reader_room(reader));
    if (end.block_is_open)
        close_block(made, out);
    return finish_creating(made, out, writer, error);
}

const uint8_t *tac_replay_writer_chain(const tac_replay_writer *writer)
{
    return writer->last_link;
}

void tac_replay_writer_rest(tac_replay_writer *writer)
{
    if (writer->block_ticks > 0)
        return;
    tac_compressor_destroy(writer->compressor);
    writer->compressor = NULL;
}

void tac_replay_writer_destroy(tac_replay_writer *writer)
{
    if (!writer)
        return;
    tac_chain_destroy(writer->stream.chain);
    tac_compressor_destroy(writer->compressor);
    tac_buffer_free(&writer->entries);
    tac_buffer_free(&writer->plain);
    tac_buffer_free(&writer->compressed);
    free(writer);
}

static tac_status check_keyframe(const tac_replay_writer *writer, const tac_world *world, tac_error *error)
{
    uint64_t checksum = tac_world_checksum(world);
    if (writer->started && (tac_world_tick(world) != writer->tick || checksum != writer->checksum))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "a keyframe must be of the world as the step to tick %U left it", writer->tick);
    if (tac_world_recompute_checksum(world) != checksum)
        return tac_fail(error, TAC_ERROR_DESYNC, NULL,
                        "at tick %U the world does not match its own checksum: its memory is corrupted",
                        tac_world_tick(world));
    return TAC_OK;
}

static void start_from(tac_replay_writer *writer, const tac_world *world)
{
    tac_settings settings = tac_settings_default();
    tac_world_settings(world, &settings);
    writer->started = true;
    writer->tick_rate = settings.tick_rate;
    writer->tick = tac_world_tick(world);
    writer->checksum = tac_world_checksum(world);
}

static void pack_keyframe(tac_replay_writer *writer, const tac_world *world, const void *room,
                          size_t room_size)
{
    tac_buffer saved = {0};
    tac_buffer_append_world(&saved, world);
    tac_buffer_status(&saved, &writer->failure);
    tac_pack_list(&writer->plain, 4);
    tac_pack_whole(&writer->plain, writer->tick);
    tac_pack_whole(&writer->plain, writer->checksum);
    tac_pack_bytes(&writer->plain, saved.bytes, saved.size);
    tac_pack_bytes(&writer->plain, room, room_size);
    tac_buffer_free(&saved);
}

tac_status tac_replay_write_keyframe(tac_replay_writer *writer, const tac_world *world, const void *room,
                                     size_t room_size, tac_buffer *out, tac_error *error)
{
    if (!is_sound(writer) || check_keyframe(writer, world, &writer->failure) != TAC_OK)
        return finish_call(writer, out, error);
    start_from(writer, world);
    if (writer->block_ticks > 0)
        close_block(writer, out);
    pack_keyframe(writer, world, room, room_size);
    write_compressed(writer, TAC_RECORD_KEYFRAME, out);
    close_block(writer, out);

    /* Ticks need far less, and a process may hold a thousand writers. */
    tac_buffer_free(&writer->plain);
    tac_buffer_free(&writer->compressed);
    return finish_call(writer, out, error);
}

void tac_replay_add_entry(tac_replay_writer *writer, const tac_replay_entry *entry)
{
    if (is_sound(writer) && tac_entry_encode(&writer->entries, entry, &writer->failure) == TAC_OK)
        writer->entry_count++;
}

tac_status tac_replay_write_tick(tac_replay_writer *writer, const tac_world *world, tac_buffer *out,
                                 tac_error *error)
{
    if (is_sound(writer) && (!writer->started || tac_world_tick(world) != writer->tick + 1))
        tac_fail(&writer->failure, TAC_ERROR_INVALID, NULL,
                 "tick %U cannot be recorded: a replay takes a keyframe and then every tick after it",
                 tac_world_tick(world));
    if (!is_sound(writer))
        return finish_call(writer, out, error);

    writer->tick++;
    writer->checksum = tac_world_checksum(world);
    tac_pack_list(&writer->plain, 3);
    tac_pack_whole(&writer->plain, writer->tick);
    tac_pack_whole(&writer->plain, writer->checksum);
    tac_pack_list(&writer->plain, writer->entry_count);
    tac_buffer_append(&writer->plain, writer->entries.bytes, writer->entries.size);
    tac_buffer_clear(&writer->entries);
    writer->entry_count = 0;

    write_compressed(writer, TAC_RECORD_TICK, out);
    if (++writer->block_ticks >= writer->tick_rate || writer->block_size >= FULL_BLOCK)
        close_block(writer, out);
    return finish_call(writer, out, error);
}

static void check_can_sign(tac_replay_writer *writer)
{
    if (is_sound(writer) && (!writer->room[0] || !writer->started))
        tac_fail(&writer->failure, TAC_ERROR_INVALID, NULL,
                 "signing needs a keyframe, and a room named by 1 to 64 letters, digits, \"-\" and \"_\"");
}

tac_status tac_replay_write_receipt(tac_replay_writer *writer, const tac_signing_key *key, tac_buffer *out,
                                    char receipt[TAC_RECEIPT_TEXT_SIZE], tac_error *error)
{
    check_can_sign(writer);
    if (writer->block_ticks > 0)
        close_block(writer, out);
    tac_status status = finish_call(writer, out, error);
    receipt[0] = '\0';
    if (status != TAC_OK)
        return status;
    tac_receipt head = {.tick = writer->tick, .checksum = writer->checksum};
    memcpy(head.room, writer->room, sizeof head.room);
    memcpy(head.chain, writer->last_link, sizeof head.chain);
    tac_sign_receipt(&head, key, receipt);
    return TAC_OK;
}

static void pack_signature(tac_replay_writer *writer, const tac_signing_key *key, bool continues)
{
    const tac_public_key signer = tac_public_half(key);
    uint8_t signature[TAC_SIGNATURE_SIZE];
    tac_sign_seal(&(tac_seal_statement){writer->room, writer->tick, writer->last_link, continues}, key,
                  signature);
    tac_pack_text(&writer->plain, "key");
    tac_pack_bytes(&writer->plain, signer.bytes, sizeof signer.bytes);
    tac_pack_text(&writer->plain, "signature");
    tac_pack_bytes(&writer->plain, signature, sizeof signature);
}

tac_status tac_replay_write_signed_seal(tac_replay_writer *writer, const tac_signing_key *key, bool continues,
                                        tac_buffer *out, tac_error *error)
{
    if (key)
        check_can_sign(writer);
    if (is_sound(writer) && !writer->started)
        tac_fail(&writer->failure, TAC_ERROR_INVALID, NULL, "a replay with no keyframe cannot be sealed");
    if (writer->block_ticks > 0)
        close_block(writer, out);
    tac_pack_map(&writer->plain, (continues ? 3U : 2U) + (key ? 2 : 0));
    tac_pack_text(&writer->plain, "chain");
    tac_pack_bytes(&writer->plain, writer->last_link, sizeof writer->last_link);
    tac_pack_text(&writer->plain, "last_tick");
    tac_pack_whole(&writer->plain, writer->tick);
    if (continues) {
        tac_pack_text(&writer->plain, "continues");
        tac_pack_boolean(&writer->plain, true);
    }
    if (key)
        pack_signature(writer, key, continues);
    write_plain(writer, TAC_RECORD_SEAL, out);

    tac_status status = finish_call(writer, out, error);
    if (status == TAC_OK)
        tac_fail(&writer->failure, TAC_ERROR_INVALID, NULL, "the replay is sealed");
    return status;
}

tac_status tac_replay_write_seal(tac_replay_writer *writer, tac_buffer *out, tac_error *error)
{
    return tac_replay_write_signed_seal(writer, NULL, false, out, error);
}
