/* The form of a shape, apart from its place and material. Whatever needs a formula for each type switches on
 * it with no default, so that the compiler names the place when a type is added. */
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

/* How tightly the core's own surface bends, as a radius; 0 if it has only flat faces and straight edges. */
static inline tac_fixed bend_of_core(const tac_solid *solid)
{
    switch (solid->type) {
    case TAC_CYLINDER:
        return solid->core.x;
    case TAC_SPHERE:
    case TAC_CAPSULE:
    case TAC_BOX:
    case TAC_HULL:
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return 0;
}

/* A shape with the geometry that its state names, or NULL. */
typedef struct tac_part {
    tac_shape_state state;
    const tac_geometry *geometry;
} tac_part;

/* For a shape that has no geometry. */
static inline tac_solid solid_of(const tac_shape_state *shape)
{
    return (tac_solid){
        .core = shape->half_extents, .radius = shape->radius, .type = (tac_shape_type)shape->type};
}

static inline tac_solid solid_of_part(const tac_part *shape)
{
    tac_solid solid = solid_of(&shape->state);
    solid.geometry = shape->geometry;
    if (shape->geometry)
        solid.core = shape->geometry->half_extents;
    return solid;
}

/* Where the solid's centre is in the body. */
static inline tac_vec3 centre_of_part(const tac_part *shape)
{
    const tac_shape_state *state = &shape->state;
    return shape->geometry ? add(state->position, rotate(state->rotation, shape->geometry->centre))
                           : state->position;
}

/* Half the size of the solid's axis-aligned box once it is turned. */
static inline tac_vec3 turned_extents(const tac_solid *solid, const tac_axes *axes)
{
    if (solid->type == TAC_SPHERE)
        return all_axes(solid->radius);
    if (solid->type == TAC_CAPSULE)
        return add(scale(absolute(axes->axis[1]), solid->core.y), all_axes(solid->radius));
    tac_axes spans = {{absolute(axes->axis[0]), absolute(axes->axis[1]), absolute(axes->axis[2])}};
    return add(out_of_frame(&spans, solid->core), all_axes(solid->radius));
}

/* The distance from `point`, in the body, to the farthest point of the shape's core. */
tac_fixed tac_core_reach(const tac_part *shape, tac_vec3 point);

/* How far the solid goes from its centre along a unit direction of its own frame. */
tac_fixed tac_solid_extent(const tac_solid *solid, tac_vec3 direction);

/* Of the largest ball about its centre that the solid holds. 0 for a plane and for triangles. */
tac_fixed tac_inner_radius(const tac_solid *solid);

/* The form and place of a shape as a command states it, without its geometry. The rest is left 0. */
tac_shape_state tac_shape_to_state(const tac_shape *shape);

/* The other way: a shape that has only that form and place. */
tac_shape tac_shape_of_state(const tac_shape_state *state);
