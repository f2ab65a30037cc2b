#include "joints/path.h"

#include "joints/limits.h"

/* A bead moves little between two calls, and each step squares its error. */
enum { FOLLOWING_STEPS = 3 };

static tac_vec3 chord_after(const tac_add_joint *join, uint32_t index)
{
    return subtract(join->path[(index + 1) % join->path_count], join->path[index]);
}

static uint32_t chord_count(const tac_add_joint *join)
{
    return join->path_count - !join->closed;
}

static tac_status refuse_point(uint32_t index, const char *cause, tac_error *error)
{
    tac_fail(error, TAC_ERROR_INVALID, NULL, "%s", cause);
    tac_error_within_item(error, "path", index);
    return TAC_ERROR_INVALID;
}

tac_status tac_check_path(const tac_add_joint *join, tac_error *error)
{
    uint32_t fewest = join->closed ? 3 : 2;
    if (join->path_count < fewest || join->path_count > TAC_MAX_PATH_POINTS)
        return tac_fail(error, TAC_ERROR_INVALID, "path", "has %u points; it must have from %u to %u",
                        join->path_count, fewest, (uint32_t)TAC_MAX_PATH_POINTS);
    for (uint32_t i = 0; i < join->path_count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (part(join->path[i], axis) != within(part(join->path[i], axis), TAC_MAX_POSITION))
                return refuse_point(i, "is out of range: each part must be within ±1000000 m", error);
    tac_fixed total = 0;
    for (uint32_t i = 0; i < chord_count(join); i++) {
        tac_fixed chord = length(chord_after(join, i));
        total += chord;
        if (chord < TAC_SHORTEST_CHORD)
            return refuse_point(
                i, "is within 1 mm of the next point; a closed path does not repeat its first", error);
        if (total > TAC_LONGEST_PATH)
            return refuse_point(i, "takes the path past 10000 km", error);
    }
    return TAC_OK;
}

static tac_vec3 tangent_at(const tac_add_joint *join, uint32_t index)
{
    bool first = index == 0 && !join->closed;
    tac_vec3 before =
        first ? TAC_ZERO : normalise(chord_after(join, (index + join->path_count - 1) % join->path_count));
    tac_vec3 after = index == chord_count(join) ? TAC_ZERO : normalise(chord_after(join, index));
    return is_zero(add(before, after)) ? after : normalise(add(before, after));
}

void tac_store_path(tac_world *world, tac_id joint, const tac_add_joint *join, tac_vec3 origin,
                    tac_quat rotation)
{
    tac_path_point_state point = {.joint = joint};
    for (; point.index <= chord_count(join); point.index++) {
        uint32_t index = (uint32_t)point.index % join->path_count;
        point.position = rotate(inverse(rotation), subtract(join->path[index], origin));
        point.tangent = rotate(inverse(rotation), tangent_at(join, index));
        tac_put_row(world, TAC_KIND_PATH_POINT, &point);
        point.distance += length(chord_after(join, index));
    }
}

typedef struct wire {
    const tac_path_point_state *points;
    uint32_t last;
    bool closed;
} wire;

static wire wire_of(const tac_world *world, tac_id joint, bool closed)
{
    tac_run run = tac_rows_of(world, TAC_KIND_PATH_POINT, joint);
    return (wire){tac_row_at(world, TAC_KIND_PATH_POINT, run.first), run.count - 1, closed};
}

tac_fixed tac_path_length(const tac_world *world, tac_id joint)
{
    wire path = wire_of(world, joint, false);
    return path.points[path.last].distance;
}

/* Its tangent is the rate of change with distance, whose length is only near 1. */
static tac_path_place place_at(const wire *path, tac_fixed distance)
{
    tac_fixed total = path->points[path->last].distance;
    if (!path->closed)
        distance = most(0, least(distance, total));
    else if (magnitude(distance) > TAC_LONGEST_TRAVEL)
        distance %= total;
    tac_fixed on_lap = path->closed ? (distance % total + total) % total : distance;
    uint32_t index = 0;
    TAC_LOWER_BOUND(index, path->last - 1, path->points[middle + 1].distance <= on_lap);
    const tac_path_point_state *from = &path->points[index];
    const tac_path_point_state *to = from + 1;
    tac_fixed chord = to->distance - from->distance;
    tac_fixed t = divide(on_lap - from->distance, chord);
    /* The curve is from + chord (T t + square t² + cube t³). */
    tac_vec3 heading = divide_each(subtract(to->position, from->position), all_axes(chord));
    tac_vec3 cube = subtract(add(from->tangent, to->tangent), add(heading, heading));
    tac_vec3 square = subtract(subtract(heading, from->tangent), cube);
    tac_vec3 mean = add_scaled(from->tangent, add_scaled(square, cube, t), t);
    return (tac_path_place){add_scaled(from->position, mean, on_lap - from->distance),
                            add_scaled(from->tangent, add_scaled(add(square, square), cube, 3 * t), t),
                            distance};
}

tac_path_place tac_follow_path(const tac_world *world, const tac_joint_state *joint, tac_vec3 point,
                               tac_fixed distance)
{
    wire path = wire_of(world, joint->id, joint->closed);
    tac_path_place place = place_at(&path, distance);
    for (int step = 0; step < FOLLOWING_STEPS; step++) {
        tac_fixed stride = divide_wide(wide_dot(subtract(point, place.position), place.tangent),
                                       most(dot(place.tangent, place.tangent), TAC_ONE / 4));
        place = place_at(&path, place.distance + within(stride, TAC_MAX_POSITION));
    }
    place.tangent = is_zero(place.tangent) ? along_axis(0, TAC_ONE) : normalise(place.tangent);
    return place;
}

tac_fixed tac_search_path(const tac_world *world, const tac_joint_state *joint, tac_vec3 point)
{
    wire path = wire_of(world, joint->id, joint->closed);
    tac_fixed distance = 0;
    tac_fixed nearest = TAC_HUGE;
    for (const tac_path_point_state *from = path.points; from < path.points + path.last; from++) {
        tac_fixed chord = from[1].distance - from->distance;
        tac_vec3 heading = divide_each(subtract(from[1].position, from->position), all_axes(chord));
        tac_vec3 offset = subtract(point, from->position);
        tac_fixed along = most(0, least(dot(offset, heading), chord));
        tac_fixed away = length(add_scaled(offset, heading, -along));
        if (away < nearest) {
            nearest = away;
            distance = from->distance + along;
        }
    }
    return tac_follow_path(world, joint, point, distance).distance;
}
