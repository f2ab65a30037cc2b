#include "deformables/skin.h"

#include "base/sort.h"
#include "deformables/bins.h"
#include "media/load.h"

/* This bounds the work when tetrahedra of very different sizes crowd a cell. */
enum { MOST_LOOKS_IN_A_RUN = 1024 };

/* ---- Outer faces ---- */

typedef struct face {
    uint32_t sorted[3], corners[3];
} face;

static bool face_before(const void *a, const void *b)
{
    const uint32_t *first = ((const face *)a)->sorted, *second = ((const face *)b)->sorted;
    int i = first[0] != second[0] ? 0 : first[1] != second[1] ? 1 : 2;
    return first[i] < second[i];
}

static face face_of(const uint32_t *element, uint32_t index)
{
    static const int outwards[4][3] = {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {0, 3, 2}};
    uint32_t a = element[outwards[index][0]], b = element[outwards[index][1]],
             c = element[outwards[index][2]];
    uint32_t low = (uint32_t)least(a, least(b, c)), high = (uint32_t)most(a, most(b, c));
    return (face){{low, a + b + c - low - high, high}, {a, b, c}};
}

tac_status tac_find_outer_faces(tac_world *world, tac_medium *medium, tac_error *error)
{
    size_t count = 4 * (size_t)element_count_of(medium), outer = 0;
    if (!tac_scratch_reserve(&world->scratch, &world->host, 2 * (uint64_t)count * sizeof(face)))
        return tac_out_of_memory(error);
    face *faces = (face *)carver_of(&world->scratch).memory, *kept = faces + count;
    for (uint32_t i = 0; i < count; i++)
        faces[i] = face_of(element_at(medium, i / 4), i % 4);
    sort_items(faces, count, sizeof *faces, kept, face_before);
    for (size_t i = 0; i < count; i++)
        if ((i == 0 || face_before(&faces[i - 1], &faces[i])) &&
            (i + 1 == count || face_before(&faces[i], &faces[i + 1])))
            kept[outer++] = faces[i];

    if (!tac_size_array(world, medium, TAC_DEFORMABLE_SURFACE, 3 * (uint64_t)outer, 0))
        return tac_out_of_memory(error);
    for (size_t i = 0; i < outer; i++)
        memcpy(medium->arrays[TAC_DEFORMABLE_SURFACE].items + 3 * i, kept[i].corners, sizeof kept[i].corners);
    return TAC_OK;
}

/* ---- A skin ---- */

/* Each row, times an offset from a tetrahedron's first corner, is the weight of one of its other corners. */
static tac_axes weighing_of(const tac_medium *medium, const uint32_t *element)
{
    tac_vec3 edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = subtract(rest_point(medium, element[i + 1]), rest_point(medium, element[0]));
    tac_axes rows;
    for (int i = 0; i < 3; i++) {
        tac_vec3 normal = normalise(cross(normalise(edges[(i + 1) % 3]), normalise(edges[(i + 2) % 3])));
        rows.axis[i] = divide_each(normal, all_axes(dot(normal, edges[i])));
    }
    return rows;
}

typedef struct binder {
    const tac_medium *medium;
    tac_bins bins; /* of the tetrahedra's middles */
    int32_t *middles;
    tac_axes *weighings;
} binder;

static binder carve_binder(const tac_medium *medium, tac_carver *carver)
{
    binder made = {.medium = medium, .bins = tac_carve_bins(element_count_of(medium), carver)};
    made.middles = carve(carver, element_count_of(medium), 4 * sizeof(int32_t));
    made.weighings = carve(carver, element_count_of(medium), sizeof(tac_axes));
    return made;
}

static void sort_tetrahedra(binder *tool)
{
    tac_fixed longest = 0;
    for (uint32_t i = 0; i < element_count_of(tool->medium); i++) {
        const uint32_t *element = element_at(tool->medium, i);
        tac_vec3 total = TAC_ZERO;
        for (int corner = 0; corner < 4; corner++) {
            tac_vec3 point = rest_point(tool->medium, element[corner]);
            total = add(total, point);
            longest = most(longest, rough_length(subtract(point, rest_point(tool->medium, element[0]))));
        }
        put_point(tool->middles + 4 * (size_t)i, scale(total, TAC_ONE / 4));
        tool->weighings[i] = weighing_of(tool->medium, element);
    }
    tac_fill_bins(&tool->bins, tool->middles, element_count_of(tool->medium),
                  (int32_t)(2 * longest >> (32 - TAC_LENGTH_BITS)));
}

