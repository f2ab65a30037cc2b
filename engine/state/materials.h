/* Named materials, and how a shape's own fields override them. */
#pragma once

#include "state/world.h"

typedef enum tac_surface_part {
    TAC_SURFACE_DENSITY = 1,
    TAC_SURFACE_FRICTION = 2,
    TAC_SURFACE_RESTITUTION = 4,
    TAC_SURFACE_ROLLING_RESISTANCE = 8,
    TAC_SURFACE_VELOCITY = 16,
    TAC_SURFACE_FRICTION_COMBINE = 32,
    TAC_SURFACE_RESTITUTION_COMBINE = 64,
    TAC_WHOLE_SURFACE = 127
} tac_surface_part;

/* The surface fields of a tac_shape or a tac_define_material, absent ones too. */
#define TAC_STATED_SURFACE(record)                                                                       \
    ((tac_surface){(record)->density, (record)->friction, (record)->restitution,                         \
                   (record)->rolling_resistance, (record)->surface_velocity, (record)->friction_combine, \
                   (record)->restitution_combine})

/* Which parts of it are not absent. */
uint32_t tac_stated_parts(const tac_surface *stated);

/* `base`, with these parts of `own` in place. */
tac_surface tac_override_surface(tac_surface base, const tac_surface *own, uint32_t parts);

/* Its number, or 0. */
uint32_t tac_find_material(const tac_world *world, const char *name);

/* Number 0 is the default material, which needs no world. */
static inline tac_surface material_surface(const tac_world *world, uint32_t number)
{
    return number > 0 ? world->materials.items[number - 1].surface
                      : (tac_surface){.density = TAC_WHOLE(1000), .friction = TAC_FRACTION(6, 10)};
}

static inline const char *material_name(const tac_world *world, uint32_t number)
{
    return number > 0 ? world->materials.items[number - 1].name : NULL;
}

/* Does nothing if the world has the very same, and refuses another of that name. */
tac_status tac_add_material(tac_world *world, const char *name, const tac_surface *surface, tac_error *error);
