/* The outer layer of a replay: checked records, and the chain over them. */
#pragma once

#include "replay/chain.h"

/* As in PNG, the first byte is not ASCII and the last is a line feed, to show a transfer as text. */
#define TAC_REPLAY_MAGIC "\x89TACTUS\n"

enum { TAC_MAGIC_SIZE = 8, TAC_RECORD_HEAD_SIZE = 8, TAC_RECORD_TAIL_SIZE = 4 };

typedef enum tac_record_kind {
    TAC_RECORD_NONE = 0, /* never stored: the file has ended between records */
    TAC_RECORD_HEADER = 'H',
    TAC_RECORD_KEYFRAME = 'K',
    TAC_RECORD_TICK = 'T',
    TAC_RECORD_LINK = 'L',
    TAC_RECORD_SEAL = 'S'
} tac_record_kind;

/* Where a writer or a reader stands in the file. */
typedef struct tac_record_stream {
    tac_chain *chain;
    uint64_t offset;
} tac_record_stream;

void tac_write_magic(tac_record_stream *stream, tac_buffer *out);
void tac_write_record(tac_record_stream *stream, tac_record_kind kind, const void *payload, size_t size,
                      tac_buffer *out);

/* Closes the block, and gives its hash. */
void tac_write_link(tac_record_stream *stream, uint8_t hash[TAC_CHAIN_SIZE], tac_buffer *out);

typedef struct tac_record_reader {
    tac_replay_source source;
    tac_record_stream stream;
    tac_replay_position position;
    tac_record_kind kind; /* of the last record read, which may be one that this release does not know */
    tac_buffer payload;
} tac_record_reader;

tac_status tac_read_magic(tac_record_reader *reader, tac_error *error);

/* Reads and checks the next record. A link is checked against the chain. */
tac_status tac_read_record(tac_record_reader *reader, tac_error *error);

/* Whether these bytes, at this offset of their file, are exactly one sound record of this kind. */
bool tac_is_record(tac_record_kind kind, const uint8_t *bytes, size_t size, uint64_t offset);

/* TAC_ERROR_LIMIT, in words. */
tac_status tac_fail_block_limit(const tac_record_reader *reader, tac_error *error);
