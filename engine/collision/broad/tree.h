/* A dynamic tree of bounding boxes. Its layout depends on history, so it may only ever decide how fast
 * something is found, never what is found or in which order it is used. */
#pragma once

#include "base/stamps.h"
#include "geometry/bounds.h"

typedef struct tac_tree_node {
    tac_bounds bounds;
    uint32_t child[2]; /* a leaf has TAC_NONE and then its item */
    uint32_t parent;
    uint16_t height;
    uint16_t moves; /* of a leaf, since it was given its place */
} tac_tree_node;

typedef struct tac_tree {
    TAC_STAMPED_ARRAY(tac_tree_node) nodes;
    tac_slots vacant;
    uint32_t root; /* TAC_NONE when empty */
} tac_tree;

bool tac_tree_reserve(tac_tree *tree, const tac_host *host, uint32_t more_leaves);

/* Returns the leaf. Needs room reserved, unless a leaf has just been removed. */
uint32_t tac_tree_insert(tac_tree *tree, tac_bounds bounds, uint32_t item);
void tac_tree_remove(tac_tree *tree, uint32_t leaf);

/* Gives a leaf new bounds, and returns the leaf that it now is. */
uint32_t tac_tree_move(tac_tree *tree, uint32_t leaf, tac_bounds bounds);

/* Visits each item whose box overlaps `bounds`. */
typedef void tac_tree_visitor(void *context, uint32_t item);
void tac_tree_query(const tac_tree *tree, const tac_bounds *bounds, tac_tree_visitor *visit, void *context);
