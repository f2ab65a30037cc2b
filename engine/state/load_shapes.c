#include "state/load_shapes.h"

#include "commands/stated.h"
#include "state/channels.h"
#include "state/geometries.h"
#include "state/materials.h"
#include "state/saved_format.h"

static const char misfit[] = "is out of order, taken or past a limit";

/* The arrays are copied to `memory`, since saved bytes need not be aligned. */
static tac_status read_source(const tac_host *host, tac_section_reader *section, tac_geometry_source *source,
                              tac_scratch *memory, tac_error *error)
{
    tac_saved_source head;
    if (!tac_read_bytes(section, &head, sizeof head) || head.type < TAC_HULL ||
        head.type > TAC_HEIGHT_FIELD || head.has_materials > (head.type != TAC_HULL))
        return tac_refuse_object(section, "type", "is cut short or out of range", error);
    *source = (tac_geometry_source){.type = head.type,
                                    .point_count = head.point_count,
                                    .triangle_count = head.triangle_count,
                                    .rows = head.rows,
                                    .columns = head.columns,
                                    .spacing_x = head.spacing_x,
                                    .spacing_z = head.spacing_z};
    if (!has_only_its_own_fields(source) || (uint64_t)head.rows * head.columns > UINT32_MAX)
        return tac_refuse_object(section, "type", "does not go with its counts", error);

    uint64_t heights_at = (uint64_t)head.point_count * sizeof(tac_vec3);
    uint64_t triangles_at = heights_at + (uint64_t)head.rows * head.columns * sizeof(tac_fixed);
    uint64_t materials_at = triangles_at + (uint64_t)head.triangle_count * 3 * sizeof(uint32_t);
    uint64_t size = materials_at + (head.has_materials ? material_places(source) : 0);
    if (size == 0 || size > (uint64_t)(section->end - section->at))
        return tac_refuse_object(section, "", "is empty or cut short", error);
    if (!tac_scratch_reserve(memory, host, size))
        return tac_out_of_memory(error);

    char *arrays = carver_of(memory).memory;
    tac_read_bytes(section, arrays, (size_t)size);
    source->points = head.point_count > 0 ? (const void *)arrays : NULL;
    source->heights = head.rows > 0 ? (const void *)(arrays + heights_at) : NULL;
    source->triangles = head.triangle_count > 0 ? (const void *)(arrays + triangles_at) : NULL;
    source->materials = head.has_materials ? (const void *)(arrays + materials_at) : NULL;
    return TAC_OK;
}

static tac_status rebuild(tac_world *world, const tac_section_reader *section,
                          const tac_geometry_source *source, uint64_t hash, tac_error *error)
{
    if (tac_hash_source(source) != hash)
        return tac_refuse_object(section, "hash", "is not that of its source", error);
    tac_error cause;
    const tac_geometry *geometry = NULL;
    tac_status status = tac_check_source_size(source, geometry_limits_of(&world->state), &cause);
    if (status == TAC_OK)
        status = tac_build_geometry(source, &world->host, &geometry, &cause);
    if (status != TAC_OK && status != TAC_ERROR_MEMORY)
        return tac_refuse_object(section, cause.field, cause.message, error);
    return status == TAC_OK && tac_admit_geometry(world, geometry) ? TAC_OK : tac_out_of_memory(error);
}

tac_status tac_load_geometry(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_GEOMETRY];
    tac_geometry_state state;
    TRY(tac_read_object(section, world, &state, error));
    uint32_t count = world->geometries.count;
    if (count > 0 && world->geometries.items[count - 1].state.hash >= state.hash)
        return tac_refuse_object(section, "hash", misfit, error);

    tac_scratch memory = {0};
    tac_geometry_source source = {0};
    tac_status status = read_source(&world->host, section, &source, &memory, error);
    if (status == TAC_OK)
        status = rebuild(world, section, &source, state.hash, error);
    tac_reallocate(&world->host, memory.memory, 0);
    return status;
}

