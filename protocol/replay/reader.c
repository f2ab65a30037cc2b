/* The inner layer of a replay: what the records hold, and the order in which they may come. */
#include "replay/reader.h"

#include <stdlib.h>

#include <tactus/internal/evidence.h>

#include "replay/compression.h"
#include "replay/entry.h"
#include "replay/records.h"

/* The least that decoding a record may take, so that a small block limit bounds only the block. */
enum { DECODING_ALLOWANCE = 1 << 20 };

struct tac_replay_reader {
    tac_record_reader records;
    tac_decompressor *decompressor;
    tac_buffer plain;
    tac_arena header_arena, item_arena;
    uint8_t follows[TAC_CHAIN_SIZE];
    const char *room;
    const tac_replay_witness *witness;
    bool written_by_this_version, has_keyframe;
    tac_record_kind previous;
    uint64_t block_size; /* decompressed, so far */
    uint64_t tick, checksum;
};

tac_status tac_replay_reader_create(const tac_replay_source *source, tac_replay_reader **reader,
                                    tac_error *error)
{
    tac_replay_reader *made = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    uint64_t limit = source->block_limit > 0 ? source->block_limit : TAC_REPLAY_BLOCK_LIMIT;
    made->records.source = *source;
    made->records.source.block_limit = limit;
    made->item_arena.limit = limit < SIZE_MAX / 2 ? (size_t)limit + DECODING_ALLOWANCE : SIZE_MAX;
    made->header_arena.limit = made->item_arena.limit;
    made->records.stream.chain = tac_chain_create();
    made->decompressor = tac_decompressor_create();
    if (!made->records.stream.chain || !made->decompressor) {
        tac_replay_reader_destroy(made);
        return tac_out_of_memory(error);
    }
    *reader = made;
    return TAC_OK;
}

void tac_replay_reader_destroy(tac_replay_reader *reader)
{
    if (!reader)
        return;
    tac_chain_destroy(reader->records.stream.chain);
    tac_buffer_free(&reader->records.payload);
    tac_decompressor_destroy(reader->decompressor);
    tac_buffer_free(&reader->plain);
    tac_arena_free(&reader->header_arena);
    tac_arena_free(&reader->item_arena);
    free(reader);
}

tac_replay_position tac_replay_reader_position(const tac_replay_reader *reader)
{
    return reader->records.position;
}

void tac_replay_reader_call(tac_replay_reader *reader, const tac_replay_witness *witness)
{
    reader->witness = witness;
}

const char *tac_replay_reader_room(const tac_replay_reader *reader)
{
    return reader->room;
}

static bool has_bytes(const tac_node *node, size_t size)
{
    return node && node->type == TAC_NODE_BYTES && node->count == size;
}

static tac_status damaged(tac_error *error, const char *cause)
{
    return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "%s", cause);
}

/* The codecs speak of invalid fields and of memory. In a record, those are damage and the limit. */
static tac_status as_replay_status(const tac_replay_reader *reader, tac_status status, tac_error *error)
{
    if (status == TAC_ERROR_MEMORY && (reader->item_arena.full || reader->header_arena.full))
        return tac_fail_block_limit(&reader->records, error);
    if (status != TAC_ERROR_INVALID)
        return status;
    if (error)
        error->status = TAC_ERROR_DAMAGED;
    return TAC_ERROR_DAMAGED;
}

