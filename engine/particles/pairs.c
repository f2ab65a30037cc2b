#include "particles/pairs.h"

#include "math/narrow.h"

enum {
    PAIRS_PER_GRAIN = 10, /* on average */
    FEWEST_BUCKETS = 256, /* with fewer, two rows of cells about a particle could share buckets */

    /* A cell is three radii wide. A particle at rest reaches 1.08 radii, and a fast one half a cell. */
    RADII_IN_CELL = 3,
    RESTING_REACH = (36 << TAC_CELL_BITS) / 100,
    LONGEST_REACH = 1 << (TAC_CELL_BITS - 1),

    GRAIN = 1024,
    BLOCK_GRAIN = 128
};

typedef struct tac_grain_spot {
    int32_t halves[2];
    uint32_t bucket;
} tac_grain_spot;

static uint32_t bucket_count(uint32_t particles)
{
    uint32_t count = FEWEST_BUCKETS;
    while (count < 2 * particles)
        count *= 2;
    return count;
}

static uint32_t blocks_for(uint32_t pairs)
{
    return (pairs + TAC_PAIR_LANES - 1) / TAC_PAIR_LANES;
}

tac_grain_pairs tac_carve_grain_pairs(uint32_t capacity, tac_carver *carver)
{
    tac_grain_pairs pairs = {.most_pairs = capacity * PAIRS_PER_GRAIN};
    tac_grain_hash *hash = &pairs.hash;
    hash->starts = carve(carver, bucket_count(capacity) + 1, sizeof *hash->starts);
    for (int k = 0; k < 2; k++)
        hash->spots[k] = carve(carver, capacity + TAC_SPOT_PADDING, sizeof(int32_t));
    hash->buckets = carve(carver, capacity, sizeof *hash->buckets);
    hash->neighbours = carve(carver, capacity, sizeof *hash->neighbours);
    hash->neighbour_counts = carve(carver, capacity, sizeof *hash->neighbour_counts);
    pairs.unsorted = carve(carver, capacity, sizeof *pairs.unsorted);
    pairs.ranks = carve(carver, capacity, sizeof *pairs.ranks);
    pairs.taken = carve(carver, capacity, sizeof *pairs.taken);
    pairs.colours = carve(carver, pairs.most_pairs, sizeof *pairs.colours);
    pairs.entries = carve(carver, pairs.most_pairs, sizeof *pairs.entries);
    pairs.lists = carve(carver, blocks_for(pairs.most_pairs) + TAC_PAIR_COLOURS, sizeof *pairs.lists);
    pairs.blocks = carve(carver, blocks_for(pairs.most_pairs) + TAC_PAIR_COLOURS, sizeof *pairs.blocks);
    return pairs;
}

/* ---- The hash ---- */

typedef struct spotting {
    const tac_swarm *swarm;
    tac_grain_pairs *pairs;
} spotting;

static int32_t two_halves(int32_t high, int32_t low)
{
    return (int32_t)((uint32_t)high << 16 | (uint16_t)low);
}

/* Each is filed where it will be halfway through the substep. */
static void spot_range(void *context, uint32_t begin, uint32_t end)
{
    const spotting *job = context;
    const tac_buffer *arrays = job->swarm->medium->arrays;
    int64_t per_unit = (INT64_C(1) << (32 + TAC_CELL_BITS)) / (RADII_IN_CELL * (int64_t)job->swarm->radius);
    int64_t half_time = TAC_HALF / job->swarm->substep_rate;
    for (size_t i = begin; i < end; i++) {
        tac_vec3 ahead =
            shortened(exact_scale(vector_of(arrays[TAC_PARTICLE_VELOCITIES].items + 3 * i), half_time), 32);
        tac_vec3 place = add(vector_of(arrays[TAC_PARTICLE_PLACES].items + 3 * i), ahead);
        int32_t spot[3];
        store_within(spot, shortened(exact_scale(place, per_unit), 32), INT32_MAX);
        int32_t reach = (int32_t)least(RESTING_REACH + (rough_length(ahead) * per_unit >> 32), LONGEST_REACH);
        job->pairs->unsorted[i] = (tac_grain_spot){
            {two_halves(spot[0], spot[2]), two_halves(reach, spot[1])},
            arrays[TAC_PARTICLE_LIVES].items[i] > 0 ? bucket_at(&job->pairs->hash, spot[0], spot[1], spot[2])
                                                    : TAC_NONE};
    }
}

