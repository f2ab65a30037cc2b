/* The form of a shape, apart from its place and material. */
#pragma once

#include "geometry/geometry.h"
#include "state/objects.h"

/* Not a type of shape: one triangle of a mesh or height field, as the narrow phase sees it. */
#define TAC_TRIANGLE ((tac_shape_type)15)

/* A sphere, capsule or box is its core box grown by its radius. The other solids have no radius, and their
 * core is the box that holds them: (r, half height, r) for a cylinder, and nothing for a plane. A solid is
 * posed at its centre, which for a geometry is not its shape's origin. */
typedef struct tac_solid {
    tac_vec3 core;
    tac_fixed radius;
    tac_shape_type type;
    const tac_geometry *geometry; /* of a hull, mesh or height field */
    const tac_vec3 *corners;      /* of a triangle, which is posed at the origin of their frame */
} tac_solid;

static inline bool is_triangulated(const tac_solid *solid)
{
    return solid->type == TAC_MESH || solid->type == TAC_HEIGHT_FIELD;
}

static inline tac_solid solid_of(const tac_shape_state *shape)
{
    return (tac_solid){
        .core = shape->half_extents, .radius = shape->radius, .type = (tac_shape_type)shape->type};
}

/* Half the size of the solid's axis-aligned box once it is turned. */
static inline tac_vec3 turned_extents(const tac_solid *solid, const tac_axes *axes)
{
    tac_axes spans = {{absolute(axes->axis[0]), absolute(axes->axis[1]), absolute(axes->axis[2])}};
    return add(out_of_frame(&spans, solid->core), all_axes(solid->radius));
}

/* The distance from `point`, in the body, to the farthest point of the shape's core. */
static inline tac_fixed core_reach(const tac_shape_state *shape, tac_vec3 point)
{
    tac_vec3 local = rotate(inverse(shape->rotation), subtract(point, shape->position));
    return length(add(absolute(local), shape->half_extents));
}

/* Between a shape as a command states it and as the world keeps it. `body` and `index` are left 0. */
tac_shape_state tac_shape_to_state(const tac_shape *shape);
tac_shape tac_shape_from_state(const tac_shape_state *state);
