/* What src/engine/media.ts reads of a world's media. */
#include <tactus/internal/documents.h>

#include "bridge.h"

WEB_EXPORT void web_world_media(const tac_world *world)
{
    tac_buffer *out = web_outbox();
    tac_pack_list(out, tac_world_medium_count(world));
    tac_medium_info medium = tac_medium_info_default();
    for (uint32_t i = 0; tac_world_medium_at(world, i, &medium); i++)
        tac_flat_write_medium(out, &medium);
}

static void *fill_outbox(uint32_t count, size_t item_size)
{
    tac_buffer *out = web_outbox();
    void *items = tac_buffer_reserve(out, count * item_size);
    out->size = items ? count * item_size : 0;
    return items;
}

/* These three leave the engine's own numbers in the outbox, since JavaScript is quicker to turn them into
 * floats than this code, which is built to be small. */
WEB_EXPORT void web_world_points(const tac_world *world, double medium, uint32_t count)
{
    tac_vec3 *points = fill_outbox(count, sizeof *points);
    if (points)
        tac_world_medium_points(world, web_whole(medium), 0, count, points);
}

WEB_EXPORT void web_world_faces(const tac_world *world, double medium, uint32_t count, uint32_t corners)
{
    uint32_t *indices = fill_outbox(count, corners * sizeof *indices);
    if (indices)
        tac_world_medium_faces(world, web_whole(medium), 0, count, indices);
}

WEB_EXPORT void web_world_cells(const tac_world *world, double medium, uint32_t count)
{
    tac_fixed *values = fill_outbox(count, sizeof *values);
    if (values)
        tac_world_medium_cells(world, web_whole(medium), 0, count, values);
}
