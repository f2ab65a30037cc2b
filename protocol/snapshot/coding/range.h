/* An adaptive binary range coder, after that of Igor Pavlov's LZMA. Each call codes in either direction: it
 * takes the value when writing, and returns it always. So one function describes a format to both sides. */
#pragma once

#include <tactus/internal/wire.h>

/* The chance of a 0 in 4,096ths, times 16, plus how many bits it has seen, up to 15. */
typedef uint16_t tac_odds;

enum { TAC_EVEN_ODDS = 2048 * 16, TAC_SCALE_ODDS = 12, TAC_LONGEST_NUMBER = 53 };

/* What is known of the bit lengths of one kind of number. */
typedef struct tac_scale {
    tac_odds longer[TAC_SCALE_ODDS];
} tac_scale;

typedef struct tac_range_coder {
    uint32_t range;
    uint64_t value; /* writing: the low end of the range, and a carry; reading: the input's height above it */
    tac_buffer *out; /* NULL when reading */
    size_t start;
    tac_bytes input;
} tac_range_coder;

tac_range_coder tac_range_writer(tac_buffer *out);
tac_range_coder tac_range_reader(tac_bytes input);
void tac_range_finish(tac_range_coder *coder);

bool tac_code_bit(tac_range_coder *coder, tac_odds *odds, bool bit);

/* Below 2^53, and so is the magnitude of an integer. */
uint64_t tac_code_whole(tac_range_coder *coder, tac_scale *scale, uint64_t value);
int64_t tac_code_integer(tac_range_coder *coder, tac_scale *scale, int64_t value);

static inline uint32_t tac_bit_length(uint64_t value)
{
    return value ? 64 - (uint32_t)__builtin_clzll(value) : 0;
}
