#include "state/checksum.h"

#include "joints/measure.h"
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "state/text_heap.h"
#include "state/walk.h"

enum { GRAIN = 512 };

uint64_t tac_hash_bytes(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

uint64_t tac_hash_object(const tac_world *world, tac_kind_number kind, const void *object)
{
    /* Each kind has its own seed. Contacts get 0, with which XXH3 is quickest on long input. */
    uint64_t seed = (uint64_t)kind ^ TAC_KIND_CONTACT;
    const tac_kind *table = tac_kind_of(kind);
    for (uint32_t i = table->field_count - table->text_count; i < table->field_count; i++) {
        tac_text text = state_text(&table->fields[i], object);
        if (text.length > 0)
            seed = XXH3_64bits_withSeed(text_at(world, text), text.length, seed + table->fields[i].number);
    }
    return XXH3_64bits_withSeed(object, table->size - table->text_count * sizeof(tac_text), seed);
}

/* These return the change to the sum. */
static uint64_t rehash_body(const tac_world *world, tac_body *body)
{
    uint64_t before = body->hash;
    body->hash = tac_hash_object(world, TAC_KIND_BODY, &body->state);
    return body->hash - before;
}

static uint64_t rehash_pair(const tac_world *world, tac_pair *pair)
{
    uint64_t before = pair->hash;
    pair->hash = pair->contact.point_count > 0 ? tac_hash_object(world, TAC_KIND_CONTACT, &pair->contact) : 0;
    return pair->hash - before;
}

void tac_rehash_body(tac_world *world, tac_body *body)
{
    world->hash_sum += rehash_body(world, body);
}

void tac_rehash_pair(tac_world *world, tac_pair *pair)
{
    world->hash_sum += rehash_pair(world, pair);
}

typedef struct rehash_job {
    tac_world *world;
    uint64_t *changes; /* one for each object */
} rehash_job;

static void rehash_range(void *context, uint32_t begin, uint32_t end)
{
    const rehash_job *job = context;
    tac_world *world = job->world;
    for (uint32_t i = begin; i < end; i++) {
        if (i < world->awake.count) {
            job->changes[i] = rehash_body(world, &world->bodies.items[world->awake.items[i]]);
            continue;
        }
        tac_active_pair *active = &world->active.items[i - world->awake.count];
        job->changes[i] = 0;
        for (uint32_t patch = 0, slot = active->pair; patch < active->changed; patch++) {
            job->changes[i] += rehash_pair(world, &world->pairs.items[slot]);
            slot = world->pairs.items[slot].next_patch;
        }
        active->changed = 0;
    }
}

static void rehash_joints(void *context, uint32_t begin, uint32_t end)
{
    const rehash_job *job = context;
    tac_world *world = job->world;
    for (uint32_t i = begin; i < end; i++) {
        tac_joint *joint = &world->joints.items[world->active_joints.items[i]];
        job->changes[i] = tac_rehash_joint_impulse(world, joint);
        if (travels(&joint->state))
            job->changes[i] += tac_rehash_joint(world, joint);
    }
}

uint64_t tac_rehash_scratch_size(uint64_t objects)
{
    return objects * sizeof(uint64_t);
}

static void rehash_with(tac_world *world, tac_task *task, uint32_t count)
{
    tac_carver carver = carver_of(&world->scratch);
    rehash_job job = {world, carve(&carver, count, sizeof(uint64_t))};
    run_parallel(world, task, &job, count, GRAIN);
    for (uint32_t i = 0; i < count; i++)
        world->hash_sum += job.changes[i];
}

void tac_rehash_awake(tac_world *world)
{
    rehash_with(world, rehash_range, world->awake.count + world->active.count);
    rehash_with(world, rehash_joints, world->active_joints.count);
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
}

uint64_t tac_world_recompute_checksum(const tac_world *world)
{
    summing total = {.world = world};
    for (total.kind = TAC_KIND_WORLD + 1; total.kind < TAC_KIND_COUNT; total.kind++)
        tac_visit_objects(world, total.kind, add_to_sum, &total);
    return checksum_of(world, total.sum);
}
