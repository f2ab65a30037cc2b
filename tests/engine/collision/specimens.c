#include "engine/collision/specimens.h"

#include <stdlib.h>

#include "engine/support/suite.h"

enum { MOST_POINTS = 80 };

void *scratch_memory(size_t size)
{
    return until_test_ends(calloc(1, size), free);
}

static void release_geometry(void *geometry)
{
    tac_release_geometry(geometry);
}

const tac_geometry *built_from(tac_geometry_source source)
{
    static const tac_host host = {.size = sizeof(tac_host)};
    const tac_geometry *geometry = NULL;
    tac_error error;
    assert_that(tac_build_geometry(&source, &host, &geometry, &error) == TAC_OK);
    return until_test_ends((void *)geometry, release_geometry);
}

static uint32_t random_cloud(kind of, vec half, tac_vec3 points[MOST_POINTS])
{
    const vec tetrahedron[] = {V(1, 1, 1), V(1, -1, -1), V(-1, 1, -1), V(-1, -1, 1)};
    uint32_t sides = 3 + random_below(MOST_POINTS / 2 - 2);
    uint32_t count = of == ROCK ? 4 + random_below(3) : of == PRISM ? 2 * sides : MOST_POINTS;
    for (uint32_t i = 0; i < count; i++) {
        real angle = 2 * PI * (i < sides ? i : i - sides) / sides;
        vec point = of == PRISM ? V(cosl(angle), i < sides ? 1 : -1, sinl(angle)) : random_direction();
        if (of == ROCK && i < 4)
            point = unit(plus(tetrahedron[i], times(point, 0.5)));
        points[i] = vec3_of(times_each(point, half));
    }
    return count;
}

/* The builder has tests of its own, so its vertices and faces are taken as given. */
static void make_hull(specimen *made, kind of, vec half)
{
    tac_vec3 cloud[MOST_POINTS];
    uint32_t count = random_cloud(of, half, cloud);
    made->solid.geometry =
        built_from((tac_geometry_source){.type = TAC_HULL, .points = cloud, .point_count = count});
    made->solid.core = made->solid.geometry->half_extents;
    const tac_hull *hull = &made->solid.geometry->hull;
    vec *points = scratch_memory(hull->vertex_count * sizeof *points);
    real_face *faces = scratch_memory(hull->face_count * sizeof *faces);
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        points[i] = vec_of(hull->vertices[i].position);
    for (uint32_t i = 0; i < hull->face_count; i++)
        faces[i] = (real_face){vec_of(hull->faces[i].normal), real_of(hull->faces[i].offset)};
    made->model.points = points;
    made->model.faces = faces;
    made->model.point_count = hull->vertex_count;
    made->model.face_count = hull->face_count;
}

/* Some are level, and some are slivers. */
static void make_triangle(specimen *made)
{
    tac_vec3 *corners = scratch_memory(3 * sizeof *corners);
    vec *points = scratch_memory(3 * sizeof *points);
    matrix frame = turned_by(random_vec(one_in(2) ? 0 : 3));
    real breadth = one_in(4) ? random_size(1e-4, 1) : 1;
    const vec flat[] = {V(-1, 0, 0), V(1, 0, 0), V(random_between(-1.5, 1.5), 0, -breadth)};
    for (int i = 0; i < 3; i++) {
        corners[i] = vec3_of(to_parent(frame, times(flat[i], made->size / 2)));
        points[i] = vec_of(corners[i]);
    }
    made->solid.corners = corners;
    made->model.points = points;
    made->model.point_count = 3;
}

specimen random_specimen(kind of, real size)
{
    const tac_shape_type types[KINDS] = {TAC_SPHERE, TAC_CAPSULE, TAC_BOX,   TAC_CYLINDER, TAC_HULL,
                                         TAC_HULL,   TAC_HULL,    TAC_PLANE, TAC_TRIANGLE};
    specimen made = {.solid.type = types[of], .model.frame = turned_by(V(0, 0, 0)), .size = size};
    vec half = times(plus(random_vec(one_in(3) ? 0 : 0.45), V(0.5, 0.5, 0.5)), size);
    if (of == SPHERE || of == CAPSULE) {
        made.solid.radius = fixed_of(half.x);
        made.solid.core.y = of == CAPSULE ? fixed_of(half.y) : 0;
    } else if (of == BOX || of == CYLINDER) {
        made.solid.core = vec3_of(V(half.x, half.y, of == BOX ? half.z : half.x));
    } else if (of == TRIANGLE) {
        make_triangle(&made);
    } else if (of != PLANE) {
        make_hull(&made, of, half);
    }
    made.model.core = vec_of(made.solid.core);
    made.model.radius = real_of(made.solid.radius);
    made.model.is_plane = of == PLANE;
    made.model.is_cylinder = of == CYLINDER;
    return made;
}

