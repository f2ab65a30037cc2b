#include "snapshot/words.h"

#include "snapshot/tie.h"

#include <string.h>

#define HASH_START UINT32_C(0x811c9dc5)

enum { LONGEST_VARINT = 10 };

size_t tac_search_by_id(const void *items, size_t count, size_t size, tac_id id)
{
    /* With no branch on the comparison, which cannot be guessed. */
    size_t low = 0;
    for (; count > 0; count /= 2) {
        const tac_id *middle = (const void *)((const char *)items + (low + count / 2) * size);
        low += *middle < id ? count - count / 2 : 0;
    }
    return low;
}

int tac_compare_leading_ids(const void *first, const void *second)
{
    tac_id a = *(const tac_id *)first, b = *(const tac_id *)second;
    return (a > b) - (a < b);
}

/* Halves round away from zero, so that mirrored bodies get mirrored words. */
static int32_t round_word(tac_fixed value, uint32_t bits)
{
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    uint64_t rounded = ((magnitude >> (31 - bits)) + 1) / 2;
    int32_t word = rounded > INT32_MAX ? INT32_MAX : (int32_t)rounded, sign = -(value < 0);
    return (word ^ sign) - sign; /* with no branch, since signs cannot be guessed */
}

tac_rounded_pose tac_round_pose(tac_id id, const tac_fixed numbers[TAC_POSE_WORDS], bool asleep,
                                tac_precision precision)
{
    tac_rounded_pose pose = {.id = id, .asleep = asleep};
    for (int i = 0; i < TAC_POSE_WORDS; i++)
        pose.words[i] = round_word(numbers[i], i < TAC_POSITION_WORDS ? precision.position_bits
                                                                      : precision.rotation_bits);
    return pose;
}

bool tac_poses_equal(const tac_rounded_pose *a, const tac_rounded_pose *b)
{
    return a->asleep == b->asleep && memcmp(a->words, b->words, sizeof a->words) == 0;
}

tac_fixed tac_pose_number(const tac_rounded_pose *pose, int word, tac_precision precision)
{
    uint32_t bits = word < TAC_POSITION_WORDS ? precision.position_bits : precision.rotation_bits;
    return pose->words[word] * (TAC_ONE >> bits);
}

tac_value tac_round_value(tac_value value)
{
    if (value.type != TAC_VALUE_NUMBER)
        return value;
    int64_t step = 1;
    while (value.number / step >= INT64_C(1) << 53 || value.number / step <= -(INT64_C(1) << 53))
        step *= 2;
    value.number -= value.number % step;
    return value;
}

static uint32_t mix(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * UINT32_C(0x9e3779b1);
    return hash ^ hash >> 15;
}

static uint32_t mix_wide(uint32_t hash, uint64_t words)
{
    return mix(mix(hash, (uint32_t)words), (uint32_t)(words >> 32));
}

static uint32_t mix_text(uint32_t hash, const char *text)
{
    hash = mix(hash, (uint32_t)strlen(text));
    for (; *text; text++)
        hash = mix(hash, (uint8_t)*text);
    return hash;
}

uint32_t tac_hash_pose(const tac_rounded_pose *pose)
{
    uint32_t hash = mix_wide(HASH_START, pose->id);
    for (int i = 0; i < TAC_POSE_WORDS; i++)
        hash = mix(hash, (uint32_t)pose->words[i]);
    return mix(hash, pose->asleep);
}

uint32_t tac_hash_datum(const tac_datum *datum)
{
    const tac_value *value = &datum->value;
    uint32_t hash = mix(mix_text(mix_wide(HASH_START, datum->owner), datum->key), value->type);
    if (value->type == TAC_VALUE_TEXT)
        return mix_text(hash, value->text);
    return value->type == TAC_VALUE_NUMBER ? mix_wide(hash, (uint64_t)value->number)
                                           : mix(hash, value->boolean);
}

uint32_t tac_hash_tie(const tac_tie *tie)
{
    uint32_t hash = mix_text(mix_wide(HASH_START, tie->id), tie->name ? tie->name : "");
    for (int end = 0; end < 2; end++) {
        const tac_vec3 *anchor = &tie->anchors[end];
        hash = mix_wide(hash, tie->bodies[end]);
        hash =
            mix_wide(mix_wide(mix_wide(hash, (uint64_t)anchor->x), (uint64_t)anchor->y), (uint64_t)anchor->z);
    }
    return hash;
}

static uint8_t *put_varint(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

void tac_pose_pack(tac_buffer *out, const tac_rounded_pose *pose, tac_id previous)
{
    uint8_t *start = tac_buffer_reserve(out, (1 + TAC_POSE_WORDS) * LONGEST_VARINT);
    if (!start)
        return;
    uint8_t *at = put_varint(start, (pose->id - previous) * 2 + pose->asleep);
    for (int i = 0; i < TAC_POSE_WORDS; i++) {
        int64_t word = pose->words[i];
        at = put_varint(at, (uint64_t)(word < 0 ? -2 * word - 1 : 2 * word));
    }
    out->size += (size_t)(at - start);
}

/* Eight bytes hold 56 bits, which is enough for an id and its flag. */
static bool take_varint(tac_bytes *input, uint64_t *value)
{
    *value = 0;
    for (int shift = 0; shift < 56 && input->size > 0; shift += 7) {
        uint8_t byte = *input->bytes++;
        input->size--;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

bool tac_pose_unpack(tac_bytes *input, tac_id previous, tac_rounded_pose *pose)
{
    uint64_t value = 0;
    if (!take_varint(input, &value) || value < 2)
        return false;
    pose->id = previous + value / 2;
    pose->asleep = value % 2;
    for (int i = 0; i < TAC_POSE_WORDS; i++) {
        if (!take_varint(input, &value) || value > UINT32_MAX)
            return false;
        int32_t half = (int32_t)(value / 2);
        pose->words[i] = value % 2 ? -half - 1 : half;
    }
    return true;
}
