#include "deformables/step.h"

#include "base/invariant.h"
#include "collision/broad/colliders.h"
#include "deformables/constraints.h"
#include "deformables/holding.h"
#include "deformables/self_collision.h"
#include "deformables/tethers.h"
#include "media/kernel.h"

enum { GRAIN = 512 };

/* The origin follows once it is this far off. */
#define STRAY TAC_WHOLE(2)

typedef struct workspace {
    tac_deformation run;
    tac_holding holding;
    tac_near_pairs near;
} workspace;

static workspace carve_workspace(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    const tac_deformable_state *own = deformable_of(world, medium);
    uint32_t rate = own->substeps * world->state.tick_rate;
    workspace space = {.run = {.world = world,
                               .medium = medium,
                               .kernel = tac_media_kernel_of(world)->deformables,
                               .own = *own,
                               .count = point_count_of(medium),
                               .blocks = point_blocks_of(medium),
                               .rate = rate,
                               .substep = TAC_FRACTION(1, rate),
                               .point_mass = point_mass_of(own, medium)}};
    space.run.points = carve(carver, space.run.blocks, 4 * sizeof(tac_block_row));
    space.run.before = carve(carver, space.run.blocks, 4 * sizeof(tac_block_row));
    space.run.kicks = carve(carver, space.run.blocks, 4 * sizeof(tac_block_row));
    space.run.sides = carve(carver, space.run.count, 1);
    space.run.obstacles = tac_carve_obstacles(world, carver);
    space.holding = tac_carve_holding(world, medium, carver);
    space.near = tac_carve_near_pairs(own->self_collision ? space.run.count : 0, carver);
    return space;
}

void tac_measure_deformable_step(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    carve_workspace(world, medium, carver);
    if (deformable_of(world, medium)->tear > 0)
        tac_measure_constraints(medium, carver);
    tac_measure_tethers(medium, carver);
}

static tac_vec3 mean_of(const tac_buffer *triples, int bits)
{
    int64_t totals[3] = {0, 0, 0};
    for (const int32_t *each = triples->items; each < triples->items + triples->count; each += 3)
        for (int axis = 0; axis < 3; axis++)
            totals[axis] += each[axis];
    int64_t count = most(triples->count / 3, 1);
    return widened_vector((const int32_t[3]){(int32_t)(totals[0] / count), (int32_t)(totals[1] / count),
                                             (int32_t)(totals[2] / count)},
                          bits);
}

/* Damping acts against the mean velocity, so it slows no fall. Returns the highest speed along any axis. */
static tac_fixed load_points(const tac_deformation *run)
{
    const tac_buffer *arrays = run->medium->arrays;
    tac_fixed kept = tac_decay(run->own.damping / run->world->state.tick_rate);
    tac_vec3 mean = scale(mean_of(&arrays[TAC_DEFORMABLE_VELOCITIES], TAC_SPEED_BITS), TAC_ONE - kept);

    /* From Q11.20 m/s to a move in Q7.24 m, with 32 more fraction bits. */
    int64_t factor = (kept << (TAC_LENGTH_BITS - TAC_SPEED_BITS)) / run->rate, fastest = 0, offsets[3];
    for (int axis = 0; axis < 3; axis++)
        offsets[axis] = part(mean, axis) / run->rate * (1 << TAC_LENGTH_BITS);
    size_t size = (size_t)run->blocks * 4 * sizeof(tac_block_row);
    memset(run->points, 0, size);
    memset(run->before, 0, size);
    for (uint32_t i = 0; i < run->count; i++)
        for (uint32_t axis = 0; axis < 3; axis++) {
            int32_t point = arrays[TAC_DEFORMABLE_POINTS].items[3 * i + axis];
            int32_t speed = arrays[TAC_DEFORMABLE_VELOCITIES].items[3 * i + axis];
            fastest = most(fastest, magnitude(speed));
            slot_of(run->points, i)[axis] = point;
            slot_of(run->before, i)[axis] = (int32_t)(point - round_off(speed * factor + offsets[axis], 32));
        }
    return widened((int32_t)fastest, TAC_SPEED_BITS);
}

static void store_points(const tac_deformation *run, tac_medium *medium)
{
    int64_t fastest = run->world->state.max_speed >> (32 - TAC_SPEED_BITS);
    for (uint32_t i = 0; i < run->count; i++)
        for (uint32_t axis = 0; axis < 3; axis++) {
            int32_t point = in_range(slot_of(run->points, i)[axis]);
            int64_t move = (int64_t)point - slot_of(run->before, i)[axis];
            medium->arrays[TAC_DEFORMABLE_POINTS].items[3 * i + axis] = point;
            medium->arrays[TAC_DEFORMABLE_VELOCITIES].items[3 * i + axis] =
                (int32_t)within(round_off(move * run->rate, TAC_LENGTH_BITS - TAC_SPEED_BITS), fastest);
        }
}

/* A point may be whipped along faster than any went before, so there is room to spare. */
static void find_obstacles(tac_deformation *run, tac_fixed fastest)
{
    const tac_tick_scale tick = tac_tick_scale_of(run->world);
    tac_vec3 room = all_axes(mul(2 * fastest + TAC_WHOLE(6), tick.duration) + tick.fall);
    tac_find_obstacles(run->world, run->medium, subtract(run->medium->state.low, room),
                       add(run->medium->state.high, room), run->own.substeps, &run->obstacles);
}

