/* The arrays of media. Each that is state has a row with its length and hash, and its numbers lie in a store.
 */
#pragma once

#include "media/medium.h"

/* A saved world has the numbers after this. */
typedef struct tac_array_state {
    tac_id medium;
    uint32_t number, length;
    uint64_t hash;
} tac_array_state;

extern const tac_kind tac_array_kind;

/* NULL if the row belongs to nothing, as in a world whose memory is corrupt. */
const tac_buffer *tac_buffer_of(const tac_world *world, const tac_array_state *row);

/* The first time, it needs room for a row. */
void tac_commit_array(tac_world *world, const tac_medium *medium, uint32_t number);

/* 0 if the numbers still have the row's hash. */
uint64_t tac_array_corruption(const tac_world *world, const tac_array_state *row);

/* Names the first number in which the two worlds' arrays differ, if there is one that both have. */
tac_status tac_diff_numbers(const tac_world *a, const tac_world *b, const tac_array_state *row,
                            tac_error *error);

bool tac_insert_store(tac_world *world, uint32_t index, tac_id medium);
void tac_erase_store(tac_world *world, uint32_t index);
void tac_release_stores(tac_world *world);

/* The first makes room for the second, and changes no state. `related` worlds can compare their stamps. */
bool tac_match_stores(tac_world *to, const tac_world *from);
void tac_copy_stores(tac_world *to, const tac_world *from, bool related);
