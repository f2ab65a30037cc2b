/* The messages "query" and "results" of docs/protocol.md. */
#pragma once

#include <tactus/internal/wire.h>

/* In one message. */
enum { TAC_MAX_QUERIES = 4096 };

/* Appends a whole frame in the compact spelling, or nothing if a query fails tac_query_check. `tick` is
 * a recent one, or 0 for the present. */
TAC_API tac_status tac_queries_write(tac_buffer *out, uint64_t echo, uint64_t tick, const tac_query *queries,
                                     uint32_t count, tac_error *error);

/* How many queries a message claims to hold, without reading them; at least 1. */
TAC_API uint32_t tac_queries_claimed(const tac_message *message);

/* Reads and checks its "query" or "queries" into `arena`. */
TAC_API tac_status tac_queries_read(const tac_message *message, tac_arena *arena, const tac_query **queries,
                                    uint32_t *count, tac_error *error);

/* Puts the place of query `index` of a message in front of the error's field. */
TAC_API void tac_error_within_query(tac_error *error, bool listed, uint32_t index);

/* Appends one item of the list "results". Bodies' names are left out. */
TAC_API void tac_result_write(tac_buffer *out, tac_spelling spelling, const tac_answer *answer);

/* Reads the list of a message in the compact spelling into `arena`. Texts point into the message. */
TAC_API tac_status tac_results_read(const tac_message *message, tac_arena *arena, const tac_answer **results,
                                    uint32_t *count, tac_error *error);
