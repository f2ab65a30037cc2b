/* Its place in the state table, and what the rest of the engine asks of a medium. */
#include "deformables/deformable.h"

#include "deformables/constraints.h"
#include "deformables/skin.h"
#include "deformables/step.h"
#include "deformables/tethers.h"
#include "media/limits.h"
#include "media/load.h"
#include "state/columns.h"

/* clang-format off */
#define DEFORMABLE(...) COLUMN(tac_deformable_state, __VA_ARGS__)
static const tac_state_field deformable[] = {
    DEFORMABLE(1, medium, UINT64, AN_ID),
    DEFORMABLE(2, mass, FIXED, TAC_LIGHTEST_POINT, TAC_MAX_DEFORMABLE_MASS),
    DEFORMABLE(3, area, FIXED, 0, TAC_WHOLE(1000000)),
    DEFORMABLE(4, volume, FIXED, 0, TAC_WHOLE(1000000)),
    DEFORMABLE(17, edge, FIXED, 0, TAC_LONGEST_EDGE),
    DEFORMABLE(5, radius, FIXED, TAC_MIN_DIMENSION, TAC_MAX_POINT_RADIUS),
    DEFORMABLE(6, friction, FIXED, 0, TAC_MAX_FRICTION),
    DEFORMABLE(7, damping, FIXED, 0, TAC_MAX_DAMPING),
    DEFORMABLE(8, compliance, FIXED, 0, TAC_MAX_COMPLIANCE),
    DEFORMABLE(9, bend_compliance, FIXED, 0, TAC_MAX_COMPLIANCE),
    DEFORMABLE(10, volume_compliance, FIXED, 0, TAC_MAX_COMPLIANCE),
    DEFORMABLE(11, tear, FIXED, 0, TAC_MAX_TEAR),
    DEFORMABLE(12, substeps, UINT32, 1, TAC_MAX_DEFORMABLE_SUBSTEPS),
    DEFORMABLE(13, tethers, UINT8, 0, 1),
    DEFORMABLE(14, self_collision, UINT8, 0, 1),
    DEFORMABLE(15, has_skin, UINT8, 0, 1),
    DEFORMABLE(16, corners, UINT8, 2, 4),
};

#define AN_INDEX 0, TAC_MAX_MEDIUM_POINTS - 1
static const tac_array_spec arrays[TAC_DEFORMABLE_ARRAYS] = {
    [TAC_DEFORMABLE_POINTS] = {"points", TAC_MOVING, EITHER_WAY(TAC_DEFORMABLE_RANGE)},
    [TAC_DEFORMABLE_VELOCITIES] = {"velocities", TAC_MOVING, EITHER_WAY(500 << TAC_SPEED_BITS)},
    [TAC_DEFORMABLE_REST] = {"rest", TAC_STILL, EITHER_WAY(TAC_DEFORMABLE_RANGE)},
    [TAC_DEFORMABLE_ELEMENTS] = {"elements", TAC_STILL, AN_INDEX},
    [TAC_DEFORMABLE_SURFACE] = {"surface", TAC_STILL, AN_INDEX},
    [TAC_DEFORMABLE_SKIN] = {"skin", TAC_STILL, TAC_ANY_NUMBER},
    [TAC_DEFORMABLE_SKIN_TRIANGLES] = {"skin_triangles", TAC_STILL, AN_INDEX},
    [TAC_DEFORMABLE_EDGES] = {"edges", TAC_DERIVED, TAC_ANY_NUMBER},
    [TAC_DEFORMABLE_BENDS] = {"bends", TAC_DERIVED, TAC_ANY_NUMBER},
    [TAC_DEFORMABLE_VOLUMES] = {"volumes", TAC_DERIVED, TAC_ANY_NUMBER},
    [TAC_DEFORMABLE_TETHERS] = {"tethers", TAC_DERIVED, TAC_ANY_NUMBER},
};
/* clang-format on */

static const char *fault_of_deformable(const tac_world *world, const void *row)
{
    const tac_deformable_state *own = row;
    uint32_t type = tac_living_medium(world, own->medium).state.type;
    if (!(TAC_DEFORMABLE_TYPES >> type & 1) || own->corners != corners_of(type))
        return "medium";
    if (type == TAC_MEDIUM_SOFT_BODY ? own->tear != 0 : own->has_skin)
        return "tear";
    return own->substeps * world->state.tick_rate < TAC_MIN_SUBSTEP_RATE ? "substeps" : NULL;
}

const tac_kind tac_deformable_kind = {KIND(deformable, true, 0, 1), .of_medium = true,
                                      .fault_of = fault_of_deformable};

