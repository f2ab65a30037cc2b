#include "media/budget.h"

#include "state/columns.h"

static const tac_media_limits_state usual = {TAC_USUAL_MAX_MEDIA, TAC_USUAL_MAX_POINTS, TAC_USUAL_MAX_CELLS};

static const tac_state_field media_limits[] = {
    COLUMN(tac_media_limits_state, 1, max_media, UINT64, 1, TAC_MAX_MEDIA),
    COLUMN(tac_media_limits_state, 2, max_points, UINT64, 1, TAC_MAX_MEDIUM_POINTS),
    COLUMN(tac_media_limits_state, 3, max_cells, UINT64, 1, TAC_MAX_MEDIUM_CELLS),
};

static const char *fault_of_limits(const tac_world *world, const void *row)
{
    bool needless = row_count(world, TAC_KIND_MEDIA_LIMITS) > 0 || memcmp(row, &usual, sizeof usual) == 0;
    return needless ? "max_media" : NULL;
}

const tac_kind tac_media_limits_kind = {KIND(media_limits, true, 0, 1), .fault_of = fault_of_limits};

static const tac_media_limits_state *limits_of(const tac_world *world)
{
    return row_count(world, TAC_KIND_MEDIA_LIMITS) > 0 ? tac_row_at(world, TAC_KIND_MEDIA_LIMITS, 0) : &usual;
}

bool tac_set_media_limits(tac_world *world, const tac_settings *settings)
{
    const tac_media_limits_state given = {settings->max_media, settings->max_points, settings->max_cells};
    if (memcmp(&given, &usual, sizeof usual) == 0)
        return true;
    if (!tac_reserve_rows(world, TAC_KIND_MEDIA_LIMITS, 1))
        return false;
    tac_put_row(world, TAC_KIND_MEDIA_LIMITS, &given);
    return true;
}

void tac_give_media_limits(const tac_world *world, tac_settings *settings)
{
    const tac_media_limits_state *limits = limits_of(world);
    settings->max_media = (uint32_t)limits->max_media;
    settings->max_points = (uint32_t)limits->max_points;
    settings->max_cells = (uint32_t)limits->max_cells;
}

static tac_status check_room(const char *what, uint64_t wanted, uint64_t used, uint64_t limit,
                             tac_error *error)
{
    if (wanted <= limit - used)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_LIMIT, "op",
                    "it has %U %s, and the world's max_%s of %U leaves room for %U", wanted, what, what,
                    limit, limit - used);
}

tac_status tac_check_media_budget(const tac_world *world, uint64_t points, uint64_t cells, tac_error *error)
{
    const tac_media_limits_state *limits = limits_of(world);
    if (medium_count(world) >= limits->max_media)
        return tac_fail(error, TAC_ERROR_LIMIT, "op",
                        "the number of media is limited to %U by the world's max_media", limits->max_media);
    uint64_t used_points = 0, used_cells = 0;
    for (uint32_t i = 0; i < medium_count(world); i++) {
        const tac_medium_state *state = tac_row_at(world, TAC_KIND_MEDIUM, i);
        used_points += state->points;
        used_cells += state->cells;
    }
    TRY(check_room("points", points, used_points, limits->max_points, error));
    return check_room("cells", cells, used_cells, limits->max_cells, error);
}