/* To the tetrahedron in which its least weight is highest. False if that is far below 0 in them all. */
static bool bind_vertex(const binder *tool, tac_vec3 vertex, int32_t *bound)
{
    const tac_fixed hopeless = -TAC_WHOLE(16);
    tac_fixed best = hopeless;
    int32_t place[3];
    put_point(place, vertex);
    for (int axis = 0; axis < 3; axis++)
        place[axis] = in_cells(&tool->bins, place[axis]);
    for (int run = 0; run < 18; run++) {
        const tac_bin_runs runs =
            runs_about(&tool->bins, bin_near(&tool->bins, place, run / 6 - 1, run / 2 % 3 - 1));
        uint32_t begin = runs.begin[run % 2];
        for (size_t i = begin; i < (size_t)least(runs.end[run % 2], (int64_t)begin + MOST_LOOKS_IN_A_RUN);
             i++) {
            uint32_t index = tool->bins.order[i];
            tac_vec3 offset = subtract(vertex, rest_point(tool->medium, element_at(tool->medium, index)[0]));
            tac_vec3 weights = into_frame(&tool->weighings[index], offset);
            tac_fixed lowest = least(least(weights.x, weights.y),
                                     least(weights.z, TAC_ONE - weights.x - weights.y - weights.z));
            if (lowest <= best)
                continue;
            best = lowest;
            bound[0] = (int32_t)index;
            put_point(bound + 1, weights);
        }
    }
    return best > hopeless;
}

static tac_status take_skin_triangles(tac_medium *medium, const tac_spawn_deformable *spawn, tac_error *error)
{
    for (size_t i = 0; i < 3 * (size_t)spawn->skin_triangle_count; i++) {
        if (spawn->skin_triangles[i] >= spawn->skin_count) {
            tac_fail(error, TAC_ERROR_INVALID, "", "names vertex %u, but the skin has %u",
                     spawn->skin_triangles[i], spawn->skin_count);
            tac_error_within_item(error, "skin_triangles", i / 3);
            return TAC_ERROR_INVALID;
        }
        medium->arrays[TAC_DEFORMABLE_SKIN_TRIANGLES].items[i] = (int32_t)spawn->skin_triangles[i];
    }
    return TAC_OK;
}

tac_status tac_bind_skin(tac_world *world, tac_medium *medium, const tac_spawn_deformable *spawn,
                         tac_error *error)
{
    tac_carver carver = {0};
    carve_binder(medium, &carver);
    if (!tac_scratch_reserve(&world->scratch, &world->host, carver.used) ||
        !tac_size_array(world, medium, TAC_DEFORMABLE_SKIN, (uint64_t)spawn->skin_count * TAC_SKIN_NUMBERS,
                        0) ||
        !tac_size_array(world, medium, TAC_DEFORMABLE_SKIN_TRIANGLES,
                        3 * (uint64_t)spawn->skin_triangle_count, 0))
        return tac_out_of_memory(error);
    carver = carver_of(&world->scratch);
    binder tool = carve_binder(medium, &carver);
    sort_tetrahedra(&tool);
    for (size_t i = 0; i < spawn->skin_count; i++)
        if (!bind_vertex(&tool, spawn->skin[i],
                         medium->arrays[TAC_DEFORMABLE_SKIN].items + i * TAC_SKIN_NUMBERS)) {
            tac_fail(error, TAC_ERROR_INVALID, "", "is too far from every tetrahedron to follow one");
            tac_error_within_item(error, "skin", i);
            return TAC_ERROR_INVALID;
        }
    return take_skin_triangles(medium, spawn, error);
}

static bool are_triangles(const tac_buffer *indices, uint32_t point_count)
{
    bool fits = indices->count % 3 == 0;
    for (uint32_t i = 0; fits && i < indices->count; i++)
        fits = (uint32_t)indices->items[i] < point_count;
    return fits;
}

tac_status tac_check_loaded_skin(const tac_deformable_state *own, const tac_medium *medium, tac_error *error)
{
    const tac_buffer *skin = &medium->arrays[TAC_DEFORMABLE_SKIN],
                     *triangles = &medium->arrays[TAC_DEFORMABLE_SKIN_TRIANGLES];
    bool fits = skin->count % TAC_SKIN_NUMBERS == 0 && (skin->count > 0) == own->has_skin &&
                (triangles->count > 0) == own->has_skin;
    for (uint32_t i = 0; fits && i < skin->count; i += TAC_SKIN_NUMBERS)
        fits = (uint32_t)skin->items[i] < element_count_of(medium);
    if (!fits || !are_triangles(triangles, skin->count / TAC_SKIN_NUMBERS))
        return tac_refuse_medium("skin", error);
    return are_triangles(&medium->arrays[TAC_DEFORMABLE_SURFACE], point_count_of(medium))
               ? TAC_OK
               : tac_refuse_medium("surface", error);
}

tac_vec3 tac_skin_point(const tac_medium *medium, uint32_t index)
{
    const int32_t *bound = medium->arrays[TAC_DEFORMABLE_SKIN].items + (size_t)index * TAC_SKIN_NUMBERS;
    const uint32_t *element = element_at(medium, (uint32_t)bound[0]);
    tac_vec3 first = present_point(medium, element[0]), point = first;
    for (int i = 1; i < 4; i++)
        point = add_scaled(point, subtract(present_point(medium, element[i]), first),
                           widened(bound[i], TAC_LENGTH_BITS));
    return point;
}
