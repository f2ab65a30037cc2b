#include "web/sha1.h"

#include <string.h>

enum { BLOCK_SIZE = 64, LENGTH_SIZE = 8, STATE_WORDS = 5, ROUNDS = 80 };

static uint32_t rotated(uint32_t word, unsigned bits)
{
    return word << bits | word >> (32 - bits);
}

static uint32_t round_term(int round, uint32_t b, uint32_t c, uint32_t d)
{
    if (round < 20)
        return ((b & c) | (~b & d)) + 0x5A827999;
    if (round < 40)
        return (b ^ c ^ d) + 0x6ED9EBA1;
    if (round < 60)
        return ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC;
    return (b ^ c ^ d) + 0xCA62C1D6;
}

/* The block is the first 16 of `words`. */
static void absorb(uint32_t state[STATE_WORDS], uint32_t words[ROUNDS])
{
    uint32_t v[STATE_WORDS];
    memcpy(v, state, sizeof v);
    for (int i = 0; i < ROUNDS; i++) {
        if (i >= 16)
            words[i] = rotated(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
        const uint32_t next[STATE_WORDS] = {rotated(v[0], 5) + round_term(i, v[1], v[2], v[3]) + v[4] +
                                                words[i],
                                            v[0], rotated(v[1], 30), v[2], v[3]};
        memcpy(v, next, sizeof v);
    }
    for (int i = 0; i < STATE_WORDS; i++)
        state[i] += v[i];
}

static uint8_t padded_byte(const uint8_t *bytes, size_t size, size_t padded_size, size_t place)
{
    if (place <= size)
        return place < size ? bytes[place] : 0x80;
    size_t after = padded_size - 1 - place;
    return (uint8_t)(after < LENGTH_SIZE ? (uint64_t)size * 8 >> 8 * after : 0);
}

void tac_sha1(const void *bytes, size_t size, uint8_t digest[TAC_SHA1_SIZE])
{
    uint32_t state[STATE_WORDS] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    size_t padded_size = (size + LENGTH_SIZE) / BLOCK_SIZE * BLOCK_SIZE + BLOCK_SIZE;
    for (size_t start = 0; start < padded_size; start += BLOCK_SIZE) {
        uint32_t words[ROUNDS] = {0};
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            words[i / 4] = words[i / 4] << 8 | padded_byte(bytes, size, padded_size, start + i);
        absorb(state, words);
    }
    for (size_t i = 0; i < TAC_SHA1_SIZE; i++)
        digest[i] = (uint8_t)(state[i / 4] >> (24 - 8 * (i % 4)));
}