tac_status tac_load_geometry_name(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_GEOMETRY_NAME];
    tac_geometry_name_state state;
    TRY(tac_read_object(section, world, &state, error));
    uint32_t count = world->geometry_names.count;
    if (count >= world->state.max_named_geometries ||
        (count > 0 && strcmp(world->geometry_names.items[count - 1].name, state.name) >= 0))
        return tac_refuse_object(section, "name", misfit, error);
    const tac_geometry *geometry = tac_find_geometry(world, state.geometry);
    if (!geometry)
        return tac_refuse_object(section, "geometry", "is missing", error);
    if (!TAC_RESERVE(&world->host, world->geometry_names, section->count))
        return tac_out_of_memory(error);
    tac_name_geometry(world, state.name, geometry);
    return TAC_OK;
}

tac_status tac_load_material(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_MATERIAL];
    tac_material_state state;
    TRY(tac_read_object(section, world, &state, error));
    if (state.number != world->materials.count + 1 || tac_find_material(world, state.name) != 0)
        return tac_refuse_object(section, "name", misfit, error);
    return tac_add_material(world, state.name, &state.surface, error);
}

tac_status tac_load_channel(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_CHANNEL];
    tac_channel_state state;
    TRY(tac_read_object(section, world, &state, error));
    if (state.number != channel_count(world) || tac_find_channel(world, state.name) != TAC_NONE ||
        strcmp(state.name, TAC_ALL_CHANNELS) == 0)
        return tac_refuse_object(section, "name", misfit, error);
    return tac_add_channel(world, state.name, (tac_response)state.response, error);
}

static bool responses_fit(const tac_world *world, const tac_responses *responses)
{
    return responses->channel < channel_count(world) && (responses->blocks & ~responses->notices) == 0 &&
           (uint64_t)responses->named >> channel_count(world) == 0;
}

tac_status tac_load_profile(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_PROFILE];
    tac_profile_state state;
    TRY(tac_read_object(section, world, &state, error));
    if (state.number != world->profiles.count + 1 || tac_find_profile(world, state.name))
        return tac_refuse_object(section, "name", misfit, error);
    if (!responses_fit(world, &state.responses))
        return tac_refuse_object(section, "responses", "do not fit the channels", error);
    return tac_add_profile(world, state.name, &state.responses, error);
}

static bool materials_fit(const tac_world *world, const tac_part *part)
{
    const tac_shape_state *shape = &part->state;
    for (uint32_t i = 0; i < TAC_MAX_SHAPE_MATERIALS; i++)
        if (shape->materials[i] > world->materials.count ||
            (shape->materials[i] > 0) != (i < shape->material_count))
            return false;
    return shape->material <= world->materials.count &&
           (shape->material_count == 0 ||
            (part->geometry && shape->material_count >= part->geometry->material_count));
}

tac_status tac_complete_loaded_part(const tac_world *world, const tac_section_reader *section, tac_part *part,
                                    tac_error *error)
{
    const tac_shape_state *shape = &part->state;
    part->geometry = tac_find_geometry(world, shape->geometry);
    tac_shape stated = tac_shape_of_state(shape);
    if (part->geometry ? part->geometry->source.type != shape->type
                       : shape->geometry != 0 || holds_geometry(&stated))
        return tac_refuse_object(section, "geometry", "is missing or of another type", error);
    if (!materials_fit(world, part))
        return tac_refuse_object(section, "materials", "do not fit the world or the geometry", error);
    if (!responses_fit(world, &shape->responses))
        return tac_refuse_object(section, "responses", "do not fit the channels", error);

    stated = tac_shape_from_part(part);
    tac_error cause;
    if (tac_schema_check(tac_shape_schema(), &stated, &cause) != TAC_OK)
        return tac_refuse_object(section, cause.field, cause.message, error);
    tac_shape_state remade = tac_shape_to_state(&stated);
    if (remade.radius != shape->radius || !is_zero(subtract(remade.half_extents, shape->half_extents)))
        return tac_refuse_object(section, "type", "does not go with its size", error);
    return TAC_OK;
}
