/* Whether a surface bounds a solid, and how it hangs together. */
#pragma once

#include <tactus/error.h>

#include "import/soft/surface.h"

typedef struct cli_seams {
    uint32_t (*across)[3]; /* for each triangle, the one across the edge from each corner to the next */
    uint32_t *shells;      /* for each triangle, the lowest that it is joined to by any path */
} cli_seams;

/* Refuses, with the cause and the place, one that is open, is wound both ways, or crosses or touches itself.
 * A refusal leaves nothing to free. */
tac_status cli_check_closed(const cli_surface *surface, cli_seams *seams, tac_error *error);

void cli_seams_free(cli_seams *seams);

/* Sets as a forest of parents, in which the lowest of a set is its root. */
static inline uint32_t root_of(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

static inline void join_sets(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}