void tac_sort_grains(tac_swarm *swarm, tac_grain_pairs *pairs)
{
    uint32_t count = particle_count(swarm->medium);
    uint32_t buckets = bucket_count(count);
    tac_grain_hash *hash = &pairs->hash;

    /* Powers of the plastic ratio, which spread a heap or a sheet of any size evenly over the table. */
    hash->mask = buckets - 1;
    hash->strides[0] = (uint32_t)mul(buckets, TAC_FRACTION(754877666, 1000000000));
    hash->strides[1] = (uint32_t)mul(buckets, TAC_FRACTION(569840291, 1000000000));
    run_parallel(swarm->world, spot_range, &(spotting){swarm, pairs}, count, GRAIN);

    const tac_grain_spot *unsorted = pairs->unsorted;
    uint32_t *starts = hash->starts, total = 0;
    memset(starts, 0, (buckets + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        if (unsorted[i].bucket != TAC_NONE)
            starts[unsorted[i].bucket]++;
    for (uint32_t bucket = 0; bucket <= buckets; bucket++)
        starts[bucket] = total += starts[bucket];
    swarm->count = total;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t rank = pairs->ranks[i] =
            unsorted[i].bucket == TAC_NONE ? TAC_NONE : --starts[unsorted[i].bucket];
        if (rank != TAC_NONE)
            swarm->order[rank] = i;
    }
    for (uint32_t rank = 0; rank < total; rank++) {
        const tac_grain_spot spot = unsorted[swarm->order[rank]];
        hash->spots[0][rank] = spot.halves[0];
        hash->spots[1][rank] = spot.halves[1];
        hash->buckets[rank] = spot.bucket;
    }
    for (int k = 0; k < 2; k++)
        memset(hash->spots[k] + total, 0, TAC_SPOT_PADDING * sizeof(int32_t));
}

/* ---- Pairs ---- */

/* Gives each pair the first colour that neither of its two has. One that finds none is left out. Returns how
 * many it has listed. */
static uint32_t colour(const tac_swarm *swarm, tac_grain_pairs *pairs)
{
    const tac_grain_hash hash = pairs->hash;
    uint8_t *colours = pairs->colours;
    uint32_t *entries = pairs->entries;
    uint32_t counts[TAC_PAIR_COLOURS + 1] = {0};
    uint32_t *taken = pairs->taken;
    uint32_t listed = 0;
    memset(taken, 0, swarm->count * sizeof *taken);
    for (uint32_t i = 0; i < swarm->count; i++) {
        uint32_t count = (uint32_t)least(hash.neighbour_counts[i], pairs->most_pairs - listed);
        uint32_t own = taken[i];
        for (uint32_t k = 0; k < count; k++) {
            uint32_t other = hash.neighbours[i][k];
            int chosen = __builtin_ctzll(~(uint64_t)(own | taken[other]));
            own |= (uint32_t)(UINT64_C(1) << chosen);
            taken[other] |= (uint32_t)(UINT64_C(1) << chosen);
            entries[listed] = i * TAC_MOST_NEIGHBOURS + k;
            colours[listed++] = (uint8_t)chosen;
            counts[chosen]++;
        }
        taken[i] = own;
        hash.neighbour_counts[i] = (uint8_t)count;
    }
    for (int each = 0; each < TAC_PAIR_COLOURS; each++)
        pairs->first_blocks[each + 1] = pairs->first_blocks[each] + blocks_for(counts[each]);
    return listed;
}

static void put_pair(tac_pair_list *lists, uint32_t slot, uint32_t owner, uint32_t other)
{
    lists[slot / TAC_PAIR_LANES].owners[slot % TAC_PAIR_LANES] = (int32_t)owner;
    lists[slot / TAC_PAIR_LANES].others[slot % TAC_PAIR_LANES] = (int32_t)other;
}

static void list_by_colour(const tac_swarm *swarm, const tac_grain_pairs *pairs, uint32_t listed)
{
    uint32_t slots[TAC_PAIR_COLOURS];
    for (int each = 0; each < TAC_PAIR_COLOURS; each++)
        slots[each] = pairs->first_blocks[each] * TAC_PAIR_LANES;
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t owner = pairs->entries[i] / TAC_MOST_NEIGHBOURS, k = pairs->entries[i] % TAC_MOST_NEIGHBOURS;
        if (pairs->colours[i] < TAC_PAIR_COLOURS)
            put_pair(pairs->lists, slots[pairs->colours[i]]++, owner, pairs->hash.neighbours[owner][k]);
    }
    uint32_t nobody = lane_groups(swarm->count) * TAC_MOST_LANES;
    for (int each = 0; each < TAC_PAIR_COLOURS; each++)
        while (slots[each] % TAC_PAIR_LANES != 0)
            put_pair(pairs->lists, slots[each]++, nobody, nobody);
}

