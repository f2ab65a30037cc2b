#pragma once

#include <tactus/base.h>

/* Appends to a buffer, which always ends in a NUL. What does not fit is left out. */
typedef struct tac_writer {
    char *at;
    size_t left;
} tac_writer;

tac_writer tac_writer_on(char *buffer, size_t size);
void tac_write_char(tac_writer *writer, char character);
void tac_write_whole(tac_writer *writer, uint64_t value);
void tac_write_fixed(tac_writer *writer, tac_fixed value);

/* Escapes control characters and bad UTF-8, and ends in "..." after `most` bytes. */
void tac_write_text(tac_writer *writer, const char *text, size_t most);