static tac_status decode_header(const tac_node *map, tac_replay_header *header, tac_error *error)
{
    uint64_t format = 0;
    uint64_t revision = 0;
    const tac_node *room = tac_node_find(map, "room");
    tac_status status = tac_node_whole(tac_node_find(map, "format"), "format", 1, UINT32_MAX, &format, error);
    if (status == TAC_OK)
        status = tac_node_text(tac_node_find(map, "version"), "version", &header->version, error);
    if (status == TAC_OK && format > TAC_REPLAY_FORMAT)
        return tac_fail(error, TAC_ERROR_VERSION, NULL,
                        "has format %U, which version " TAC_VERSION " cannot read; use version %q or later",
                        format, header->version);
    if (status == TAC_OK)
        status = tac_node_whole(tac_node_find(map, "physics_revision"), "physics_revision", 0, UINT32_MAX,
                                &revision, error);
    if (status == TAC_OK)
        status =
            tac_node_whole(tac_node_find(map, "started"), "started", 0, UINT64_MAX, &header->started, error);
    if (status == TAC_OK && room && room->type != TAC_NODE_NIL)
        status = tac_node_text(room, "room", &header->room, error);
    const tac_node *follows = tac_node_find(map, "follows");
    if (status == TAC_OK && follows && !has_bytes(follows, TAC_CHAIN_SIZE))
        return tac_node_mismatch(follows, "follows", "a chain hash", error);
    header->follows = follows ? follows->bytes : NULL;
    header->physics_revision = (uint32_t)revision;
    return status;
}

tac_status tac_replay_read_header(tac_replay_reader *reader, tac_replay_header *header, tac_error *error)
{
    tac_record_reader *records = &reader->records;
    *header = (tac_replay_header){0};
    tac_status status = tac_read_magic(records, error);
    if (status == TAC_OK)
        status = tac_read_record(records, error);
    if (status != TAC_OK)
        return status;
    records->position.torn = records->kind == TAC_RECORD_NONE;
    if (records->kind != TAC_RECORD_HEADER)
        return damaged(error, "the header is missing");

    tac_node map;
    status = tac_unpack(records->payload.bytes, records->payload.size, &reader->header_arena, &map, error);
    if (status == TAC_OK)
        status = decode_header(&map, header, error);
    if (status == TAC_OK && header->follows)
        header->follows = memcpy(reader->follows, header->follows, TAC_CHAIN_SIZE);
    if (status == TAC_OK && reader->witness)
        reader->witness->header(reader->witness->context, header);
    reader->room = header->room;
    reader->previous = TAC_RECORD_HEADER;
    reader->written_by_this_version = status == TAC_OK && strcmp(header->version, TAC_VERSION) == 0;
    return as_replay_status(reader, status, error);
}

/* A keyframe or tick is a list that starts with its tick and checksum. The item's kind is set. */
static tac_status decode_head(const tac_node *list, tac_replay_item *item, tac_error *error)
{
    if (list->type != TAC_NODE_LIST || list->count < (item->kind == TAC_ITEM_KEYFRAME ? 4U : 3U))
        return damaged(error, "a record lacks some of its parts");
    tac_status status = tac_node_whole(&list->items[0], "tick", 0, UINT64_MAX - 1, &item->tick, error);
    if (status == TAC_OK)
        status = tac_node_whole(&list->items[1], "checksum", 0, UINT64_MAX, &item->checksum, error);
    return status;
}

static tac_status decode_keyframe(const tac_node *list, tac_replay_item *item, tac_error *error)
{
    const tac_node *world = &list->items[2];
    const tac_node *room = &list->items[3];
    if (world->type != TAC_NODE_BYTES || room->type != TAC_NODE_BYTES)
        return damaged(error, "a keyframe's world or room is not bytes");
    item->world = world->bytes;
    item->world_size = world->count;
    item->room = room->bytes;
    item->room_size = room->count;
    return TAC_OK;
}

static tac_status decode_entries(const tac_node *list, tac_arena *arena, tac_replay_item *item,
                                 tac_error *error)
{
    if (list->type != TAC_NODE_LIST)
        return tac_node_mismatch(list, "entries", "a list", error);
    tac_replay_entry *entries = tac_arena_take(arena, list->count, sizeof *entries);
    if (!entries)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; i < list->count; i++) {
        tac_status status = tac_entry_decode(&list->items[i], arena, &entries[i], error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "entries", i);
            return status;
        }
    }
    item->entries = entries;
    item->entry_count = list->count;
    return TAC_OK;
}

