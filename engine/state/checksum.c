#include "state/checksum.h"

#include "joints/store.h"
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "media/arrays.h"
#include "state/changes.h"
#include "state/text_heap.h"
#include "state/walk.h"

enum { GRAIN = 512, AHEAD = 8 };

uint64_t tac_hash_bytes(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

/* Up to 128 bytes XXH3 has no loop, so an object of known size is hashed by straight code. */
static inline uint64_t hash_in_pieces(const void *object, size_t size, uint64_t seed)
{
    enum { PIECE = 128 };
    size_t at = 0;
    for (; size - at > PIECE; at += PIECE)
        seed = XXH3_64bits_withSeed((const char *)object + at, PIECE, seed);
    return XXH3_64bits_withSeed((const char *)object + at, size - at, seed);
}

static uint64_t seed_with_text(const tac_world *world, uint64_t seed, tac_text text, uint32_t place)
{
    return text.length > 0 ? XXH3_64bits_withSeed(text_at(world, text), text.length, seed + place) : seed;
}

/* Its kind and its texts make the seed for the rest. */
uint64_t tac_hash_object(const tac_world *world, tac_kind_number kind, const void *object)
{
    uint64_t seed = kind;
    const tac_kind *table = tac_kind_of(kind);
    for (uint32_t i = 0; i < table->text_count; i++)
        seed = seed_with_text(
            world, seed, state_text(&table->fields[table->field_count - table->text_count + i], object), i);
    return hash_in_pieces(object, table->size - table->text_count * sizeof(tac_text), seed);
}

/* These do the same without the table, for the kinds that each step hashes. They return the change to the
 * sum. */
static uint64_t replace_hash(uint64_t *kept, uint64_t hash)
{
    uint64_t change = hash - *kept;
    *kept = hash;
    return change;
}

__attribute__((flatten)) static uint64_t rehash_body(const tac_world *world, tac_body *body)
{
    uint64_t seed = seed_with_text(world, TAC_KIND_BODY, body->state.name, 0);
    return replace_hash(&body->hash, hash_in_pieces(&body->state, offsetof(tac_body_state, name), seed));
}

__attribute__((flatten)) static uint64_t rehash_manifold(tac_manifold *patch)
{
    return replace_hash(&patch->hash,
                        hash_in_pieces(&patch->contact, sizeof patch->contact, TAC_KIND_CONTACT));
}

__attribute__((flatten)) static uint64_t rehash_impulse(tac_joint *joint)
{
    return replace_hash(&joint->hashes[1],
                        hash_in_pieces(&joint->impulse, sizeof joint->impulse, TAC_KIND_JOINT_IMPULSE));
}

void tac_rehash_body(tac_world *world, tac_body *body)
{
    stamp_body(world, (uint32_t)(body - world->bodies.items));
    world->hash_sum += rehash_body(world, body);
}

void tac_rehash_manifold(tac_world *world, tac_manifold *patch)
{
    world->hash_sum += rehash_manifold(patch);
}

typedef struct rehash_job {
    tac_world *world;
    uint64_t *changes; /* one for each run of GRAIN objects */
} rehash_job;

static uint64_t rehash_bodies(tac_world *world, uint32_t begin, uint32_t end)
{
    uint64_t change = 0;
    for (uint32_t i = begin; i < end; i++) {
        if (i + AHEAD < end)
            prefetch(&world->bodies.items[world->awake.items[i + AHEAD]], offsetof(tac_body, inertia));
        change += rehash_body(world, &world->bodies.items[world->awake.items[i]]);
    }
    return change;
}

static uint64_t rehash_manifolds(tac_world *world, uint32_t begin, uint32_t end)
{
    uint64_t change = 0;
    for (uint32_t i = begin; i < end; i++) {
        const tac_active_pair *active = &world->active.items[i];
        if (i + 2 * AHEAD < end && active[2 * AHEAD].patch_count > 0)
            prefetch(&world->manifolds.items[active[2 * AHEAD].first_patch],
                     offsetof(tac_manifold, terms) + TAC_CACHE_LINE);
        TAC_EACH_PATCH (slot, world, active->first_patch)
            change += rehash_manifold(&world->manifolds.items[slot]);
    }
    return change;
}

static uint64_t rehash_joints(tac_world *world, uint32_t begin, uint32_t end)
{
    uint64_t change = 0;
    for (uint32_t i = begin; i < end; i++) {
        if (i + AHEAD < end)
            prefetch(&world->joints.items[world->active_joints.items[i + AHEAD]].travels,
                     sizeof(tac_joint) - offsetof(tac_joint, travels) + TAC_CACHE_LINE / 2);
        tac_joint *joint = &world->joints.items[world->active_joints.items[i]];
        change += rehash_impulse(joint);
        if (joint->travels)
            change += tac_rehash_joint(world, joint);
    }
    return change;
}

/* Each run takes an equal share of all three lists. */
static uint32_t run_count(const tac_world *world)
{
    return (uint32_t)(((uint64_t)world->awake.count + world->active.count + world->active_joints.count) /
                          GRAIN +
                      1);
}

static void rehash_runs(void *context, uint32_t begin, uint32_t end)
{
    const rehash_job *job = context;
    tac_world *world = job->world;
    const uint64_t counts[] = {world->awake.count, world->active.count, world->active_joints.count};
    uint64_t (*const rehash[])(tac_world *, uint32_t, uint32_t) = {rehash_bodies, rehash_manifolds,
                                                                   rehash_joints};
    uint32_t runs = run_count(world);
    memset(job->changes + begin, 0, (end - begin) * sizeof *job->changes);
    for (uint32_t list = 0; list < TAC_COUNT_OF(counts); list++)
        job->changes[begin] += rehash[list](world, (uint32_t)(counts[list] * begin / runs),
                                            (uint32_t)(counts[list] * end / runs));
}

uint64_t tac_rehash_scratch_size(uint64_t objects)
{
    return (objects / GRAIN + 1) * sizeof(uint64_t);
}

void tac_rehash_awake(tac_world *world)
{
    tac_carver carver = carver_of(&world->scratch);
    uint32_t runs = run_count(world);
    rehash_job job = {world, carve(&carver, runs, sizeof(uint64_t))};
    run_parallel(world, rehash_runs, &job, runs, 1);
    for (uint32_t i = 0; i < runs; i++)
        world->hash_sum += job.changes[i];
}

static uint64_t checksum_of(const tac_world *world, uint64_t sum)
{
    return XXH3_64bits_withSeed(&world->state, sizeof world->state, sum);
}

uint64_t tac_world_checksum(const tac_world *world)
{
    return checksum_of(world, world->hash_sum);
}

typedef struct summing {
    const tac_world *world;
    tac_kind_number kind;
    uint64_t sum;
} summing;

static void add_to_sum(void *context, const void *object)
{
    summing *total = context;
    total->sum += tac_hash_object(total->world, total->kind, object);
    if (total->kind == TAC_KIND_ARRAY)
        total->sum += tac_array_corruption(total->world, object);
}

uint64_t tac_world_recompute_checksum(const tac_world *world)
{
    summing total = {.world = world};
    for (total.kind = TAC_KIND_WORLD + 1; total.kind < TAC_KIND_COUNT; total.kind++)
        tac_visit_objects(world, total.kind, add_to_sum, &total);
    return checksum_of(world, total.sum);
}