real slop_for(real size)
{
    return fmaxl(0.0005, fminl(size / 16, 0.005));
}

static aspect aspect_of_hull(const specimen *of)
{
    const tac_hull *hull = &of->solid.geometry->hull;
    const tac_hull_vertex *vertex = &hull->vertices[random_below(hull->vertex_count)];
    vec left = of->model.faces[hull->vertex_faces[vertex->first + 1]].normal;
    vec right = of->model.faces[hull->vertex_faces[vertex->first]].normal;
    vec normal = plus(left, times(right, one_in(2) ? 0 : random_size(1e-3, 1)));
    return (aspect){one_in(4) ? random_direction() : unit(normal), outer(left, right)};
}

static aspect aspect_of_triangle(const vec corners[3])
{
    uint32_t from = random_below(3);
    vec edge = unit(minus(corners[(from + 1) % 3], corners[from]));
    vec up = unit(outer(edge, minus(corners[(from + 2) % 3], corners[from])));
    real angle = one_in(2) ? random_below(3) * PI / 2 : random_between(0, PI);
    vec normal = plus(times(up, cosl(angle)), times(outer(edge, up), sinl(angle)));
    return (aspect){one_in(4) ? random_direction() : normal, edge};
}

static aspect aspect_of_box(void)
{
    vec normal = random_direction();
    uint32_t along = random_below(3);
    for (uint32_t i = random_below(3); i-- > 0;)
        normal.part[(along + i) % 3] = 0;
    return (aspect){unit(normal), V(along == 0, along == 1, along == 2)};
}

aspect random_aspect(const specimen *of)
{
    aspect found = of->model.is_plane           ? (aspect){V(0, 1, 0), V(1, 0, 0)}
                   : of->model.faces            ? aspect_of_hull(of)
                   : of->model.point_count == 3 ? aspect_of_triangle(of->model.points)
                                                : aspect_of_box();
    found.tangent = unit(outer(outer(found.normal, found.tangent), found.normal));
    return found;
}

void turn_to_face(specimen *b, aspect own, aspect other)
{
    real twist = one_in(3) ? random_between(0, 2 * PI) : random_below(4) * PI / 2;
    vec tangent = to_parent(turned_by(times(other.normal, twist)), other.tangent);
    matrix from = {{own.normal, own.tangent, outer(own.normal, own.tangent)}};
    matrix to = {{times(other.normal, -1), tangent, outer(tangent, other.normal)}};
    for (int k = 0; k < 3; k++)
        b->model.frame.axis[k] = to_parent(to, to_local(from, V(k == 0, k == 1, k == 2)));
}

void maybe_tilt(specimen *b)
{
    matrix tilt = turned_by(random_vec(one_in(2) ? 0 : random_size(1e-9, 0.03)));
    for (int k = 0; k < 3; k++)
        b->model.frame.axis[k] = to_parent(tilt, b->model.frame.axis[k]);
}

vec random_farthest_point(const real_solid *solid, vec direction)
{
    vec point = farthest_point(solid, unit(plus(direction, random_vec(1e-9))));
    for (uint32_t blends = random_below(4); blends > 0; blends--) {
        vec other = farthest_point(solid, unit(plus(direction, random_vec(1e-9))));
        point = plus(point, times(minus(other, point), one_in(2) ? 0.5 : random_between(0, 1)));
    }
    return point;
}

void stand_off(specimen *b, vec point, vec normal, real gap)
{
    b->model.at = V(0, 0, 0);
    vec nearest = random_farthest_point(&b->model, times(normal, -1));
    b->model.at = vec_of(vec3_of(minus(plus(point, times(normal, gap)), nearest)));
}

tac_pose pose_of(const specimen *b)
{
    tac_pose pose = {.position = vec3_of(b->model.at)};
    for (int k = 0; k < 3; k++)
        pose.axes.axis[k] = vec3_of(b->model.frame.axis[k]);
    return pose;
}
