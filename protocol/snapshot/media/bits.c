#include "snapshot/media/bits.h"

#include "snapshot/coding/range.h"

/* A block's code is 0 if all its words are, and otherwise one more than the bits that each spells out. */
enum { CODE_BITS = 5, MOST_PLAIN_BITS = 30 };

void tac_write_bits(tac_bit_writer *writer, uint32_t value, uint32_t width)
{
    writer->waiting |= (value & ((UINT64_C(1) << width) - 1)) << writer->count;
    writer->count += width;
    if (writer->count < 32)
        return;
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++, writer->waiting >>= 8)
        bytes[i] = (uint8_t)writer->waiting;
    tac_buffer_append(writer->out, bytes, sizeof bytes);
    writer->count -= 32;
}

void tac_finish_bits(tac_bit_writer *writer)
{
    for (uint32_t done = 0; done < writer->count; done += 8)
        tac_buffer_append(writer->out, &(uint8_t){(uint8_t)(writer->waiting >> done)}, 1);
}

static uint32_t cost_of(const uint32_t *lengths, uint32_t count, uint32_t plain)
{
    uint32_t cost = 0;
    for (uint32_t i = 0; i < count; i++)
        cost += plain + (lengths[i] > plain ? 2 * (lengths[i] - plain) : 1);
    return cost;
}

/* The best is near the mean length. A change of code costs bits too. */
static uint32_t choose_code(const uint32_t *lengths, uint32_t count, uint32_t last)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += lengths[i];
    if (sum == 0)
        return 0;
    uint32_t best = last, least = last > 0 ? cost_of(lengths, count, last - 1) : UINT32_MAX;
    uint32_t mean = sum / count < MOST_PLAIN_BITS ? sum / count : MOST_PLAIN_BITS;
    for (uint32_t plain = mean > 0 ? mean - 1 : 0; plain <= mean; plain++) {
        uint32_t cost = cost_of(lengths, count, plain) + CODE_BITS;
        if (cost < least) {
            least = cost;
            best = plain + 1;
        }
    }
    return best;
}

static void write_word(tac_bit_writer *writer, uint32_t folded, uint32_t length, uint32_t plain)
{
    uint32_t extra = length > plain ? length - plain : 0;
    tac_write_bits(writer, UINT32_MAX, extra);
    tac_write_bits(writer, folded << 1, 1 + (extra > 0 ? length - 1 : plain));
}

void tac_write_run(tac_bit_writer *writer, const uint32_t *words, uint32_t count)
{
    for (uint32_t first = 0, last = 0; first < count; first += TAC_BLOCK_WORDS) {
        uint32_t size = count - first < TAC_BLOCK_WORDS ? count - first : TAC_BLOCK_WORDS;
        uint32_t lengths[TAC_BLOCK_WORDS];
        for (uint32_t i = 0; i < size; i++)
            lengths[i] = tac_bit_length(tac_fold(words[first + i]));
        uint32_t code = choose_code(lengths, size, last);
        tac_write_bits(writer, code << 1 | (code != last), code != last ? 1 + CODE_BITS : 1);
        for (uint32_t i = 0; code > 0 && i < size; i++)
            write_word(writer, tac_fold(words[first + i]), lengths[i], code - 1);
        last = code;
    }
}

uint32_t tac_read_bits(tac_bit_reader *reader, uint32_t width)
{
    for (; reader->count < width; reader->count += 8) {
        if (reader->input.size == 0) {
            reader->damaged = true;
            continue;
        }
        reader->waiting |= (uint64_t)*reader->input.bytes++ << reader->count;
        reader->input.size--;
    }
    uint32_t value = (uint32_t)(reader->waiting & ((UINT64_C(1) << width) - 1));
    reader->waiting >>= width;
    reader->count -= width;
    return value;
}

static uint32_t read_word(tac_bit_reader *reader, uint32_t plain)
{
    uint32_t length = plain;
    while (length <= 32 && tac_read_bits(reader, 1))
        length++;
    if (length > 32) {
        reader->damaged = true;
        return 0;
    }
    uint32_t folded = length > plain ? UINT32_C(1) << (length - 1) | tac_read_bits(reader, length - 1)
                                     : tac_read_bits(reader, plain);
    return folded >> 1 ^ (0U - (folded & 1));
}

void tac_read_run(tac_bit_reader *reader, uint32_t *words, uint32_t count)
{
    for (uint32_t i = 0, code = 0; i < count && !reader->damaged; i++) {
        if (i % TAC_BLOCK_WORDS == 0 && tac_read_bits(reader, 1))
            code = tac_read_bits(reader, CODE_BITS);
        words[i] = code > 0 ? read_word(reader, code - 1) : 0;
    }
}
