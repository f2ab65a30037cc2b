/* Each point is a small ball to the rigid shapes. */
#include "deformables/motion.h"
#include "media/touch.h"

/* Points are ruled out in runs of this many. */
enum { RUN = 32, GRAIN = 16 };

/* An overlap that was there before the substep parts no faster. */
#define PARTING_SPEED TAC_WHOLE(3)

/* About the points' ways through the substep, in the world. */
static void bound_points(const tac_deformation *run, uint32_t begin, uint32_t end, tac_vec3 *low,
                         tac_vec3 *high)
{
    int32_t lowest[4] = {INT32_MAX, INT32_MAX, INT32_MAX, 0},
            highest[4] = {INT32_MIN, INT32_MIN, INT32_MIN, 0};
    for (uint32_t i = begin; i < end; i++)
        for (int axis = 0; axis < 4; axis++) {
            int32_t now = slot_of(run->points, i)[axis], was = slot_of(run->before, i)[axis];
            int32_t under = now < was ? now : was, over = now < was ? was : now;
            lowest[axis] = under < lowest[axis] ? under : lowest[axis];
            highest[axis] = over > highest[axis] ? over : highest[axis];
        }
    *low = subtract(in_world(run, lowest), all_axes(run->own.radius));
    *high = add(in_world(run, highest), all_axes(run->own.radius));
}

tac_vec3 tac_shift_out_of(const tac_deformation *run, const tac_obstacle *obstacle, tac_fixed friction,
                          const tac_flier *flier)
{
    tac_depth met;
    if (!tac_meet_obstacle(obstacle, flier->from, flier->to, run->own.radius, &met))
        return TAC_ZERO;

    tac_stand_in *body = obstacle->body;
    tac_vec3 place = add_scaled(flier->to, met.normal, met.depth - run->own.radius);
    if (body->yields)
        met.depth += mul(dot(tac_stand_in_late_velocity(body, place), met.normal), run->substep);
    tac_vec3 slip =
        add_scaled(subtract(flier->to, flier->from), tac_obstacle_velocity(obstacle, place), -run->substep);
    tac_fixed closing = -dot(slip, met.normal);
    tac_fixed depth = least(met.depth, closing + mul(PARTING_SPEED, run->substep));
    if (depth <= 0)
        return TAC_ZERO;
    depth = share_move(run, body, place, met.normal, depth, flier->mass);
    tac_vec3 shift = scale(met.normal, depth);

    slip = add_scaled(slip, met.normal, closing);
    tac_fixed grip = mul(friction, depth);
    if (!body->yields || is_zero(slip))
        return subtract(shift, limit_length(slip, grip));
    tac_vec3 back = normalise(negate(slip));
    return add_scaled(shift, back,
                      share_move(run, body, place, back, least(-dot(slip, back), grip), flier->mass));
}

static void collide_point(const tac_deformation *run, const tac_obstacle *obstacle, tac_fixed friction,
                          uint32_t index)
{
    const tac_flier point = {in_world(run, slot_of(run->before, index)),
                             in_world(run, slot_of(run->points, index)), run->point_mass};
    tac_vec3 padding = all_axes(run->own.radius);
    if (may_meet(obstacle, subtract(least_each(point.from, point.to), padding),
                 add(most_each(point.from, point.to), padding)))
        put_in_medium(run, slot_of(run->points, index),
                      add(point.to, tac_shift_out_of(run, obstacle, friction, &point)));
}

/* They are bounded afresh, since an earlier obstacle may have pushed them. */
static bool are_clear_of_level(const tac_deformation *run, const tac_obstacle *obstacle, uint32_t begin,
                               uint32_t end)
{
    if (!is_triangulated(&obstacle->shape->solid) || obstacle->body->moves)
        return false;
    tac_vec3 low, high;
    bound_points(run, begin, end, &low, &high);
    return !tac_has_triangles_near(obstacle, low, high);
}

static void collide_runs(const tac_deformation *run, uint32_t begin, uint32_t end, bool yielding)
{
    const tac_obstacle *last = run->obstacles.items + run->obstacles.count;
    for (uint32_t first = begin * RUN; first < end * RUN; first += RUN) {
        uint32_t past = (uint32_t)least(first + RUN, run->count);
        tac_vec3 low, high;
        bound_points(run, first, past, &low, &high);
        for (const tac_obstacle *obstacle = run->obstacles.items; obstacle < last; obstacle++) {
            if (obstacle->body->yields != yielding || !may_meet(obstacle, low, high) ||
                are_clear_of_level(run, obstacle, first, past))
                continue;
            tac_fixed friction = friction_with(run, obstacle);
            for (uint32_t i = first; i < past; i++)
                collide_point(run, obstacle, friction, i);
        }
    }
}

static void collide_with_firm(void *context, uint32_t begin, uint32_t end)
{
    collide_runs(context, begin, end, false);
}

/* Points that push one body do so in turn. What does not yield comes last, so that nothing is pressed into
 * it. */
void tac_collide_with_obstacles(const tac_deformation *run)
{
    uint32_t runs = (run->count + RUN - 1) / RUN, yielding = 0;
    for (uint32_t i = 0; i < run->obstacles.count; i++)
        yielding += run->obstacles.items[i].body->yields;
    if (yielding > 0)
        collide_runs(run, 0, runs, true);
    tac_close_gaps(run);
    if (yielding < run->obstacles.count)
        run_parallel(run->world, collide_with_firm, (void *)run, runs, GRAIN);
}
