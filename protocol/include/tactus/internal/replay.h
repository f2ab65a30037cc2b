/* Writing and reading replays. docs/replays.md gives the format. */
#pragma once

#include <tactus/internal/buffer.h>
#include <tactus/internal/world.h>
#include <tactus/replay.h>

#define TAC_REPLAY_FORMAT 1

/* The numbers are stored and never change. */
typedef enum tac_entry_kind {
    TAC_ENTRY_APPLIED = 1,  /* tac_world_apply took the command */
    TAC_ENTRY_REFUSED = 2,  /* tac_world_apply refused it, and must do so again on replay */
    TAC_ENTRY_REJECTED = 3, /* it never reached the world: malformed, forbidden, expired or over a quota */
    TAC_ENTRY_JOINED = 4,
    TAC_ENTRY_LEFT = 5,
    TAC_ENTRY_MESSAGE = 6,
    TAC_ENTRY_LENT = 7,
    TAC_ENTRY_NOTES = 8 /* the server's own, for taking the room up again; the payload is opaque */
} tac_entry_kind;

/* One thing that happened before a step. Whatever does not apply is zero. */
typedef struct tac_replay_entry {
    tac_entry_kind kind;
    uint32_t sender; /* an issuer; 0 is the scene */
    uint64_t sequence;
    uint64_t asked;             /* the tick that the sender asked for */
    uint64_t arrived;           /* the world's tick when it arrived */
    const tac_command *command; /* with its ids stamped; may be NULL if rejected */
    tac_status status;          /* of a refusal or rejection */
    const char *text;           /* why it was refused, who joined, or why they left */
    uint32_t role;              /* of one who joined, as the server numbers roles */
    uint32_t to;                /* of a message or loan */
    const uint8_t *payload;     /* a message, notes, or the hash of a joiner's secret */
    uint32_t payload_size;
    tac_id body;     /* that is lent, */
    uint32_t access; /* and for what, as the server numbers that */
} tac_replay_entry;

/* ---- Writing ----
 *
 * A writer does no I/O: each call appends whole records to `out`, for the caller to store. After a call
 * fails, every later one fails too, and the records that were appended before it remain a valid replay. */

typedef struct tac_replay_writer tac_replay_writer;

/* Writes the header. A keyframe must come next. `room` may be NULL. `started` is in milliseconds since
 * 1970, or 0 for unknown. */
TAC_API tac_status tac_replay_writer_create(const char *room, uint64_t started, tac_buffer *out,
                                            tac_replay_writer **writer, tac_error *error);
TAC_API void tac_replay_writer_destroy(tac_replay_writer *writer);

/* The same, for the next part of a match whose last part was sealed with the chain hash `follows`. */
TAC_API tac_status tac_replay_writer_create_part(const char *room, uint64_t started, const uint8_t *follows,
                                                 tac_buffer *out, tac_replay_writer **writer,
                                                 tac_error *error);

/* The hash that closed the last block, of TAC_CHAIN_SIZE bytes. */
TAC_API const uint8_t *tac_replay_writer_chain(const tac_replay_writer *writer);

/* Between two blocks, as after a keyframe, gives back most of its memory until it is next used. */
TAC_API void tac_replay_writer_rest(tac_replay_writer *writer);

/* Records the world as the last recorded step left it, and the room's own state as opaque bytes.
 * TAC_ERROR_DESYNC if the checksum, worked out afresh, is not the one that the world has kept. */
TAC_API tac_status tac_replay_write_keyframe(tac_replay_writer *writer, const tac_world *world,
                                             const void *room, size_t room_size, tac_buffer *out,
                                             tac_error *error);

/* Adds to the coming tick, in the order in which things happened. Nothing is kept of what `entry`
 * points to. A failure shows in the next tac_replay_write_tick. */
TAC_API void tac_replay_add_entry(tac_replay_writer *writer, const tac_replay_entry *entry);

/* Call it after each step. Records the entries added since the last one, and the world's checksum. */
TAC_API tac_status tac_replay_write_tick(tac_replay_writer *writer, const tac_world *world, tac_buffer *out,
                                         tac_error *error);

/* Ends the replay. Entries that no tick has followed are dropped. */
TAC_API tac_status tac_replay_write_seal(tac_replay_writer *writer, tac_buffer *out, tac_error *error);

/* ---- Reading ---- */

typedef struct tac_replay_header {
    uint32_t physics_revision;
    const char *version; /* of the program that wrote it */
    const char *room;    /* NULL if it has none */
    uint64_t started;
    const uint8_t *follows; /* the chain hash of the match's part before this one, or NULL */
} tac_replay_header;

typedef enum tac_replay_item_kind { TAC_ITEM_KEYFRAME, TAC_ITEM_TICK, TAC_ITEM_END } tac_replay_item_kind;

/* What it points to lasts until the next read. */
typedef struct tac_replay_item {
    tac_replay_item_kind kind;
    uint64_t tick, checksum;
    const tac_replay_entry *entries; /* of a tick */
    uint32_t entry_count;
    const uint8_t *world, *room; /* of a keyframe */
    size_t world_size, room_size;
} tac_replay_item;

typedef struct tac_replay_reader tac_replay_reader;

/* A reader holds one record at a time. Its calls fail with:
 *   TAC_ERROR_INVALID  not a replay           TAC_ERROR_VERSION  a later format
 *   TAC_ERROR_DAMAGED  changed or cut short   TAC_ERROR_LIMIT    a block passes `block_limit` */
TAC_API tac_status tac_replay_reader_create(const tac_replay_source *source, tac_replay_reader **reader,
                                            tac_error *error);
TAC_API void tac_replay_reader_destroy(tac_replay_reader *reader);

/* Call it once, first. The header's texts last as long as the reader. */
TAC_API tac_status tac_replay_read_header(tac_replay_reader *reader, tac_replay_header *header,
                                          tac_error *error);

/* The first item is a keyframe, and ticks count up from it. After a failure or the end, stop. */
TAC_API tac_status tac_replay_read(tac_replay_reader *reader, tac_replay_item *item, tac_error *error);
TAC_API tac_replay_position tac_replay_reader_position(const tac_replay_reader *reader);

/* ---- Taking a match up again ---- */

/* Makes a writer that goes on from a reader which has come to the end of an unsealed replay, or to its torn
 * tail. What it appends belongs at the reader's offset. The reader is of no more use. */
TAC_API tac_status tac_replay_writer_take_over(tac_replay_reader *reader, uint32_t tick_rate, tac_buffer *out,
                                               tac_replay_writer **writer, tac_error *error);

enum { TAC_REPLAY_TAIL_SIZE = 512 };

/* Whether the last bytes of a file, which start at `offset`, hold a seal that ends its match. It checks no
 * chain: it is for passing over finished matches without reading them. */
TAC_API bool tac_replay_tail_ends_match(const uint8_t *tail, size_t size, uint64_t offset);

/* The records that pass their own checks among damaged bytes. */
typedef struct tac_replay_remains {
    size_t first; /* how many bytes come before the first; all of them if there is none */
    uint64_t ticks;
    bool has_seal;
} tac_replay_remains;

/* The bytes start at `offset` of their file. */
TAC_API tac_replay_remains tac_replay_find_remains(const uint8_t *bytes, size_t size, uint64_t offset);

/* ---- Whole worlds on the wire, as one zstd frame ---- */

TAC_API void tac_buffer_append_compressed(tac_buffer *out, const void *bytes, size_t size);

/* For tac_join's `decompress`. False unless the bytes give exactly `out_size`. */
TAC_API bool tac_zstd_decompress(const void *bytes, size_t size, void *out, size_t out_size);