static tac_status open_item(tac_replay_reader *reader, tac_node *list, tac_replay_item *item,
                            tac_error *error)
{
    const tac_record_reader *records = &reader->records;
    tac_buffer_clear(&reader->plain);
    tac_status status =
        tac_decompress(reader->decompressor, records->payload.bytes, records->payload.size,
                       records->source.block_limit - reader->block_size, &reader->plain, error);
    if (status == TAC_ERROR_LIMIT)
        return tac_fail_block_limit(records, error);
    reader->block_size += reader->plain.size;
    if (status == TAC_OK)
        status = tac_unpack(reader->plain.bytes, reader->plain.size, &reader->item_arena, list, error);
    return status == TAC_OK ? decode_head(list, item, error) : status;
}

static tac_status read_keyframe(tac_replay_reader *reader, tac_replay_item *item, tac_error *error)
{
    tac_node list = {0};
    item->kind = TAC_ITEM_KEYFRAME;
    tac_status status = open_item(reader, &list, item, error);
    if (status == TAC_OK)
        status = decode_keyframe(&list, item, error);
    if (status == TAC_OK && reader->previous != TAC_RECORD_HEADER &&
        (item->tick != reader->tick || item->checksum != reader->checksum))
        return damaged(error, "a keyframe is not of the tick before it");
    if (status == TAC_OK && reader->witness && !reader->has_keyframe)
        reader->witness->first_keyframe(reader->witness->context, item);
    return status;
}

static tac_status read_tick(tac_replay_reader *reader, tac_replay_item *item, tac_error *error)
{
    tac_node list = {0};
    item->kind = TAC_ITEM_TICK;
    tac_status status = open_item(reader, &list, item, error);
    if (status != TAC_OK)
        return status;
    if (item->tick != reader->tick + 1)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "tick %U follows tick %U", item->tick, reader->tick);
    const tac_node *entries = &list.items[2];
    status = decode_entries(entries, &reader->item_arena, item, error);
    if (status != TAC_ERROR_INVALID || entries->type != TAC_NODE_LIST || reader->written_by_this_version)
        return status;
    return tac_fail(error, TAC_ERROR_VERSION, NULL,
                    "tick %U holds a command that version " TAC_VERSION
                    " does not know; use the version that recorded it",
                    item->tick);
}

const tac_buffer *tac_replay_reader_record(const tac_replay_reader *reader)
{
    return &reader->plain;
}

tac_status tac_replay_item_decode(tac_replay_item_kind kind, const void *bytes, size_t size, tac_arena *arena,
                                  tac_replay_item *item, tac_error *error)
{
    tac_node list = {0};
    *item = (tac_replay_item){.kind = kind};
    tac_status status = tac_unpack(bytes, size, arena, &list, error);
    if (status == TAC_OK)
        status = decode_head(&list, item, error);
    if (status != TAC_OK)
        return status;
    return kind == TAC_ITEM_TICK ? decode_entries(&list.items[2], arena, item, error)
                                 : decode_keyframe(&list, item, error);
}

bool tac_replay_reader_hand_over(tac_replay_reader *reader, tac_replay_end *end)
{
    if (reader->records.position.sealed || !reader->has_keyframe || !reader->records.stream.chain)
        return false;
    *end = (tac_replay_end){reader->records.stream, reader->tick, reader->checksum, reader->block_size > 0};
    reader->records.stream.chain = NULL;
    return true;
}

static bool says_it_continues(const tac_node *seal)
{
    const tac_node *continues = tac_node_find(seal, "continues");
    return continues && continues->type == TAC_NODE_BOOLEAN && continues->boolean;
}

bool tac_replay_tail_ends_match(const uint8_t *tail, size_t size, uint64_t offset)
{
    size_t start = 0;
    while (start < size && !tac_is_record(TAC_RECORD_SEAL, tail + start, size - start, offset + start))
        start++;
    tac_arena arena = {0};
    tac_node seal;
    bool ends = start < size &&
                tac_unpack(tail + start + TAC_RECORD_HEAD_SIZE,
                           size - start - TAC_RECORD_HEAD_SIZE - TAC_RECORD_TAIL_SIZE, &arena, &seal,
                           NULL) == TAC_OK &&
                !says_it_continues(&seal);
    tac_arena_free(&arena);
    return ends;
}

