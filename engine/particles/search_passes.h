/* The passes that find pairs of particles. */
#pragma once

#include "lanes/lanes.h"
#include "particles/kernel.h"

/* Of a run of three buckets, a span and at most so many more are looked at. A heap has about twelve. */
enum { GRAIN_SPAN = TAC_SPOT_PADDING, GRAIN_LONGEST_RUN = 2 * GRAIN_SPAN };

typedef struct grain_search {
    const tac_grain_hash *hash;
    narrow spot[2]; /* with its reach negated, so that a difference has the sum of two */
    uint32_t *found;
    uint32_t count;
} grain_search;

/* A bit for each of the first GRAIN_SPAN particles of a run that is in reach. */
LANE_INLINE uint32_t grains_in_reach(const grain_search *search, uint32_t begin, uint32_t end)
{
    const tac_grain_hash *hash = search->hash;
    uint32_t length = end - begin < GRAIN_SPAN ? end - begin : GRAIN_SPAN;
    uint32_t bits = 0;
    for (uint32_t at = 0; at < (LANES == 1 ? length : GRAIN_SPAN); at += LANES) {
        narrow level = difference(load_lanes(hash->spots[0] + begin + at), search->spot[0]);
        narrow upright = difference(load_lanes(hash->spots[1] + begin + at), search->spot[1]);
        narrow room =
            difference(dot_halves(upright & every(~0xFFFF), upright), short_times(upright, upright));
        bits |= lane_bits(above(room, dot_halves(level, level))) << at;
    }
    return bits & ((1U << length) - 1);
}

/* `bits` has a span for each of `begins`. */
LANE_INLINE void grains_list(grain_search *search, uint64_t bits, const uint32_t *begins)
{
    for (; bits != 0 && search->count < TAC_MOST_NEIGHBOURS; bits &= bits - 1) {
        uint32_t place = (uint32_t)__builtin_ctzll(bits);
        search->found[search->count++] = begins[place / GRAIN_SPAN] + place % GRAIN_SPAN;
    }
}

LANE_INLINE void grains_search_on(grain_search *search, uint32_t begin, uint32_t end)
{
    for (uint32_t at = begin; at < end && at < begin + GRAIN_LONGEST_RUN; at += GRAIN_SPAN)
        grains_list(search, grains_in_reach(search, at, end), &at);
}

/* From particle `begin` to the end of bucket `last`, which may be past the table's end. Returns the first
 * span, which is most often all, so that the spans of several runs can be listed with few branches. */
LANE_INLINE uint32_t grains_search_to(grain_search *search, uint32_t begin, uint32_t last)
{
    const tac_grain_hash *hash = search->hash;
    uint32_t end = hash->starts[(last < hash->mask ? last : hash->mask) + 1];
    grains_search_on(search, begin + GRAIN_SPAN, end);
    if (last > hash->mask)
        grains_search_on(search, 0, hash->starts[last - hash->mask]);
    return grains_in_reach(search, begin, end);
}

/* Each looks in half of the cells around it, so a pair is found once. */
static void grains_find_neighbours(void *context, uint32_t begin, uint32_t end)
{
    const tac_grain_hash hash = *(const tac_grain_hash *)context;
    const uint32_t rows[] = {hash.strides[0], hash.strides[1] - hash.strides[0], hash.strides[1],
                             hash.strides[1] + hash.strides[0]};
    for (uint32_t i = begin; i < end; i++) {
        int32_t upright = hash.spots[1][i];
        grain_search search = {&hash,
                               {every(hash.spots[0][i]), every(upright - 2 * (upright & ~0xFFFF))},
                               hash.neighbours[i],
                               0};
        uint32_t bucket = hash.buckets[i];
        uint32_t begins[TAC_COUNT_OF(rows)];
        uint32_t beside = grains_search_to(&search, i + 1, bucket + 1);
        uint64_t bits = 0;
        UNROLLED
        for (size_t row = 0; row < TAC_COUNT_OF(rows); row++) {
            uint32_t first = (bucket + rows[row] - 1) & hash.mask;
            begins[row] = hash.starts[first];
            bits |= (uint64_t)grains_search_to(&search, begins[row], first + 2) << row * GRAIN_SPAN;
        }
        grains_list(&search, beside, (uint32_t[]){i + 1});
        grains_list(&search, bits, begins);
        hash.neighbour_counts[i] = (uint8_t)search.count;
    }
}

LANE_INLINE bool grains_mark(const tac_grain_hash *hash, uint32_t owner, uint32_t other, uint32_t mark)
{
    uint32_t count = hash->neighbour_counts[owner];
    uint32_t differing = 0;
    for (uint32_t at = 0; at < (LANES < 8 ? count : TAC_MOST_NEIGHBOURS); at += LANES) {
        narrow listed = load_lanes((const int32_t *)hash->neighbours[owner] + at);
        differing |= lane_bits(above(listed, every((int32_t)other)) | above(every((int32_t)other), listed))
                     << at;
    }
    uint32_t place = (uint32_t)__builtin_ctz(~differing);
    if (place < count)
        hash->neighbours[owner][place] = mark;
    return place < count;
}

/* The lists are too many for the cache, so each is asked for ahead of its turn. */
static void grains_recall_pairs(const tac_medium *medium, const tac_grain_hash *hash, const uint32_t *ranks)
{
    enum { AHEAD = 32 };
    tac_grain_contact *contacts = contacts_of(medium);
    uint32_t count = medium->arrays[TAC_PARTICLE_CONTACTS].count / TAC_CONTACT_NUMBERS;
    for (uint32_t i = 0; i < count + AHEAD; i++) {
        if (i < count) {
            uint32_t first = ranks[contacts[i].first], second = ranks[contacts[i].second];
            bool has_gone = first == TAC_NONE || second == TAC_NONE;
            contacts[i].first = has_gone ? 0 : (int32_t)first;
            contacts[i].second = has_gone ? 0 : (int32_t)second;
            __builtin_prefetch(hash->neighbours[contacts[i].first]);
        }
        uint32_t due = i - AHEAD;
        if (i < AHEAD || contacts[due].first == contacts[due].second)
            continue;
        uint32_t first = (uint32_t)contacts[due].first, second = (uint32_t)contacts[due].second;
        if (!grains_mark(hash, first, second, ~due))
            grains_mark(hash, second, first, ~due);
    }
}
