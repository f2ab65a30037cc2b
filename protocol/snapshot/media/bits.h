/* Runs of small numbers as bits. Each block of a run has the Golomb code that suits it, which is several
 * times quicker to read than a range coder, and a block of zeros takes one bit. */
#pragma once

#include <tactus/internal/wire.h>

enum { TAC_BLOCK_WORDS = 16 };

/* Bits fill each byte from its lowest. Starts zeroed, but for `out`. */
typedef struct tac_bit_writer {
    tac_buffer *out;
    uint64_t waiting;
    uint32_t count;
} tac_bit_writer;

/* `width` is up to 32. */
void tac_write_bits(tac_bit_writer *writer, uint32_t value, uint32_t width);
void tac_write_run(tac_bit_writer *writer, const uint32_t *words, uint32_t count);
void tac_finish_bits(tac_bit_writer *writer);

/* Starts zeroed, but for `input`. Past its end it reads zeros and is damaged. */
typedef struct tac_bit_reader {
    tac_bytes input;
    uint64_t waiting;
    uint32_t count;
    bool damaged;
} tac_bit_reader;

uint32_t tac_read_bits(tac_bit_reader *reader, uint32_t width);
void tac_read_run(tac_bit_reader *reader, uint32_t *words, uint32_t count);

static inline bool tac_could_hold_run(const tac_bit_reader *reader, uint32_t count)
{
    return count / TAC_BLOCK_WORDS <= 8 * (uint64_t)reader->input.size + reader->count;
}

/* A word in two's complement as 0, 1, 2, 3 for 0, -1, 1, -2. */
static inline uint32_t tac_fold(uint32_t word)
{
    return word << 1 ^ (0U - (word >> 31));
}
