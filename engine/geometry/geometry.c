/* The life of a geometry: copied, built, shared and freed. */
#include <tactus/command.h>
#include <tactus/internal/errors.h>

#include "base/array.h"
#include "geometry/built.h"
#include "geometry/source.h"

enum { CACHE_LINE = 64 };

static const void *copy_list(char **room, const void *list, size_t size)
{
    if (size == 0)
        return NULL;
    *room += size;
    return memcpy(*room - size, list, size);
}

static uint32_t count_materials(const uint8_t *materials, size_t size)
{
    uint32_t count = 0;
    for (size_t i = 0; i < size; i++)
        if (materials[i] != TAC_HOLE && materials[i] >= count)
            count = materials[i] + 1U;
    return count;
}

/* One block holds the header and then the source's lists, the most aligned first. */
static tac_built *copy_source(const tac_geometry_source *source, const tac_host *host)
{
    tac_geometry_source own = tac_trim_source(source);
    tac_source_sizes sizes = tac_size_source(&own);
    size_t size = sizeof(tac_built) + sizes.points + sizes.heights + sizes.triangles + sizes.materials;
    tac_built *built = tac_reallocate(host, NULL, size);
    if (!built)
        return NULL;

    char *room = (char *)(built + 1);
    own.points = copy_list(&room, own.points, sizes.points);
    own.heights = copy_list(&room, own.heights, sizes.heights);
    own.triangles = copy_list(&room, own.triangles, sizes.triangles);
    own.materials = copy_list(&room, own.materials, sizes.materials);

    memset(built, 0, sizeof *built);
    built->geometry.source = own;
    built->geometry.hash = tac_hash_source(&own);
    built->geometry.material_count = own.materials ? count_materials(own.materials, sizes.materials) : 0;
    built->geometry.size = size;
    built->host.reallocate = host->reallocate;
    built->host.memory_context = host->memory_context;
    atomic_init(&built->references, 1);
    return built;
}

void *tac_allocate_derived(tac_built *built, size_t size)
{
    char *block = tac_reallocate(&built->host, NULL, size + CACHE_LINE);
    if (!block)
        return NULL;
    built->derived = block;
    built->geometry.size += size + CACHE_LINE;
    return block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE);
}

void tac_set_bounds(tac_built *built, tac_vec3 low, tac_vec3 high)
{
    built->grid = grid_between(low, high);
    built->geometry.centre = midway(low, high);
    built->geometry.half_extents = built->grid.half_extents;
}

static tac_status derive(tac_built *built, tac_error *error)
{
    if (built->geometry.source.type == TAC_HULL)
        return tac_build_hull(built, error);
    if (built->geometry.source.type == TAC_MESH)
        return tac_build_mesh(built, error);
    return tac_build_height_field(built, error);
}

tac_status tac_build_geometry(const tac_geometry_source *source, const tac_host *host,
                              const tac_geometry **geometry, tac_error *error)
{
    *geometry = NULL;
    tac_status status = tac_check_source(source, error);
    if (status != TAC_OK)
        return status;

    tac_host plain = tac_host_default();
    tac_built *built = copy_source(source, host ? host : &plain);
    if (!built)
        return tac_out_of_memory(error);
    status = derive(built, error);
    if (status == TAC_OK)
        *geometry = &built->geometry;
    else
        tac_release_geometry(&built->geometry);
    return status;
}

void tac_retain_geometry(const tac_geometry *geometry)
{
    if (geometry)
        atomic_fetch_add_explicit(&((tac_built *)geometry)->references, 1, memory_order_relaxed);
}

void tac_release_geometry(const tac_geometry *geometry)
{
    tac_built *built = (tac_built *)geometry;
    if (!built || atomic_fetch_sub_explicit(&built->references, 1, memory_order_acq_rel) > 1)
        return;
    tac_host host = built->host;
    tac_reallocate(&host, built->derived, 0);
    tac_reallocate(&host, built, 0);
}

void tac_visit_triangles(const tac_geometry *geometry, const tac_box_sweep *sweep,
                         tac_triangle_visitor *visit, void *context)
{
    if (geometry->source.type == TAC_MESH)
        tac_visit_mesh(built_of(geometry), sweep, visit, context);
    else if (geometry->source.type == TAC_HEIGHT_FIELD)
        tac_visit_height_field(built_of(geometry), sweep, visit, context);
}
