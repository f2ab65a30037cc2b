/* Walks one of a world's trees from a query outwards. */
#pragma once

#include "query/search.h"

/* Visits at least the items that the search can reach within its horizon, which the visitor may pull in. */
void tac_visit_nearest_first(const tac_tree *tree, tac_search *search, tac_tree_visitor *visit,
                             void *context);
