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
    BLOCK_GRAIN = 256
};

static uint32_t bucket_count(uint32_t particles)
{
    uint32_t count = FEWEST_BUCKETS;
    while (count < 2 * particles)
        count *= 2;
    return count;
}

tac_grain_pairs tac_carve_grain_pairs(uint32_t capacity, tac_carver *carver)
{
    tac_grain_pairs pairs = {.most_pairs = capacity * PAIRS_PER_GRAIN};
    tac_grain_hash *hash = &pairs.hash;
    hash->starts = carve(carver, bucket_count(capacity) + 2, sizeof *hash->starts);
    for (int axis = 0; axis < 3; axis++)
        hash->spots[axis] = carve(carver, capacity + TAC_SPOT_PADDING, sizeof(int32_t));
    hash->reaches = carve(carver, capacity + TAC_SPOT_PADDING, sizeof *hash->reaches);
    hash->neighbours = carve(carver, capacity, sizeof *hash->neighbours);
    hash->neighbour_counts = carve(carver, capacity, sizeof *hash->neighbour_counts);
    pairs.unsorted = carve(carver, capacity, sizeof *pairs.unsorted);
    pairs.ranks = carve(carver, capacity, sizeof *pairs.ranks);
    pairs.taken = carve(carver, capacity, sizeof *pairs.taken);
    pairs.colours = carve(carver, (uint64_t)capacity * TAC_MOST_NEIGHBOURS, sizeof *pairs.colours);
    pairs.lists = carve(carver, lane_groups(pairs.most_pairs) + TAC_PAIR_COLOURS, sizeof *pairs.lists);
    pairs.blocks = carve(carver, lane_groups(pairs.most_pairs) + TAC_PAIR_COLOURS, sizeof *pairs.blocks);
    return pairs;
}

/* ---- The hash ---- */

typedef struct spotting {
    const tac_swarm *swarm;
    tac_grain_pairs *pairs;
} spotting;

/* Each is filed where it will be halfway through the substep. Its bucket waits in `ranks`. */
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
        int32_t *spot = job->pairs->unsorted[i].parts;
        store_within(spot, shortened(exact_scale(place, per_unit), 32), INT32_MAX);
        spot[3] = (int32_t)least(RESTING_REACH + (rough_length(ahead) * per_unit >> 32), LONGEST_REACH);
        job->pairs->ranks[i] = arrays[TAC_PARTICLE_LIVES].items[i] > 0
                                   ? bucket_at(&job->pairs->hash, spot[0], spot[1], spot[2])
                                   : TAC_NONE;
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

    memset(hash->starts, 0, (buckets + 2) * sizeof *hash->starts);
    for (uint32_t i = 0; i < count; i++)
        if (pairs->ranks[i] != TAC_NONE)
            hash->starts[pairs->ranks[i] + 2]++;
    for (uint32_t bucket = 2; bucket < buckets + 2; bucket++)
        hash->starts[bucket] += hash->starts[bucket - 1];
    swarm->count = hash->starts[buckets + 1];
    for (uint32_t i = 0; i < count; i++)
        if (pairs->ranks[i] != TAC_NONE) {
            pairs->ranks[i] = hash->starts[pairs->ranks[i] + 1]++;
            swarm->order[pairs->ranks[i]] = i;
        }
    for (uint32_t rank = 0; rank < swarm->count + TAC_SPOT_PADDING; rank++) {
        const tac_quad spot = rank < swarm->count ? pairs->unsorted[swarm->order[rank]] : (tac_quad){{0}};
        for (int axis = 0; axis < 3; axis++)
            hash->spots[axis][rank] = spot.parts[axis];
        hash->reaches[rank] = spot.parts[3];
    }
}

/* ---- Pairs ---- */

/* Gives each pair the first colour that neither of its two has. One that finds none is left out. */
static void colour(const tac_swarm *swarm, tac_grain_pairs *pairs)
{
    uint32_t counts[TAC_PAIR_COLOURS + 1] = {0};
    uint32_t *taken = pairs->taken;
    uint32_t listed = 0;
    memset(taken, 0, swarm->count * sizeof *taken);
    for (uint32_t i = 0; i < swarm->count; i++) {
        uint32_t count = (uint32_t)least(pairs->hash.neighbour_counts[i], pairs->most_pairs - listed);
        uint32_t own = taken[i];
        for (uint32_t k = 0; k < count; k++) {
            uint32_t other = pairs->hash.neighbours[i][k];
            int chosen = __builtin_ctzll(~(uint64_t)(own | taken[other]));
            own |= (uint32_t)(UINT64_C(1) << chosen);
            taken[other] |= (uint32_t)(UINT64_C(1) << chosen);
            pairs->colours[listed++] = (uint8_t)chosen;
            counts[chosen]++;
        }
        taken[i] = own;
        pairs->hash.neighbour_counts[i] = (uint8_t)count;
    }
    for (int each = 0; each < TAC_PAIR_COLOURS; each++)
        pairs->first_blocks[each + 1] = pairs->first_blocks[each] + lane_groups(counts[each]);
}

