/* What a game may read of a world's media. */
#include "commands/record.h"
#include "media/medium.h"
#include "state/text_heap.h"

static tac_medium_info describe(const tac_world *world, const tac_medium *medium)
{
    const tac_medium_state *state = &medium->state;
    tac_medium_info info = {.type = (tac_medium_type)state->type,
                            .id = state->id,
                            .name = name_or_null(world, state->name),
                            .low = state->low,
                            .high = state->high,
                            .revision = state->revision};
    medium->rules->describe(world, medium, &info);
    return info;
}

uint32_t tac_world_medium_count(const tac_world *world)
{
    return medium_count(world);
}

bool tac_world_medium_at(const tac_world *world, uint32_t index, tac_medium_info *info)
{
    if (index >= medium_count(world))
        return false;
    const tac_medium medium = tac_medium_at(world, index);
    tac_medium_info own = describe(world, &medium);
    tac_hand_out(info, &own, sizeof own);
    return true;
}

bool tac_world_find_medium(const tac_world *world, tac_ref medium, tac_medium_info *info)
{
    tac_run run = tac_rows_of(world, TAC_KIND_MEDIUM, tac_resolve_medium(world, medium));
    return run.count > 0 && tac_world_medium_at(world, run.first, info);
}

/* All zeros if there is no such medium. */
static tac_medium_info look_up(const tac_world *world, tac_id id, tac_medium *medium)
{
    if (!tac_row_of(world, TAC_KIND_MEDIUM, id))
        return (tac_medium_info){0};
    *medium = tac_living_medium(world, id);
    return describe(world, medium);
}

static tac_run run_within(uint32_t first, uint32_t count, uint32_t total)
{
    return (tac_run){first, (uint32_t)most(0, least(count, (int64_t)total - first))};
}

uint32_t tac_world_medium_points(const tac_world *world, tac_id medium, uint32_t first, uint32_t count,
                                 tac_vec3 *points)
{
    tac_medium found = {0};
    tac_run run = run_within(first, count, look_up(world, medium, &found).point_count);
    if (found.rules && run.count > 0)
        found.rules->read_points(world, &found, run, points);
    return run.count;
}

uint32_t tac_world_medium_faces(const tac_world *world, tac_id medium, uint32_t first, uint32_t count,
                                uint32_t *indices)
{
    tac_medium found = {0};
    tac_run run = run_within(first, count, look_up(world, medium, &found).face_count);
    if (found.rules && run.count > 0)
        found.rules->read_faces(world, &found, run, indices);
    return run.count;
}

uint32_t tac_world_medium_cells(const tac_world *world, tac_id medium, uint32_t first, uint32_t count,
                                tac_fixed *values)
{
    tac_medium found = {0};
    const tac_medium_info info = look_up(world, medium, &found);
    tac_run run = run_within(first, count, info.cells[0] * info.cells[1] * info.cells[2]);
    if (found.rules && run.count > 0)
        found.rules->read_cells(world, &found, run, values);
    return run.count;
}
