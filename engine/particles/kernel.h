/* The passes over particles that run in lanes. */
#pragma once

#include "base/array.h"
#include "particles/swarm.h"

/* What the fields do to a group of particles in a substep. All but the last are Q11.20. */
typedef struct tac_airs {
    int32_t fall[3][TAC_MOST_LANES], flow[3][TAC_MOST_LANES];
    int32_t linear_loss[TAC_MOST_LANES]; /* up to 256 */
    int32_t form_loss[TAC_MOST_LANES];   /* for each m/s; Q1.30, up to 1 */
} tac_airs;

/* A run of particles, each with how far from its place it may touch something. */
enum { TAC_FLOCK_SIZE = 64 };
typedef struct tac_flock {
    int32_t places[3][TAC_FLOCK_SIZE], reaches[TAC_FLOCK_SIZE];
} tac_flock;

/* Two boxes that hold an obstacle through a substep: one along the world's axes and one along its own. */
typedef struct tac_fence {
    int32_t low[3], high[3];
    int32_t axes[3][3], from[3], to[3];
} tac_fence;

/* The spatial hash. Spots are places in units of 1/1024 of a cell, in the order of their buckets. Each is
 * four halves: x and z in one number, and y under its reach in the other. They wrap every 64 cells, which can
 * only add a pair that is too far apart to press. */
enum { TAC_CELL_BITS = 10, TAC_SPOT_PADDING = 16, TAC_MOST_NEIGHBOURS = 16 };
typedef struct tac_grain_hash {
    uint32_t mask, strides[2]; /* of y and z; cells along x are in consecutive buckets */
    uint32_t *starts;          /* of each bucket, and one more */
    uint32_t *buckets;         /* of each spot */
    int32_t *spots[2];
    uint32_t (*neighbours)[TAC_MOST_NEIGHBOURS]; /* each pair is listed under one of its two */
    uint8_t *neighbour_counts;
} tac_grain_hash;

static inline uint32_t bucket_at(const tac_grain_hash *hash, int32_t x, int32_t y, int32_t z)
{
    return ((uint32_t)(x >> TAC_CELL_BITS) + (uint32_t)(y >> TAC_CELL_BITS) * hash->strides[0] +
            (uint32_t)(z >> TAC_CELL_BITS) * hash->strides[1]) &
           hash->mask;
}

enum { TAC_PAIR_LANES = 16 };

/* The pairs of a block as they were found. Another that is below 0 is the complement of a contact's index. */
typedef struct tac_pair_list {
    int32_t owners[TAC_PAIR_LANES], others[TAC_PAIR_LANES];
} tac_pair_list;

/* Pairs that share no particle. An impulse is what the second gains and the first loses. */
typedef struct tac_pair_block {
    int32_t first[TAC_PAIR_LANES], second[TAC_PAIR_LANES]; /* offsets of quads, in bytes */
    int32_t axes[4]
                [TAC_PAIR_LANES]; /* a tangent, the normal from the first, and a tangent; see grains_turn */
    union {
        int32_t gap[TAC_PAIR_LANES];
        uint32_t pressing; /* after the last sweep: a bit for each pair that does */
    };
    int32_t impulse[3][TAC_PAIR_LANES]; /* along the axes in the sweeps; in the world before and after */
} tac_pair_block;

typedef struct tac_pair_job {
    const tac_swarm *swarm;
    const tac_pair_list *lists;
    tac_pair_block *blocks;
    bool is_last; /* of the sweeps */
} tac_pair_job;

typedef struct tac_particle_kernel {
    /* Sets the gains of one group. `damping` is the share of velocity that is kept, Q1.30. */
    void (*feel_airs)(const tac_swarm *swarm, uint32_t group, const tac_airs *airs, int32_t damping);

    /* Over the groups of a tac_swarm. From speeding up to moving, each gain is kept less its velocity, so
     * that what changes the velocity then is added to the gain. */
    tac_task *speed_up, *move_and_speed_up, *move;

    /* A bit for each of a flock that may be inside. */
    uint64_t (*fence_in)(const tac_flock *flock, const tac_fence *fence);
} tac_particle_kernel;

typedef struct tac_grain_pair_kernel {
    /* Over the particles of a tac_grain_hash. */
    tac_task *find_neighbours;

    /* Turns the medium's contacts to ranks. A neighbour that is in one becomes the complement of its index.
     */
    void (*recall_pairs)(const tac_medium *medium, const tac_grain_hash *hash, const uint32_t *ranks);

    /* Over the blocks of a tac_pair_job. */
    tac_task *prepare_pairs, *solve_pairs;
} tac_grain_pair_kernel;
