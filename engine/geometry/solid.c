#include "geometry/solid.h"

static tac_fixed from_the_y_axis(tac_vec3 point)
{
    return length((tac_vec3){point.x, 0, point.z});
}

static tac_fixed farthest_vertex(const tac_hull *hull, tac_vec3 point)
{
    if (is_zero(point))
        return hull->outer_radius;
    tac_wide farthest = 0;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        tac_vec3 arm = subtract(hull->vertices[i].position, point);
        tac_wide square = wide_dot(arm, arm);
        farthest = square > farthest ? square : farthest;
    }
    return square_root(farthest);
}

tac_fixed tac_core_reach(const tac_part *shape, tac_vec3 point)
{
    tac_solid solid = solid_of_part(shape);
    tac_vec3 local = rotate(inverse(shape->state.rotation), subtract(point, centre_of_part(shape)));
    switch (solid.type) {
    case TAC_HULL:
        return farthest_vertex(&solid.geometry->hull, local);
    case TAC_CYLINDER:
        return length(
            (tac_vec3){from_the_y_axis(local) + solid.core.x, magnitude(local.y) + solid.core.y, 0});
    case TAC_SPHERE:
    case TAC_CAPSULE:
    case TAC_BOX:
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return length(add(absolute(local), solid.core));
}

tac_fixed tac_solid_extent(const tac_solid *solid, tac_vec3 direction)
{
    switch (solid->type) {
    case TAC_HULL: {
        const tac_hull *hull = &solid->geometry->hull;
        return dot(hull->vertices[tac_hull_support(hull, direction, 0)].position, direction);
    }
    case TAC_CYLINDER:
        return mul(from_the_y_axis(direction), solid->core.x) + mul(magnitude(direction.y), solid->core.y);
    case TAC_SPHERE:
    case TAC_CAPSULE:
    case TAC_BOX:
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return dot(absolute(direction), solid->core) + solid->radius;
}

tac_fixed tac_inner_radius(const tac_solid *solid)
{
    switch (solid->type) {
    case TAC_HULL:
        return solid->geometry->hull.inner_radius;
    case TAC_SPHERE:
    case TAC_CAPSULE:
    case TAC_BOX:
    case TAC_CYLINDER:
        return least(solid->core.x, least(solid->core.y, solid->core.z)) + solid->radius;
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return 0;
}

tac_shape_state tac_shape_to_state(const tac_shape *shape)
{
    tac_shape_state state = {.type = shape->type,
                             .position = shape->position,
                             .rotation = tac_normalise_rotation(shape->rotation)};
    switch (shape->type) {
    case TAC_SPHERE:
        state.radius = shape->radius;
        break;
    case TAC_CAPSULE:
        state.radius = shape->radius;
        state.half_extents.y = shape->half_height;
        break;
    case TAC_BOX:
        state.half_extents = shape->half_extents;
        break;
    case TAC_CYLINDER:
        state.half_extents = (tac_vec3){shape->radius, shape->half_height, shape->radius};
        break;
    case TAC_HULL:
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return state;
}

tac_shape tac_shape_of_state(const tac_shape_state *state)
{
    tac_shape shape = tac_shape_default((tac_shape_type)state->type);
    shape.position = state->position;
    shape.rotation = state->rotation;
    switch (shape.type) {
    case TAC_SPHERE:
        shape.radius = state->radius;
        break;
    case TAC_CAPSULE:
        shape.radius = state->radius;
        shape.half_height = state->half_extents.y;
        break;
    case TAC_BOX:
        shape.half_extents = state->half_extents;
        break;
    case TAC_CYLINDER:
        shape.radius = state->half_extents.x;
        shape.half_height = state->half_extents.y;
        break;
    case TAC_HULL:
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return shape;
}