tac_status tac_derive_deformable(tac_world *world, tac_medium *medium, tac_error *error)
{
    TRY(tac_check_elements(medium, error));
    tac_carver needs[2] = {{0}, {0}};
    tac_measure_constraints(medium, &needs[0]);
    tac_measure_tethers(medium, &needs[1]);
    if (!tac_scratch_reserve(&world->scratch, &world->host, needs[0].used) ||
        !tac_scratch_reserve(&world->scratch, &world->host, needs[1].used) ||
        !tac_reserve_constraints(world, medium) || !tac_reserve_tethers(world, medium))
        return tac_out_of_memory(error);
    uint32_t crowded = tac_lay_out_constraints(world, medium, carver_of(&world->scratch));
    tac_find_tethers(world, medium, carver_of(&world->scratch));
    if (crowded == TAC_NONE)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_LIMIT, "points", "point %u has too many neighbours; 60 always fit",
                    crowded);
}

void tac_bound_deformable(const tac_deformable_state *own, tac_medium *medium)
{
    const tac_buffer *points = &medium->arrays[TAC_DEFORMABLE_POINTS];
    int32_t low[3] = {INT32_MAX, INT32_MAX, INT32_MAX}, high[3] = {INT32_MIN, INT32_MIN, INT32_MIN};
    for (const int32_t *point = points->items; point < points->items + points->count; point += 3)
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = point[axis] < low[axis] ? point[axis] : low[axis];
            high[axis] = point[axis] > high[axis] ? point[axis] : high[axis];
        }
    medium->state.low =
        add(widened_vector(low, TAC_LENGTH_BITS), subtract(medium->state.origin, all_axes(own->radius)));
    medium->state.high =
        add(widened_vector(high, TAC_LENGTH_BITS), add(medium->state.origin, all_axes(own->radius)));
}

static tac_status complete(tac_world *world, tac_medium *medium, tac_error *error)
{
    const tac_deformable_state *own = deformable_of(world, medium);
    uint64_t points = point_count_of(medium);
    uint32_t skin = medium->arrays[TAC_DEFORMABLE_SKIN].count / TAC_SKIN_NUMBERS;
    if (points == 0 || medium->state.points != points + skin || medium->state.cells != 0 ||
        element_count_of(medium) > TAC_MOST_ELEMENTS_A_POINT * points || point_mass_of(own, medium) == 0)
        return tac_refuse_medium("points", error);
    for (uint32_t number = TAC_DEFORMABLE_POINTS; number <= TAC_DEFORMABLE_REST; number++)
        TRY(tac_require_length(medium, number, 3 * points, error));
    TRY(tac_require_length(medium, TAC_DEFORMABLE_ELEMENTS, (uint64_t)element_count_of(medium) * own->corners,
                           error));
    TRY(tac_check_loaded_skin(own, medium, error));
    tac_status status = tac_derive_deformable(world, medium, error);
    return status == TAC_OK || status == TAC_ERROR_MEMORY ? status : tac_refuse_medium("elements", error);
}

static void push(tac_world *world, tac_medium *medium, const tac_push_medium *given)
{
    (void)world;
    for (uint32_t i = 0; i < point_count_of(medium); i++) {
        int32_t *velocity = medium->arrays[TAC_DEFORMABLE_VELOCITIES].items + 3 * (size_t)i;
        put_velocity(velocity,
                     add(widened_vector(velocity, TAC_SPEED_BITS),
                         tac_push_felt_at(given, add(medium->state.origin, present_point(medium, i)))));
    }
}

static const tac_buffer *faces_of(const tac_medium *medium)
{
    const tac_buffer *of_skin = &medium->arrays[TAC_DEFORMABLE_SKIN_TRIANGLES];
    return of_skin->count > 0 ? of_skin : outside_of(medium);
}

static void describe(const tac_world *world, const tac_medium *medium, tac_medium_info *info)
{
    const tac_deformable_state *own = deformable_of(world, medium);
    info->point_count =
        own->has_skin ? medium->arrays[TAC_DEFORMABLE_SKIN].count / TAC_SKIN_NUMBERS : point_count_of(medium);
    info->radius = own->radius;
    info->corners = corners_of_face(medium);
    info->face_count = faces_of(medium)->count / info->corners;
}

static void read_points(const tac_world *world, const tac_medium *medium, tac_run run, tac_vec3 *points)
{
    bool has_skin = deformable_of(world, medium)->has_skin;
    for (uint32_t i = 0; i < run.count; i++)
        points[i] = add(medium->state.origin, has_skin ? tac_skin_point(medium, run.first + i)
                                                       : present_point(medium, run.first + i));
}

static void read_faces(const tac_world *world, const tac_medium *medium, tac_run run, uint32_t *indices)
{
    (void)world;
    size_t corners = corners_of_face(medium);
    memcpy(indices, faces_of(medium)->items + run.first * corners, run.count * corners * sizeof *indices);
}

const tac_medium_rules tac_deformable_rules = {.kind = TAC_KIND_DEFORMABLE,
                                               .arrays = arrays,
                                               .array_count = TAC_DEFORMABLE_ARRAYS,
                                               .complete = complete,
                                               .measure = tac_measure_deformable_step,
                                               .step = tac_step_deformable,
                                               .push = push,
                                               .describe = describe,
                                               .read_points = read_points,
                                               .read_faces = read_faces};
