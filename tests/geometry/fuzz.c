/* Any source is refused clearly, or builds a geometry that passes the audit. */
#include "fuzz/fuzz.h"

#include "audit.h"

enum { MOST = 200 };

typedef struct input {
    const uint8_t *bytes;
    size_t size;
} input;

static uint8_t take(input *from)
{
    if (from->size == 0)
        return 0;
    from->size--;
    return *from->bytes++;
}

/* Coordinates are a coarse part and a fine one, which makes exact ties and near ones alike common. */
typedef struct ruler {
    tac_fixed origin, coarse, fine;
} ruler;

static ruler take_ruler(input *from)
{
    ruler scale = {.origin = (int8_t)take(from) * (INT64_C(1) << 45)};
    scale.coarse = (take(from) | 1) * (INT64_C(1) << take(from) % 42);
    scale.fine = scale.coarse >> take(from) % 32;
    return scale;
}

static tac_fixed take_length(input *from, const ruler *scale)
{
    uint8_t byte = take(from);
    return ((byte >> 4) - 8) * scale->coarse + (byte & 15) * scale->fine;
}

static tac_vec3 take_vector(input *from, const ruler *scale)
{
    tac_fixed x = take_length(from, scale), y = take_length(from, scale), z = take_length(from, scale);
    return (tac_vec3){x, y, z};
}

typedef struct lists {
    tac_vec3 points[MOST];
    tac_fixed heights[MOST];
    uint32_t triangles[3 * MOST];
    uint8_t materials[MOST];
} lists;

static tac_geometry_source take_source(input *from, const ruler *scale, lists *room)
{
    uint8_t form = take(from);
    tac_geometry_source source = {.type = TAC_HULL + form % 3U,
                                  .points = room->points,
                                  .triangles = room->triangles,
                                  .heights = room->heights,
                                  .materials = form & 128 ? room->materials : NULL,
                                  .spacing_x = scale->coarse,
                                  .spacing_z = scale->fine};
    source.point_count = take(from) % MOST;
    source.triangle_count = take(from) % MOST;
    source.rows = source.point_count % 14;
    source.columns = source.triangle_count % 14;
    tac_quat rotation = form & 64 ? tac_rotation_by((tac_vec3){TAC_ONE, TAC_HALF, form}) : TAC_UNTURNED;
    for (uint32_t i = 0; i < source.point_count; i++)
        room->points[i] = add(rotate(rotation, take_vector(from, scale)), all_axes(scale->origin));
    for (uint32_t i = 0; i < 3 * source.triangle_count; i++)
        room->triangles[i] = take(from) % (source.point_count + 1);
    for (uint32_t i = 0; i < MOST; i++) {
        room->heights[i] = scale->origin + take_length(from, scale);
        room->materials[i] = take(from);
    }
    return source;
}

static void require_flawless(const char *flaw)
{
    require_at(!flaw, flaw, __FILE__, __LINE__);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    input from = {bytes, size};
    ruler scale = take_ruler(&from);
    tac_box_sweep sweep = {.centre = take_vector(&from, &scale)};
    sweep.half_extents = absolute(take_vector(&from, &scale));
    ruler stride = take_ruler(&from);
    sweep.travel = take_vector(&from, &stride);
    lists room;
    tac_geometry_source source = take_source(&from, &scale, &room);

    tac_host host = tac_host_default();
    const tac_geometry *geometry = NULL;
    tac_error error;
    tac_status status = tac_build_geometry(&source, &host, &geometry, &error);
    if (status != TAC_OK) {
        require_clear_error(status, &error);
        return 0;
    }
    REQUIRE(tac_same_source(&source, &geometry->source));
    require_flawless(source.type == TAC_HULL ? flaw_in_hull(geometry) : flaw_in_sweep(geometry, &sweep));
    tac_release_geometry(geometry);
    return 0;
}
