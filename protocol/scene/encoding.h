#pragma once

#include <tactus/buffer.h>

typedef struct tac_text_span {
    const char *bytes;
    size_t size;
} tac_text_span;

/* Gives a file's text as UTF-8 with no byte-order mark. UTF-16 and UTF-32 are converted into `storage`;
 * anything else is passed on as it is. */
tac_status tac_decode_file_text(const void *bytes, size_t size, tac_buffer *storage, tac_text_span *text,
                                tac_error *error);
