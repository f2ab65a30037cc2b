#include "protocol/replay_tools.h"

#include "replay/compression.h"
#include "replay/records.h"

/* A seal starts with the head of its map, the key "chain" and the head of the bytes. */
enum { CHAIN_IN_SEAL = 1 + 6 + 2 };

static size_t read_memory(void *context, void *bytes, size_t size)
{
    memory_file *file = context;
    size_t given = size < file->left ? size : file->left;
    if (given == 0)
        return 0;
    memcpy(bytes, file->bytes, given);
    file->bytes += given;
    file->left -= given;
    return given;
}

tac_replay_source memory_source(memory_file *file)
{
    return (tac_replay_source){.read = read_memory, .context = file};
}

static void record_command(void *writer, const tac_scene_command *command, const tac_error *refusal)
{
    tac_replay_add_entry(writer, &(tac_replay_entry){.kind = refusal ? TAC_ENTRY_REFUSED : TAC_ENTRY_APPLIED,
                                                     .sequence = command->index,
                                                     .command = &command->command,
                                                     .status = refusal ? refusal->status : TAC_OK});
}

tac_status record_scene(const tac_scene *scene, uint64_t ticks, uint64_t keyframe_every, tac_buffer *replay)
{
    tac_world *world = NULL;
    tac_replay_writer *writer = NULL;
    tac_status status = tac_scene_build(scene, NULL, NULL, &world, NULL);
    if (status == TAC_OK)
        status = tac_replay_writer_create("yard", 0, replay, &writer, NULL);
    const tac_scene_listener listener = {record_command, writer};
    for (uint64_t tick = 0; tick <= ticks && status == TAC_OK; tick++) {
        if (tick > 0) {
            tac_scene_apply_due(scene, world, &listener, NULL);
            tac_world_step(world, NULL);
            status = tac_replay_write_tick(writer, world, replay, NULL);
        }
        if (tick % keyframe_every == 0)
            status = tac_replay_write_keyframe(writer, world, NULL, 0, replay, NULL);
    }
    if (status == TAC_OK)
        status = tac_replay_write_seal(writer, replay, NULL);
    tac_replay_writer_destroy(writer);
    tac_world_destroy(world);
    return status;
}

static bool is_compressed(tac_record_kind kind)
{
    return kind == TAC_RECORD_KEYFRAME || kind == TAC_RECORD_TICK;
}

size_t unwrapped_size(const uint8_t *record)
{
    return record[1] | (size_t)record[2] << 8;
}

size_t stored_size(const uint8_t *record)
{
    return TAC_RECORD_HEAD_SIZE + unwrapped_size(record) + TAC_RECORD_TAIL_SIZE;
}

bool replace_first(tac_buffer *buffer, const char *from, const char *to)
{
    size_t size = strlen(from);
    for (size_t at = 0; at + size <= buffer->size; at++) {
        if (memcmp(buffer->bytes + at, from, size) == 0) {
            memcpy(buffer->bytes + at, to, size);
            return true;
        }
    }
    return false;
}

void unwrap_replay(const tac_buffer *replay, tac_buffer *unwrapped)
{
    memory_file file = {replay->bytes, replay->size};
    tac_record_reader reader = {.source = memory_source(&file), .stream.chain = tac_chain_create()};
    reader.source.block_limit = TAC_REPLAY_BLOCK_LIMIT;
    tac_decompressor *decompressor = tac_decompressor_create();
    tac_read_magic(&reader, NULL);
    while (tac_read_record(&reader, NULL) == TAC_OK && reader.kind != TAC_RECORD_NONE) {
        size_t start = unwrapped->size;
        tac_buffer_append(unwrapped, (uint8_t[UNWRAPPED_HEAD]){(uint8_t)reader.kind}, UNWRAPPED_HEAD);
        if (is_compressed(reader.kind))
            tac_decompress(decompressor, reader.payload.bytes, reader.payload.size, UINT16_MAX, unwrapped,
                           NULL);
        else if (reader.kind == TAC_RECORD_LINK)
            tac_decompressor_restart(decompressor);
        else
            tac_buffer_append(unwrapped, reader.payload.bytes, reader.payload.size);
        size_t size = unwrapped->size - start - UNWRAPPED_HEAD;
        unwrapped->bytes[start + 1] = (uint8_t)size;
        unwrapped->bytes[start + 2] = (uint8_t)(size >> 8);
    }
    tac_decompressor_destroy(decompressor);
    tac_chain_destroy(reader.stream.chain);
    tac_buffer_free(&reader.payload);
}

void wrap_replay(const uint8_t *unwrapped, size_t size, tac_buffer *replay)
{
    tac_record_stream stream = {.chain = tac_chain_create()};
    tac_compressor *compressor = tac_compressor_create();
    tac_buffer payload = {0};
    uint8_t link[TAC_CHAIN_SIZE] = {0};
    tac_write_magic(&stream, replay);
    while (size >= UNWRAPPED_HEAD && unwrapped_size(unwrapped) <= size - UNWRAPPED_HEAD) {
        tac_record_kind kind = (tac_record_kind)unwrapped[0];
        size_t length = unwrapped_size(unwrapped);
        tac_buffer_clear(&payload);
        if (is_compressed(kind))
            tac_compress(compressor, unwrapped + UNWRAPPED_HEAD, length, &payload, NULL);
        else
            tac_buffer_append(&payload, unwrapped + UNWRAPPED_HEAD, length);
        if (kind == TAC_RECORD_SEAL && length >= CHAIN_IN_SEAL + sizeof link)
            memcpy(payload.bytes + CHAIN_IN_SEAL, link, sizeof link);
        if (kind == TAC_RECORD_LINK) {
            tac_write_link(&stream, link, replay);
            tac_compressor_restart(compressor);
        } else {
            tac_write_record(&stream, kind, payload.bytes, payload.size, replay);
        }
        unwrapped += UNWRAPPED_HEAD + length;
        size -= UNWRAPPED_HEAD + length;
    }
    tac_buffer_free(&payload);
    tac_compressor_destroy(compressor);
    tac_chain_destroy(stream.chain);
}
