/* JSON and text files, as editors and shells save them. Link tactus::scene. */
#pragma once

#include <tactus/internal/arena.h>
#include <tactus/internal/buffer.h>
#include <tactus/internal/node.h>

typedef struct tac_text_span {
    const char *bytes;
    size_t size;
} tac_text_span;

/* Gives a file's text as UTF-8 with no byte-order mark. UTF-16 and UTF-32 are converted into `storage`;
 * anything else is passed on as it is. */
TAC_API tac_status tac_decode_file_text(const void *bytes, size_t size, tac_buffer *storage,
                                        tac_text_span *text, tac_error *error);

/* Parses a JSON file into a tree that lives in `arena`. Every number becomes a TAC_NODE_REAL. */
TAC_API tac_status tac_parse_json(const void *bytes, size_t size, tac_arena *arena, tac_node *root,
                                  tac_error *error);