static void put_pair(tac_pair_list *lists, uint32_t slot, uint32_t owner, uint32_t other)
{
    lists[slot / TAC_MOST_LANES].owners[slot % TAC_MOST_LANES] = (int32_t)owner;
    lists[slot / TAC_MOST_LANES].others[slot % TAC_MOST_LANES] = (int32_t)other;
}

static void list_by_colour(const tac_swarm *swarm, const tac_grain_pairs *pairs)
{
    const uint8_t *colours = pairs->colours;
    uint32_t slots[TAC_PAIR_COLOURS];
    for (int each = 0; each < TAC_PAIR_COLOURS; each++)
        slots[each] = pairs->first_blocks[each] * TAC_MOST_LANES;
    for (uint32_t i = 0; i < swarm->count; i++)
        for (uint32_t k = 0, count = pairs->hash.neighbour_counts[i]; k < count; k++, colours++)
            if (*colours < TAC_PAIR_COLOURS)
                put_pair(pairs->lists, slots[*colours]++, i, pairs->hash.neighbours[i][k]);
    uint32_t nobody = lane_groups(swarm->count) * TAC_MOST_LANES;
    for (int each = 0; each < TAC_PAIR_COLOURS; each++)
        while (slots[each] % TAC_MOST_LANES != 0)
            put_pair(pairs->lists, slots[each]++, nobody, nobody);
}

static void run_colours(const tac_swarm *swarm, const tac_grain_pairs *pairs, tac_task *task)
{
    for (int each = 0; each < TAC_PAIR_COLOURS; each++)
        run_parallel(swarm->world, task,
                     &(tac_pair_job){swarm, pairs->lists + pairs->first_blocks[each],
                                     pairs->blocks + pairs->first_blocks[each]},
                     pairs->first_blocks[each + 1] - pairs->first_blocks[each], BLOCK_GRAIN);
}

void tac_find_grain_pairs(const tac_swarm *swarm, tac_grain_pairs *pairs)
{
    run_parallel(swarm->world, swarm->kernel->find_neighbours, &pairs->hash, swarm->count, GRAIN);
    colour(swarm, pairs);
    swarm->kernel->recall_pairs(swarm->medium, &pairs->hash, pairs->ranks);
    list_by_colour(swarm, pairs);
    run_colours(swarm, pairs, swarm->kernel->prepare_pairs);
}

void tac_solve_grain_pairs(tac_swarm *swarm, const tac_grain_pairs *pairs)
{
    run_parallel(swarm->world, swarm->kernel->open_gains, swarm, lane_groups(swarm->count), GRAIN);
    run_colours(swarm, pairs, swarm->kernel->solve_pairs);
    run_parallel(swarm->world, swarm->kernel->close_gains, swarm, lane_groups(swarm->count), GRAIN);
}

void tac_remember_grain_pairs(const tac_swarm *swarm, const tac_grain_pairs *pairs)
{
    uint32_t block_count = pairs->first_blocks[TAC_PAIR_COLOURS];
    run_parallel(swarm->world, swarm->kernel->finish_pairs,
                 &(tac_pair_job){swarm, pairs->lists, pairs->blocks}, block_count, BLOCK_GRAIN);
    tac_grain_contact *contacts = contacts_of(swarm->medium);
    uint32_t room = swarm->medium->state.points * TAC_CONTACTS_PER_GRAIN;
    uint32_t count = 0;
    for (const tac_pair_block *block = pairs->blocks; block < pairs->blocks + block_count; block++)
        for (int lane = 0; lane < TAC_MOST_LANES && count < room; lane++) {
            contacts[count] = (tac_grain_contact){
                (int32_t)swarm->order[block->first[lane]],
                (int32_t)swarm->order[block->second[lane]],
                {block->impulse[0][lane], block->impulse[1][lane], block->impulse[2][lane]}};
            count += block->gap[lane] > 0;
        }
    swarm->medium->arrays[TAC_PARTICLE_CONTACTS].count = count * TAC_CONTACT_NUMBERS;
}
