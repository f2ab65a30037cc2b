#include "fluids/grid/solids.h"

#include "media/touch.h"

enum { BAND_CELLS = TAC_DEPTH_BAND / TAC_ALL, SMALLEST_SPLIT = 4 };

/* The cosine of 8°. */
#define NEARLY_PARALLEL TAC_FRACTION(99, 100)

void tac_make_prisms(tac_flow *flow)
{
    tac_fixed middle = flow->grid.low.z + flow->grid.spacing / 2;
    for (uint32_t i = 0; i < flow->obstacles.count; i++) {
        tac_obstacle *obstacle = &flow->obstacles.items[i];
        const tac_solid *solid = &obstacle->shape->solid;
        for (int axis = 0; axis < 3; axis++) {
            bool is_straight = solid->type == TAC_BOX || (solid->type == TAC_CYLINDER && axis == 1);
            if (!is_straight || magnitude(obstacle->pose.axes.axis[axis].z) < NEARLY_PARALLEL ||
                magnitude(obstacle->pose.position.z - middle) > part(solid->core, axis))
                continue;
            flow->prisms[i] = *obstacle->shape;
            *part_of(&flow->prisms[i].solid.core, axis) +=
                least(part(solid->core, (axis + 1) % 3), part(solid->core, (axis + 2) % 3)) +
                flow->grid.spacing;
            obstacle->shape = &flow->prisms[i];
        }
    }
}

tac_fixed tac_padding_of(const tac_grid *grid, const tac_obstacle *obstacle)
{
    const tac_solid *solid = &obstacle->shape->solid;
    if (obstacle->body->yields || solid->type == TAC_PLANE || is_triangulated(solid))
        return 0;
    return most(grid->spacing - tac_inner_radius(solid), 0);
}

tac_block tac_block_about(const tac_grid *grid, tac_vec3 low, tac_vec3 high, int32_t margin, int32_t ghosts)
{
    tac_vec3 reach = all_axes(margin * grid->spacing);
    return tac_block_between(grid, subtract(low, reach), add(high, reach), ghosts);
}

typedef struct sounding {
    const tac_grid *grid;
    tac_obstacle obstacle;
    tac_fixed padding, band;
    tac_fixed per_metre; /* cells */
    int32_t *depths;
    int32_t *owners; /* NULL for a body that stands still */
    int32_t owner;
} sounding;

static void deepen(const sounding *job, const int32_t at[3], tac_fixed depth)
{
    int32_t cell = cell_index(&job->grid->lattice, at);
    tac_fixed in_cells = mul(within(depth, job->band), job->per_metre);
    int32_t stored = (int32_t)round_off(in_cells, 32 - TAC_SHARE_BITS) + TAC_DEPTH_BAND;
    if (stored <= job->depths[cell])
        return;
    job->depths[cell] = stored;
    if (job->owners)
        job->owners[cell] = job->owner;
}

static void sound_each(const sounding *job, const tac_block *block)
{
    TAC_EACH_CELL (at, *block) {
        tac_depth found;
        if (tac_depth_in_obstacle(&job->obstacle, point_of_cell(job->grid, at, TAC_CENTRES), job->band,
                                  &found))
            deepen(job, at, found.depth + job->padding);
    }
}

/* Passes over a block that is far outside, fills one that is deep inside, and halves the rest. */
static void sound_block(const sounding *job, tac_block block)
{
    tac_vec3 first = point_of_cell(job->grid, block.low, TAC_CENTRES);
    tac_vec3 half = scale(subtract(point_of_cell(job->grid, block.high, TAC_CENTRES), first), TAC_HALF);
    tac_fixed reach = length(half) + job->band;
    tac_depth found;
    if (!tac_depth_in_obstacle(&job->obstacle, add(first, half), reach, &found) ||
        found.depth + job->padding < -reach)
        return;
    int axis = longest_axis(half);
    if (found.depth > reach) {
        TAC_EACH_CELL (at, block)
            deepen(job, at, job->band);
    } else if (block.high[axis] - block.low[axis] < SMALLEST_SPLIT) {
        sound_each(job, &block);
    } else {
        tac_block rest = block;
        block.high[axis] = (block.low[axis] + block.high[axis]) / 2;
        rest.low[axis] = block.high[axis] + 1;
        sound_block(job, block);
        sound_block(job, rest);
    }
}

static void sound(const tac_flow *flow, const tac_obstacle *obstacle)
{
    const tac_grid *grid = &flow->grid;
    bool moves = obstacle->body->moves;
    sounding job = {.grid = grid,
                    .obstacle = *obstacle,
                    .padding = tac_padding_of(grid, obstacle),
                    .band = BAND_CELLS * grid->spacing,
                    .per_metre = divide(TAC_ONE, grid->spacing),
                    .depths = moves ? flow->moving_depth : flow->still_depth,
                    .owners = moves ? flow->owners : NULL,
                    .owner = (int32_t)(obstacle->body - flow->obstacles.bodies)};
    if (flow->looks_back)
        job.obstacle.pose = obstacle->before;
    tac_block block = tac_block_about(grid, obstacle->low, obstacle->high, BAND_CELLS + (job.padding > 0), 1);
    if (block.low[0] <= block.high[0] && block.low[1] <= block.high[1] && block.low[2] <= block.high[2])
        sound_block(&job, block);
}

bool tac_sound_solids(tac_flow *flow)
{
    const tac_obstacles *obstacles = &flow->obstacles;
    bool is_first = obstacles->taken == 1;
    bool changed = is_first;
    for (const tac_obstacle *each = obstacles->items; each < obstacles->items + obstacles->count; each++) {
        if (!is_first && !each->body->moves)
            continue;
        if (!changed)
            memset(flow->moving_depth, 0, flow->grid.lattice.count * sizeof *flow->moving_depth);
        changed = true;
        sound(flow, each);
    }
    return changed;
}
