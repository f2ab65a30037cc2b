/* Builds a hull: puts its points on a grid, has them wrapped, merged and weighed, and writes the result. */
#include <tactus/internal/errors.h>

#include "geometry/hull_draft.h"

enum { GRID_BITS = 29 };

/* The finished hull's lists, while they can still be written. */
typedef struct hull_lists {
    tac_hull_vertex *vertices;
    tac_hull_face *faces;
    tac_hull_point *points;
    uint16_t *face_vertices, *neighbours, *vertex_faces, *first_link, *links;
} hull_lists;

/* Hands out the parts of one block, the most aligned first. With no block, it only adds up their sizes. */
typedef struct carver {
    char *block;
    size_t size;
} carver;

static void *carve(carver *from, size_t count, size_t item_size)
{
    void *items = from->block ? from->block + from->size : NULL;
    from->size += count * item_size;
    return items;
}

/* A closed surface over n points has 2n - 4 triangles. */
static size_t carve_draft(tac_hull_draft *draft, carver from)
{
    size_t triangles = 2 * (size_t)draft->point_count;
    draft->points = carve(&from, draft->point_count, sizeof *draft->points);
    draft->triangles = carve(&from, triangles, sizeof *draft->triangles);
    draft->edges = carve(&from, 3 * triangles, sizeof *draft->edges);
    draft->vacant = carve(&from, triangles, sizeof *draft->vacant);
    draft->queue = carve(&from, triangles, sizeof *draft->queue);
    draft->edge_list = carve(&from, 3 * triangles, sizeof *draft->edge_list);
    return from.size;
}

/* What a search needs most often comes first, so that one run of memory holds it. */
static size_t carve_lists(hull_lists *lists, const tac_hull *hull, carver from)
{
    size_t edge_ends = 2 * ((size_t)hull->vertex_count + hull->face_count - 2);
    lists->vertices = carve(&from, hull->vertex_count, sizeof *lists->vertices);
    lists->points = carve(&from, hull->vertex_count + hull->vertex_count % 2,
                          sizeof *lists->points); /* to align the faces */
    lists->faces = carve(&from, hull->face_count, sizeof *lists->faces);
    lists->face_vertices = carve(&from, edge_ends, sizeof(uint16_t));
    lists->neighbours = carve(&from, edge_ends, sizeof(uint16_t));
    lists->vertex_faces = carve(&from, edge_ends, sizeof(uint16_t));
    lists->first_link = carve(&from, hull->vertex_count + 1, sizeof(uint16_t));
    lists->links = carve(&from, 6 * (size_t)hull->vertex_count - 12, sizeof(uint16_t));
    return from.size;
}

static void place_on_grid(tac_hull_draft *draft, const tac_vec3 *points)
{
    tac_vec3 low = points[0], high = points[0];
    for (uint32_t i = 1; i < draft->point_count; i++) {
        low = least_each(low, points[i]);
        high = most_each(high, points[i]);
    }
    draft->origin = midway(low, high);
    draft->shift = (int)most(bit_length((uint64_t)largest_part(subtract(high, low))) - 1 - GRID_BITS, 0);

    /* Rounds alike for either sign, so that a symmetric cloud stays so. */
    int64_t half_step = (INT64_C(1) << draft->shift) / 2;
    for (uint32_t i = 0; i < draft->point_count; i++) {
        draft->points[i] = (tac_draft_point){.edge = TAC_NONE};
        for (int axis = 0; axis < 3; axis++) {
            tac_fixed offset = part(points[i], axis) - part(draft->origin, axis);
            *part_of(&draft->points[i].position, axis) =
                with_sign_of((magnitude(offset) + half_step) >> draft->shift, offset);
        }
    }
}

static uint32_t number_vertices(tac_hull_draft *draft)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->point_count; i++)
        if (draft->points[i].edge != TAC_NONE)
            draft->points[i].vertex = count++;
    return count;
}

static uint16_t vertex_at(const tac_hull_draft *draft, uint32_t edge)
{
    return (uint16_t)draft->points[draft->edges[edge].start].vertex;
}

