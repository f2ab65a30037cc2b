/* The world's limits on media. They are a row that is there only if one differs from its default, so that
 * they add nothing to the checksum of a world that has no use for them. */
#pragma once

#include "media/limits.h"
#include "media/medium.h"

typedef struct tac_media_limits_state {
    uint64_t max_media, max_points, max_cells;
} tac_media_limits_state;

extern const tac_kind tac_media_limits_kind;

bool tac_set_media_limits(tac_world *world, const tac_settings *settings);
void tac_give_media_limits(const tac_world *world, tac_settings *settings);

/* Refuses one more medium, with room for so many points and cells, if it would pass a limit. */
tac_status tac_check_media_budget(const tac_world *world, uint64_t points, uint64_t cells, tac_error *error);