static void glide(const tac_deformation *run)
{
    enum { GOLDEN_STRIDE = 39 }; /* of 64 */
    uint64_t substep = run->world->state.tick * run->own.substeps + run->obstacles.taken;
    tac_glide_job job = {run->points, run->before, run->kicks,
                         (int32_t)(substep * GOLDEN_STRIDE % (1 << TAC_KICK_BITS)),
                         (int32_t)(run->world->state.max_speed / run->rate >> (32 - TAC_LENGTH_BITS))};
    run_parallel(run->world, run->kernel->glide, &job, run->blocks, GRAIN);
}

static void take_substeps(workspace *space)
{
    tac_deformation *run = &space->run;
    tac_block_job edges = tac_link_job(run->own.compliance, run->point_mass, run->rate);
    tac_block_job bends = tac_link_job(run->own.bend_compliance, run->point_mass, run->rate);
    edges.limits_strain = run->medium->state.type == TAC_MEDIUM_SOFT_BODY;
    edges.points = bends.points = run->points;
    while (run->obstacles.taken < run->own.substeps) {
        tac_advance_obstacles(run->world, &run->obstacles);
        glide(run);
        tac_pull_tethers(run, &space->holding);
        tac_run_blocks(run->world, set_of(run->medium, TAC_DEFORMABLE_BENDS), run->kernel->links, bends);
        tac_run_blocks(run->world, set_of(run->medium, TAC_DEFORMABLE_EDGES), run->kernel->links, edges);
        tac_run_blocks(run->world, set_of(run->medium, TAC_DEFORMABLE_VOLUMES), run->kernel->volumes, edges);
        if (run->own.self_collision)
            tac_collide_with_itself(run, &space->near);
        tac_collide_with_obstacles(run);
        tac_hold_pins(run, &space->holding);
    }
}

static bool is_torn(const tac_medium *medium, const uint32_t *element, uint32_t corners, tac_fixed longest)
{
    for (uint32_t i = 0; i < corners; i++) {
        uint32_t a = element[i], b = element[(i + 1) % corners];
        tac_vec3 now = subtract(present_point(medium, a), present_point(medium, b));
        tac_vec3 allowed = scale(subtract(rest_point(medium, a), rest_point(medium, b)), longest);
        if (wide_dot(now, now) > wide_dot(allowed, allowed))
            return true;
    }
    return false;
}

/* Removes the segments or triangles that have an overstretched edge. Returns whether there were any. */
static bool tear(const tac_deformable_state *own, tac_medium *medium)
{
    tac_buffer *elements = &medium->arrays[TAC_DEFORMABLE_ELEMENTS];
    uint32_t count = element_count_of(medium), kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!is_torn(medium, element_at(medium, i), own->corners, TAC_ONE + own->tear))
            memmove(elements->items + (size_t)kept++ * own->corners, element_at(medium, i),
                    own->corners * sizeof(int32_t));
    elements->count = kept * own->corners;
    medium->state.revision += kept < count;
    return kept < count;
}

/* Keeps the origin by the first pin, or else by the middle. It moves by whole metres, which rounds nothing.
 */
static void follow(const tac_world *world, tac_medium *medium)
{
    const tac_pins pins = pins_of(world, medium);
    tac_buffer *points = &medium->arrays[TAC_DEFORMABLE_POINTS];
    tac_vec3 off = pins.count > 0 ? present_point(medium, (uint32_t)pins.items[0].point)
                                  : mean_of(points, TAC_LENGTH_BITS);
    for (uint32_t axis = 0; axis < 3 && largest_part(off) > STRAY; axis++) {
        tac_fixed *origin = part_of(&medium->state.origin, (int)axis);
        tac_fixed metres = part(off, (int)axis) / TAC_ONE;
        if (magnitude(*origin + TAC_WHOLE(metres)) > world->state.max_position)
            continue;
        *origin += TAC_WHOLE(metres);
        for (uint32_t i = axis; i < points->count; i += 3)
            points->items[i] = in_range(points->items[i] - metres * (1 << TAC_LENGTH_BITS));
    }
}

bool tac_step_deformable(tac_world *world, tac_medium *medium, tac_carver scratch)
{
    bool let_go = tac_drop_pins_without_holders(world, medium);
    if (let_go)
        tac_find_tethers(world, medium, scratch);

    tac_carver carver = scratch;
    workspace space = carve_workspace(world, medium, &carver);
    INVARIANT(space.run.points && space.run.before);
    if (space.run.own.self_collision)
        tac_rein_in(&space.run);
    tac_find_kicks(&space.run);
    find_obstacles(&space.run, load_points(&space.run));
    tac_start_holding(&space.run, &space.holding);
    take_substeps(&space);
    store_points(&space.run, medium);
    tac_settle_obstacles(world, &space.run.obstacles);

    bool torn = space.run.own.tear > 0 && tear(&space.run.own, medium);
    if (torn) {
        tac_lay_out_constraints(world, medium, scratch);
        tac_find_tethers(world, medium, scratch);
    }
    follow(world, medium);
    tac_bound_deformable(&space.run.own, medium);
    return let_go || torn;
}
