#include "state/materials.h"

#include "state/checksum.h"

uint32_t tac_stated_parts(const tac_surface *stated)
{
    uint32_t parts = 0;
    parts |= stated->density != TAC_ABSENT ? TAC_SURFACE_DENSITY : 0;
    parts |= stated->friction != TAC_ABSENT ? TAC_SURFACE_FRICTION : 0;
    parts |= stated->restitution != TAC_ABSENT ? TAC_SURFACE_RESTITUTION : 0;
    parts |= stated->rolling_resistance != TAC_ABSENT ? TAC_SURFACE_ROLLING_RESISTANCE : 0;
    parts |= stated->velocity.x != TAC_ABSENT ? TAC_SURFACE_VELOCITY : 0;
    parts |= stated->friction_combine != TAC_COMBINE_DEFAULT ? TAC_SURFACE_FRICTION_COMBINE : 0;
    parts |= stated->restitution_combine != TAC_COMBINE_DEFAULT ? TAC_SURFACE_RESTITUTION_COMBINE : 0;
    return parts;
}

tac_surface tac_override_surface(tac_surface base, const tac_surface *own, uint32_t parts)
{
    if (parts & TAC_SURFACE_DENSITY)
        base.density = own->density;
    if (parts & TAC_SURFACE_FRICTION)
        base.friction = own->friction;
    if (parts & TAC_SURFACE_RESTITUTION)
        base.restitution = own->restitution;
    if (parts & TAC_SURFACE_ROLLING_RESISTANCE)
        base.rolling_resistance = own->rolling_resistance;
    if (parts & TAC_SURFACE_VELOCITY)
        base.velocity = own->velocity;
    if (parts & TAC_SURFACE_FRICTION_COMBINE)
        base.friction_combine = own->friction_combine;
    if (parts & TAC_SURFACE_RESTITUTION_COMBINE)
        base.restitution_combine = own->restitution_combine;
    return base;
}

uint32_t tac_find_material(const tac_world *world, const char *name)
{
    for (uint32_t i = 0; i < world->materials.count; i++)
        if (strcmp(world->materials.items[i].name, name) == 0)
            return i + 1;
    return 0;
}

tac_status tac_add_material(tac_world *world, const char *name, const tac_surface *surface, tac_error *error)
{
    uint32_t known = tac_find_material(world, name);
    if (known != 0 && memcmp(&world->materials.items[known - 1].surface, surface, sizeof *surface) == 0)
        return TAC_OK;
    if (known != 0)
        return tac_fail(error, TAC_ERROR_TAKEN, "name", "another material is named %q; choose a new name",
                        name);
    if (world->materials.count == TAC_MAX_MATERIALS)
        return tac_fail(error, TAC_ERROR_LIMIT, "op",
                        "a world holds %u materials; state the fields on the shape instead",
                        (uint32_t)TAC_MAX_MATERIALS);
    if (!TAC_RESERVE(&world->host, world->materials, TAC_MAX_MATERIALS))
        return tac_out_of_memory(error);

    tac_material_state material = {.number = world->materials.count + 1, .surface = *surface};
    set_name(material.name, name);
    TAC_PUSH(world->materials, material);
    world->hash_sum += tac_hash_object(world, TAC_KIND_MATERIAL, &material);
    return TAC_OK;
}
