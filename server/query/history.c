#include "query/history.h"

#include <stdlib.h>

static void destroy(tac_still *still)
{
    if (still->world)
        tac_world_destroy(still->world);
    free(still);
}

void tac_history_free(tac_history *history)
{
    for (size_t i = 0; i < history->count; i++)
        destroy(history->items[i]);
    free(history->items);
}

static bool is_spare(const tac_still *still, uint64_t oldest)
{
    return still->pins == 0 && still->tick < oldest;
}

tac_still *tac_history_take(tac_history *history, uint64_t oldest, size_t most)
{
    for (size_t i = 0; i < history->count; i++)
        if (is_spare(history->items[i], oldest)) {
            history->items[i]->tick = 0;
            return tac_still_share(history->items[i]);
        }
    tac_still *still = history->count < most ? calloc(1, sizeof *still) : NULL;
    if (still && TAC_LIST_ADD(*history, still))
        return tac_still_share(still);
    free(still);
    return NULL;
}

/* One at a time, so that no tick pays for them all. */
void tac_history_trim(tac_history *history, uint64_t oldest)
{
    size_t spares = 0;
    for (size_t i = 0; i < history->count; i++)
        if (is_spare(history->items[i], oldest) && ++spares == 2) {
            destroy(history->items[i]);
            history->items[i] = history->items[--history->count];
            return;
        }
}

tac_still *tac_history_pin(const tac_history *history, uint64_t tick)
{
    for (size_t i = 0; i < history->count && tick > 0; i++)
        if (history->items[i]->tick == tick)
            return tac_still_share(history->items[i]);
    return NULL;
}

tac_still *tac_still_share(tac_still *still)
{
    if (still)
        still->pins++;
    return still;
}

void tac_still_release(tac_still *still)
{
    if (still)
        still->pins--;
}

bool tac_still_copy(tac_still *still, const tac_world *world)
{
    return (still->world || tac_world_create(NULL, NULL, &still->world, NULL) == TAC_OK) &&
           tac_world_copy(still->world, world, NULL) == TAC_OK;
}
