/* Turns a query as the caller states it into what the search needs. */
#pragma once

#include "query/search.h"

typedef struct tac_prepared_query {
    tac_query query; /* in this build's size */
    tac_filter filter;
    uint32_t ignored; /* a body's slot, or TAC_NONE */
    tac_shape_test *test;
    tac_search search;
    tac_probe probes[TAC_MOST_PROBES];
} tac_prepared_query;

tac_status tac_prepare_query(const tac_world *world, const tac_query *query, tac_prepared_query *prepared,
                             tac_error *error);
