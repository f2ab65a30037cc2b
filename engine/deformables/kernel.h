/* The passes over a deformable's points and constraints, which passes.h defines in lanes. */
#pragma once

#include "deformables/bins.h"
#include "deformables/blocks.h"

/* The rows of a block of links. A link keeps two points at a distance. It measures them in a unit of its
 * own, which is about its length and a whole share of 16 m, so that one exact product gives Q3.28 units. */
enum {
    TAC_LINK_A,
    TAC_LINK_B,
    TAC_LINK_FACTOR,         /* its units in 16 m */
    TAC_LINK_UNIT,           /* Q7.24 m. Past three on an axis, it pulls no harder. */
    TAC_LINK_INVERSE_SQUARE, /* of its length in units, Q1.30 */
    TAC_LINK_ROWS
};

/* Those of a block of tetrahedra, after the four corners. Their unit is about the longest edge at rest. */
enum {
    TAC_VOLUME_FACTOR = 4, /* its units in 32 m */
    TAC_VOLUME_UNIT,       /* Q7.24 m */
    TAC_VOLUME_REST,       /* six times the volume, Q6.25 */
    TAC_VOLUME_GAIN,       /* Q7.24: one over the step's divisor at rest */
    TAC_VOLUME_GIVE,       /* Q17.14: the share of that divisor that is compliance */
    TAC_VOLUME_ROWS
};

/* A tether joins the point of its own place to a pin, and only pulls. It has the inverse of its length, in
 * Q11.20 per m, and three lengths, in Q7.24 m. */
enum { TAC_TETHER_PIN, TAC_TETHER_INVERSE, TAC_TETHER_LIMIT, TAC_TETHER_ROWS };

/* Kicks have so many more fraction bits than points. */
enum { TAC_KICK_BITS = 6 };

/* For a range of blocks of points. */
typedef struct tac_glide_job {
    int32_t *points, *before;
    const int32_t *kicks; /* what one substep adds to each point's move */
    int32_t dither;       /* below 2^TAC_KICK_BITS; it rounds them without bias */
    int32_t longest;      /* move, on each axis */
} tac_glide_job;

/* That one point lists. Twelve balls can touch one, and each pair is listed once. */
enum { TAC_MOST_TOUCHED = 11 };

typedef struct tac_touched {
    uint32_t count, places[TAC_MOST_TOUCHED];
} tac_touched;

/* For a range of the bins' order. It finds the pairs that are within a cell's side now, and are not at rest.
 */
typedef struct tac_search_job {
    tac_bins bins;
    int32_t *at_rest[3]; /* as the bins' places */
    tac_touched *touched;
} tac_search_job;

typedef struct tac_deformable_kernel {
    tac_task *glide, *search;
    /* Each takes a tac_block_job. That of `tethers` has the pins' places as `before`. */
    tac_task *links, *volumes, *tethers, *pairs;
} tac_deformable_kernel;
