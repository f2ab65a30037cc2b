/* The Minkowski difference of two convex cores: every point of B less every point of A. The cores' distance
 * is its distance from the origin. Its points are rounded to a grid of 29 bits that just holds it, where
 * every test of which side something lies on is exact. */
#pragma once

#include "collision/narrow/gap.h"
#include "math/narrow.h"

typedef struct tac_difference {
    tac_solid a;
    tac_vec3 a_centre; /* a large box is cropped to the part near B */
    const tac_solid *b;
    const tac_pose *b_in_a;
    uint32_t hints[2];
    int shift;         /* a step of the grid is 2^shift steps of Q32.32 */
    int64_t tolerance; /* a search ends when it gains no more than this */
} tac_difference;

typedef struct tac_corner {
    tac_vec3 at; /* in steps of the grid */
    tac_vec3 on_b;
} tac_corner;

/* Distances on the grid have 32 fraction bits, as a unit direction times a point has. */
static inline tac_fixed off_grid(const tac_difference *difference, int64_t distance)
{
    return round_off(distance, 32 - difference->shift);
}

tac_difference tac_difference_of(const tac_solid *a, const tac_solid *b, const tac_pose *b_in_a);

/* The corner farthest along a unit direction. */
tac_corner tac_farthest_corner(tac_difference *difference, tac_vec3 direction);

/* One to four corners, and how the nearest point of their hull lies from the origin. */
typedef struct tac_simplex {
    tac_corner corners[4];
    int count;
    tac_vec3 direction;
    int64_t distance; /* 0 if the hull holds the origin, and then there is no direction */
} tac_simplex;

/* Keeps only the corners that the nearest point lies between, and sets the direction and distance. */
void tac_reduce_simplex(tac_simplex *simplex);

/* The point of B that goes with the point of up to three corners' plane that is nearest the origin.
 * Returns whether that point lies between the corners. */
bool tac_nearest_on_b(const tac_corner corners[], int count, tac_vec3 *on_b);

/* From a simplex that holds the origin, finds how deep the cores overlap. */
tac_gap tac_find_overlap(tac_difference *difference, tac_simplex *simplex);
