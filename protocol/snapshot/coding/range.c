#include "snapshot/coding/range.h"

enum { CHANCE_BITS = 12, CERTAIN = 1 << CHANCE_BITS, MOST_SEEN = 15, NARROWEST = 1 << 24 };

/* Past its end the input reads as zeros, which the writer therefore leaves off. */
static uint32_t next_byte(tac_range_coder *coder)
{
    if (coder->input.size == 0)
        return 0;
    coder->input.size--;
    return *coder->input.bytes++;
}

tac_range_coder tac_range_writer(tac_buffer *out)
{
    return (tac_range_coder){.range = UINT32_MAX, .out = out, .start = out->size};
}

tac_range_coder tac_range_reader(tac_bytes input)
{
    tac_range_coder coder = {.range = UINT32_MAX, .input = input};
    for (int i = 0; i < 4; i++)
        coder.value = coder.value << 8 | next_byte(&coder);
    return coder;
}

static void carry(const tac_range_coder *coder)
{
    size_t at = coder->out->size;
    while (at > coder->start && ++coder->out->bytes[at - 1] == 0)
        at--;
}

static void put_byte(const tac_range_coder *coder, uint32_t byte)
{
    tac_buffer *out = coder->out;
    if (out->size < out->capacity || tac_buffer_reserve(out, 1))
        out->bytes[out->size++] = (uint8_t)byte;
}

/* Returns the low end of the range, without the byte that this settles and any carry over that. */
static uint64_t put_top_byte(const tac_range_coder *coder, uint64_t value)
{
    if (value >> 32)
        carry(coder);
    put_byte(coder, (uint32_t)value >> 24);
    return (uint32_t)(value << 8);
}

/* The coder during one call, kept in registers. Each call has its own code for each direction. */
typedef struct span {
    uint64_t value;
    uint32_t range;
    bool writes;
} span;

#define SPECIALISED static inline __attribute__((always_inline))

/* A 0 has the part of the range below `bound`. The bits are hard to guess, so masks stand in for branches. */
SPECIALISED bool split(tac_range_coder *coder, span *at, uint32_t bound, bool bit)
{
    if (!at->writes)
        bit = at->value >= bound;
    uint32_t mask = 0U - bit, skipped = bound & mask;
    at->value = at->writes ? at->value + skipped : at->value - skipped;
    at->range = ((at->range - bound) & mask) | (bound & ~mask);
    for (; at->range < NARROWEST; at->range <<= 8)
        at->value =
            at->writes ? put_top_byte(coder, at->value) : (uint32_t)(at->value << 8) | next_byte(coder);
    return bit;
}

SPECIALISED bool code_bit(tac_range_coder *coder, span *at, tac_odds *odds, bool bit)
{
    static const uint8_t shifts[MOST_SEEN + 1] = {1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5};
    uint32_t chance = *odds >> 4, seen = *odds & MOST_SEEN;
    bit = split(coder, at, (at->range >> CHANCE_BITS) * chance, bit);
    chance = bit ? chance - (chance >> shifts[seen]) : chance + ((CERTAIN - chance) >> shifts[seen]);
    *odds = (tac_odds)(chance << 4 | (seen + (seen < MOST_SEEN)));
    return bit;
}

SPECIALISED bool code_longer(tac_range_coder *coder, span *at, tac_scale *scale, uint32_t length, bool bit)
{
    return code_bit(coder, at, &scale->longer[length < TAC_SCALE_ODDS ? length : TAC_SCALE_ODDS - 1], bit);
}

SPECIALISED uint64_t code_whole(tac_range_coder *coder, span *at, tac_scale *scale, uint64_t value)
{
    uint32_t length = 0;
    for (uint32_t wanted = at->writes ? tac_bit_length(value) : 0; length < wanted; length++)
        code_longer(coder, at, scale, length, true);
    while (length < TAC_LONGEST_NUMBER && code_longer(coder, at, scale, length, false))
        length++;
    uint64_t result = length > 0;
    for (; length > 1; length--)
        result = result * 2 + split(coder, at, at->range >> 1, value >> (length - 2) & 1);
    return result;
}

SPECIALISED int64_t code_integer(tac_range_coder *coder, span *at, tac_scale *scale, int64_t value)
{
    int64_t magnitude = (int64_t)code_whole(coder, at, scale, (uint64_t)(value < 0 ? -value : value));
    return magnitude != 0 && split(coder, at, at->range >> 1, value < 0) ? -magnitude : magnitude;
}

static span begin(const tac_range_coder *coder)
{
    return (span){coder->value, coder->range, coder->out != NULL};
}

static void end(tac_range_coder *coder, const span *at)
{
    coder->range = at->range;
    coder->value = at->value;
}

bool tac_code_bit(tac_range_coder *coder, tac_odds *odds, bool bit)
{
    span at = begin(coder);
    bit = at.writes ? code_bit(coder, &at, odds, bit) : code_bit(coder, &at, odds, false);
    end(coder, &at);
    return bit;
}

uint64_t tac_code_whole(tac_range_coder *coder, tac_scale *scale, uint64_t value)
{
    span at = begin(coder);
    value = code_whole(coder, &at, scale, value);
    end(coder, &at);
    return value;
}

int64_t tac_code_integer(tac_range_coder *coder, tac_scale *scale, int64_t value)
{
    span at = begin(coder);
    value = at.writes ? code_integer(coder, &at, scale, value) : code_integer(coder, &at, scale, 0);
    end(coder, &at);
    return value;
}

/* The range is at least 2^24 wide, so it holds a value of which only the top byte is not zero. */
void tac_range_finish(tac_range_coder *coder)
{
    put_top_byte(coder, coder->value + NARROWEST - 1);
    while (coder->out->size > coder->start && coder->out->bytes[coder->out->size - 1] == 0)
        coder->out->size--;
}
