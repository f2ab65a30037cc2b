/* A kind that needs nothing derived from it lies in one array, sorted by its key. The table then says all
 * that it takes to save, load, copy, hash and compare it. Only these functions may change a row, because they
 * keep the checksum up to date. */
#pragma once

#include "state/table.h"

typedef struct tac_run {
    uint32_t first, count;
} tac_run;

static inline uint32_t row_count(const tac_world *world, tac_kind_number kind)
{
    return world->rows[kind - TAC_FIRST_ROW_KIND].count;
}

/* It stays where it is until a row of its kind is added or erased, or room is made for one. */
const void *tac_row_at(const tac_world *world, tac_kind_number kind, uint32_t index);

/* The rows whose first field is `key`, or where they would be. */
tac_run tac_rows_of(const tac_world *world, tac_kind_number kind, uint64_t key);

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` and `row` are being declared */
#define TAC_EACH_ROW(type, row, world, kind, key) \
    for (const type *row = tac_row_of(world, kind, key); row; row = tac_next_row(world, kind, row))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The next row if it has the same first field, or NULL. */
const void *tac_next_row(const tac_world *world, tac_kind_number kind, const void *row);

/* The first of them, or NULL. */
const void *tac_row_of(const tac_world *world, tac_kind_number kind, uint64_t key);

/* The same run for the whole key of `row`, so of one row or none. */
tac_run tac_find_row(const tac_world *world, tac_kind_number kind, const void *row);

bool tac_reserve_rows(tac_world *world, tac_kind_number kind, uint64_t more);

/* Replaces the row that has the same key, or else adds one, which needs room. */
void tac_put_row(tac_world *world, tac_kind_number kind, const void *row);

/* Quicker, for a row whose place is known and whose key stays. */
void tac_replace_row(tac_world *world, tac_kind_number kind, uint32_t index, const void *row);

void tac_erase_rows(tac_world *world, tac_kind_number kind, tac_run run);
void tac_erase_rows_of(tac_world *world, tac_kind_number kind, uint64_t key);
void tac_erase_rows_if(tac_world *world, tac_kind_number kind,
                       bool (*goes)(const tac_world *world, const void *row));

/* Those of a body that its type does not allow. */
void tac_erase_barred_rows(tac_world *world, const tac_body_state *body);

/* Of every kind that is `of_body`. */
void tac_erase_rows_of_body(tac_world *world, tac_id body);