static void run_colours(const tac_swarm *swarm, const tac_grain_pairs *pairs, tac_task *task, bool is_last)
{
    for (int each = 0; each < TAC_PAIR_COLOURS; each++)
        run_parallel(swarm->world, task,
                     &(tac_pair_job){swarm, pairs->lists + pairs->first_blocks[each],
                                     pairs->blocks + pairs->first_blocks[each], is_last},
                     pairs->first_blocks[each + 1] - pairs->first_blocks[each], BLOCK_GRAIN);
}

void tac_find_grain_pairs(const tac_swarm *swarm, tac_grain_pairs *pairs)
{
    run_parallel(swarm->world, swarm->pair_kernel->find_neighbours, &pairs->hash, swarm->count, GRAIN);
    uint32_t listed = colour(swarm, pairs);
    swarm->pair_kernel->recall_pairs(swarm->medium, &pairs->hash, pairs->ranks);
    list_by_colour(swarm, pairs, listed);
    run_colours(swarm, pairs, swarm->pair_kernel->prepare_pairs, false);
}

void tac_solve_grain_pairs(const tac_swarm *swarm, const tac_grain_pairs *pairs, bool is_last)
{
    run_colours(swarm, pairs, swarm->pair_kernel->solve_pairs, is_last);
}

void tac_remember_grain_pairs(const tac_swarm *swarm, const tac_grain_pairs *pairs)
{
    uint32_t block_count = pairs->first_blocks[TAC_PAIR_COLOURS];
    tac_grain_contact *contacts = contacts_of(swarm->medium);
    uint32_t room = swarm->medium->state.points * TAC_CONTACTS_PER_GRAIN;
    uint32_t count = 0;
    for (const tac_pair_block *block = pairs->blocks; block < pairs->blocks + block_count; block++)
        for (uint32_t lanes = block->pressing; lanes != 0 && count < room; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            contacts[count++] = (tac_grain_contact){
                (int32_t)swarm->order[(uint32_t)block->first[lane] / sizeof(tac_quad)],
                (int32_t)swarm->order[(uint32_t)block->second[lane] / sizeof(tac_quad)],
                {block->impulse[0][lane], block->impulse[1][lane], block->impulse[2][lane]}};
        }
    swarm->medium->arrays[TAC_PARTICLE_CONTACTS].count = count * TAC_CONTACT_NUMBERS;
}
