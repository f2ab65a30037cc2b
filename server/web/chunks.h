/* The chunked coding of a request's body (RFC 9112, section 7.1), which libwebsockets 4.1 leaves as it is. */
#pragma once

#include <tactus/internal/wire.h>

typedef enum tac_chunks_phase {
    TAC_CHUNKS_SIZE,
    TAC_CHUNKS_EXTENSION,
    TAC_CHUNKS_DATA,
    TAC_CHUNKS_DATA_END,
    TAC_CHUNKS_TRAILER,
    TAC_CHUNKS_DONE
} tac_chunks_phase;

/* Starts zeroed. */
typedef struct tac_chunks {
    tac_chunks_phase phase;
    uint64_t left;      /* of this chunk */
    size_t line_length; /* so far, without its ending */
    size_t skipped;     /* bytes of extensions and trailers */
    bool saw_return;
} tac_chunks;

/* Appends the data in the next piece of the stream to `body`. TAC_ERROR_LIMIT if that would pass `limit`. */
tac_status tac_chunks_read(tac_chunks *chunks, tac_bytes piece, uint64_t limit, tac_buffer *body,
                           tac_error *error);

/* The refusal of a body that is past its limit. */
tac_status tac_fail_too_large(tac_error *error, uint64_t limit);
