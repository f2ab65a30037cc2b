#include "commands/resolve.h"

#include "commands/stated.h"
#include "state/channels.h"
#include "state/geometries.h"
#include "state/materials.h"

tac_part tac_plain_part(const tac_shape *shape, const tac_geometry *geometry)
{
    tac_shape_state state = tac_shape_to_state(shape);
    const tac_surface stated = TAC_STATED_SURFACE(shape);
    state.stated = tac_stated_parts(&stated);
    state.surface = tac_override_surface(material_surface(NULL, 0), &stated, state.stated);
    state.trigger = shape->trigger;
    state.events = shape->events;
    state.use = shape->use;
    if (geometry) {
        state.type = geometry->source.type;
        state.geometry = geometry->hash;
    }
    return (tac_part){state, geometry};
}

static tac_status find_material(const tac_world *world, const char *field, const char *name, uint32_t *number,
                                tac_error *error)
{
    *number = tac_find_material(world, name);
    if (*number > 0)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_NOT_FOUND, field, "no material is named %q; define_material makes one",
                    name);
}

static tac_status resolve_materials(const tac_world *world, tac_names names, tac_part *part, tac_error *error)
{
    uint32_t needed = part->geometry->material_count;
    if (part->state.type == TAC_HULL)
        return tac_fail(error, TAC_ERROR_INVALID, "materials",
                        "a hull is of one material; name it in \"material\"");
    if (names.count < needed)
        return tac_fail(error, TAC_ERROR_INVALID, "materials",
                        "has %u names, but a triangle or cell has the index %u; name one for each index",
                        names.count, needed - 1);
    for (uint32_t i = 0; i < names.count; i++) {
        uint32_t number = 0;
        if (find_material(world, "", names.items[i], &number, error) != TAC_OK) {
            tac_error_within_item(error, "materials", i);
            return TAC_ERROR_NOT_FOUND;
        }
        part->state.materials[i] = (uint8_t)number;
    }
    part->state.material_count = names.count;
    return TAC_OK;
}

tac_status tac_resolve_part(const tac_world *world, const tac_shape *shape, const tac_geometry *geometry,
                            tac_body_type body_type, tac_part *part, tac_error *error)
{
    *part = tac_plain_part(shape, geometry);
    tac_shape_state *state = &part->state;
    tac_status status = TAC_OK;
    if (shape->material) {
        status = find_material(world, "material", shape->material, &state->material, error);
        state->surface =
            tac_override_surface(material_surface(world, state->material), &state->surface, state->stated);
    }
    if (status == TAC_OK && geometry && shape->type != TAC_HULL && shape->materials.count > 0)
        status = resolve_materials(world, shape->materials, part, error);
    if (status != TAC_OK)
        return status;
    return tac_resolve_responses(world, &shape->filtering, usual_channel(body_type, shape->trigger),
                                 &state->responses, error);
}

tac_status tac_refuse_geometry_name(const char *field, const char *name, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_NOT_FOUND, field, "no geometry is named %q; define_geometry makes one",
                    name);
}

static const tac_geometry *find_in_world(const void *world, uint64_t hash)
{
    return tac_find_geometry(world, hash);
}

tac_status tac_resolve_geometry(const tac_world *world, const tac_shape *shape, const tac_geometry **geometry,
                                tac_error *error)
{
    const tac_geometry_supply supply = {&world->host, geometry_limits_of(&world->state), find_in_world,
                                        world};
    return tac_obtain_geometry(shape, &supply, geometry, error);
}