static void write_vertices(const tac_hull_draft *draft, tac_vec3 centroid, const hull_lists *lists)
{
    uint32_t ends = 0;
    uint16_t links = 0;
    lists->first_link[0] = 0;
    for (const tac_draft_point *point = draft->points; point < draft->points + draft->point_count; point++) {
        if (point->edge == TAC_NONE)
            continue;
        tac_vec3 at = point->position;
        lists->points[point->vertex] = (tac_hull_point){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z};
        lists->vertices[point->vertex] =
            (tac_hull_vertex){off_grid(draft, subtract(at, centroid)), ends, point->degree};
        uint32_t edge = point->edge;
        do {
            lists->links[links++] = vertex_at(draft, next_edge(edge));
            if (!is_inner(draft, edge)) {
                lists->neighbours[ends] = vertex_at(draft, next_edge(edge));
                lists->vertex_faces[ends++] = (uint16_t)draft->triangles[edge / 3].face;
            }
            edge = turn_left(draft, edge);
        } while (edge != point->edge);
        lists->first_link[point->vertex + 1] = links;
    }
}

/* The normal is the mean of the face's triangles', by area. */
static tac_hull_face write_face(const tac_hull_draft *draft, uint32_t first_edge, uint32_t first,
                                uint16_t *face_vertices)
{
    tac_hull_face face = {.first = first};
    tac_vec3 area = TAC_ZERO;
    uint32_t edge = first_edge;
    do {
        face_vertices[first + face.count++] = vertex_at(draft, edge);
        area = add(area, area_between(start_of(draft, first_edge), start_of(draft, edge),
                                      start_of(draft, next_edge(edge))));
        edge = next_on_border(draft, edge);
    } while (edge != first_edge);
    face.normal = normalise(area);
    return face;
}

static void write_faces(const tac_hull_draft *draft, const hull_lists *lists)
{
    memset(lists->faces, 0, draft->face_count * sizeof *lists->faces);
    uint32_t written = 0;
    for (uint32_t edge = 0; edge < 3 * draft->triangle_count; edge++) {
        if (is_vacant(draft, edge / 3) || is_inner(draft, edge))
            continue;
        tac_hull_face *face = &lists->faces[draft->triangles[edge / 3].face];
        if (face->count == 0) {
            *face = write_face(draft, edge, written, lists->face_vertices);
            written += face->count;
        }
    }
}

/* Each plane rests on the vertex that is farthest along its normal. */
static void set_extents(tac_geometry *geometry, tac_hull_face *faces)
{
    tac_hull *hull = &geometry->hull;
    hull->inner_radius = hull->outer_radius;
    for (tac_hull_face *face = faces; face < faces + hull->face_count; face++) {
        uint32_t top = tac_hull_support(hull, face->normal, hull->face_vertices[face->first]);
        face->offset = dot(face->normal, hull->vertices[top].position);
        hull->inner_radius = least(hull->inner_radius, face->offset);
    }
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        geometry->half_extents = most_each(geometry->half_extents, absolute(hull->vertices[i].position));
}

static tac_status finish(tac_built *built, tac_hull_draft *draft, tac_error *error)
{
    tac_hull *hull = &built->geometry.hull;
    hull->vertex_count = number_vertices(draft);
    hull->face_count = draft->face_count;
    hull_lists lists;
    char *block = tac_allocate_derived(built, carve_lists(&lists, hull, (carver){0}));
    if (!block)
        return tac_out_of_memory(error);
    carve_lists(&lists, hull, (carver){block, 0});

    tac_vec3 centroid = tac_weigh_hull(draft, hull);
    built->geometry.centre = add(draft->origin, off_grid(draft, centroid));
    write_vertices(draft, centroid, &lists);
    write_faces(draft, &lists);
    hull->vertices = lists.vertices;
    hull->faces = lists.faces;
    hull->face_vertices = lists.face_vertices;
    hull->neighbours = lists.neighbours;
    hull->vertex_faces = lists.vertex_faces;
    hull->points = lists.points;
    hull->first_link = lists.first_link;
    hull->links = lists.links;
    begin_sketch(&hull->sketch, hull->outer_radius);
    for (uint32_t i = 0; i < hull->vertex_count && hull->vertex_count <= TAC_SKETCH_POINTS; i++)
        add_to_sketch(&hull->sketch, lists.vertices[i].position);
    set_extents(&built->geometry, lists.faces);
    return TAC_OK;
}

tac_status tac_build_hull(tac_built *built, tac_error *error)
{
    tac_hull_draft draft = {.point_count = built->geometry.source.point_count};
    char *block = tac_reallocate(&built->host, NULL, carve_draft(&draft, (carver){0}));
    if (!block)
        return tac_out_of_memory(error);
    carve_draft(&draft, (carver){block, 0});

    place_on_grid(&draft, built->geometry.source.points);
    tac_status status = tac_wrap_points(&draft, error);
    if (status == TAC_OK) {
        tac_merge_faces(&draft);
        status = finish(built, &draft, error);
    }
    tac_reallocate(&built->host, block, 0);
    return status;
}
