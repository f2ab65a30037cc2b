/* A session's options, notices and figures as MessagePack, for bindings: the flat interface and WebAssembly.
 */
#pragma once

#include <tactus/internal/buffer.h>
#include <tactus/internal/node.h>
#include <tactus/session.h>

typedef struct tac_flat_options {
    tac_join join;
    tac_prediction prediction;
} tac_flat_options;

/* Texts point into the map, which may be NULL. The options must not move. */
tac_status tac_flat_read_options(const tac_node *map, tac_flat_options *options, tac_error *error);

enum { TAC_FLAT_ACCESS_COUNT = TAC_ACCESS_COMMANDS + 1 };
extern const char *const tac_flat_access_names[TAC_FLAT_ACCESS_COUNT];

void tac_flat_write_notice(tac_buffer *out, const tac_notice *notice, const tac_session *session);
void tac_flat_write_stats(tac_buffer *out, const tac_session *session);
tac_status tac_flat_write_body(tac_buffer *out, const tac_session *session, tac_id body, tac_error *error);
TAC_API void tac_flat_write_medium(tac_buffer *out, const tac_medium_info *medium);