static tac_status read_seal(tac_replay_reader *reader, tac_error *error)
{
    tac_record_reader *records = &reader->records;
    tac_node map;
    uint64_t last_tick = 0;
    tac_status status =
        tac_unpack(records->payload.bytes, records->payload.size, &reader->item_arena, &map, error);
    if (status == TAC_OK)
        status =
            tac_node_whole(tac_node_find(&map, "last_tick"), "last_tick", 0, UINT64_MAX, &last_tick, error);
    if (status != TAC_OK)
        return status;
    const tac_node *chain = tac_node_find(&map, "chain");
    if (last_tick != reader->tick || !has_bytes(chain, TAC_CHAIN_SIZE) ||
        memcmp(chain->bytes, records->position.chain, TAC_CHAIN_SIZE) != 0)
        return damaged(error, "the seal is not of this replay");
    const tac_node *key = tac_node_find(&map, "key"), *signature = tac_node_find(&map, "signature");
    bool is_signed = has_bytes(key, TAC_PUBLIC_KEY_SIZE) && has_bytes(signature, TAC_SIGNATURE_SIZE);
    if (!is_signed && (key || signature))
        return damaged(error, "the seal has only part of a signature");
    records->position.sealed = true;
    records->position.continues = says_it_continues(&map);
    if (is_signed && reader->witness)
        reader->witness->signature(reader->witness->context, last_tick, &records->position, key->bytes,
                                   signature->bytes);
    return TAC_OK;
}

/* header keyframe link ((keyframe | tick+) link)* seal, which may stop anywhere after the first keyframe. */
static bool may_follow(tac_record_kind previous, tac_record_kind kind)
{
    switch (kind) {
    case TAC_RECORD_KEYFRAME:
        return previous == TAC_RECORD_HEADER || previous == TAC_RECORD_LINK;
    case TAC_RECORD_TICK:
        return previous == TAC_RECORD_TICK || previous == TAC_RECORD_LINK;
    case TAC_RECORD_LINK:
        return previous == TAC_RECORD_TICK || previous == TAC_RECORD_KEYFRAME;
    case TAC_RECORD_SEAL:
        return previous == TAC_RECORD_LINK;
    case TAC_RECORD_NONE:
        return previous != TAC_RECORD_HEADER;
    default:
        return false;
    }
}

/* Leaves the item's kind alone unless the record is a keyframe or a tick. */
static tac_status read_one_record(tac_replay_reader *reader, tac_replay_item *item, tac_error *error)
{
    tac_status status = tac_read_record(&reader->records, error);
    if (status != TAC_OK)
        return status;
    tac_record_kind kind = reader->records.kind;
    if (!may_follow(reader->previous, kind)) {
        reader->records.position.torn = kind == TAC_RECORD_NONE;
        return damaged(error, kind == TAC_RECORD_NONE ? "the file ends before its first keyframe"
                                                      : "a record is unknown or out of order");
    }
    if (kind == TAC_RECORD_KEYFRAME)
        return read_keyframe(reader, item, error);
    if (kind == TAC_RECORD_TICK)
        return read_tick(reader, item, error);
    if (kind == TAC_RECORD_SEAL)
        return read_seal(reader, error);
    if (kind == TAC_RECORD_LINK) {
        if (reader->witness)
            reader->witness->link(reader->witness->context, reader->tick, reader->checksum,
                                  reader->records.position.chain);
        tac_decompressor_restart(reader->decompressor);
        reader->block_size = 0;
    }
    return TAC_OK;
}

tac_status tac_replay_read(tac_replay_reader *reader, tac_replay_item *item, tac_error *error)
{
    tac_arena_clear(&reader->item_arena);
    *item = (tac_replay_item){.kind = TAC_ITEM_END, .tick = reader->tick, .checksum = reader->checksum};
    do {
        tac_status status = read_one_record(reader, item, error);
        if (status != TAC_OK)
            return as_replay_status(reader, status, error);
        reader->previous = reader->records.kind;
    } while (reader->previous == TAC_RECORD_LINK || reader->previous == TAC_RECORD_SEAL);
    reader->has_keyframe = true;
    reader->tick = item->tick;
    reader->checksum = item->checksum;
    return TAC_OK;
}
