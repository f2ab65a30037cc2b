/* Fluid that is shut in on all sides. */
#include "fluids/grid/flow.h"

/* What follows a pocket's cells in the list. Neither is the index of a cell inside the grid. */
enum { RIGID_POCKET = 0, YIELDING_POCKET = -1 };

/* A body that shows a pocket less area than this, on balance, cannot change its volume. */
enum { LEAST_PISTON = TAC_ALL / 2 };

/* Labels all that is linked to a cell with that cell, and lists it from `length` on. Returns the new length,
 * or the old one if there is a leak. */
static uint32_t flood(const tac_tier *tier, int32_t seed, int32_t *list, uint32_t length)
{
    int32_t *labels = tier->spare;
    uint32_t end = length;
    bool leaks = false;
    labels[seed] = seed;
    list[end++] = seed;
    for (uint32_t next = length; next < end; next++) {
        int32_t cell = list[next];
        leaks |= tier->leak[cell] > 0;
        for (int axis = 0; axis < tier->lattice.axes; axis++) {
            int32_t before = cell - tier->lattice.stride[axis];
            int32_t after = cell + tier->lattice.stride[axis];
            if (!labels[before] && tier->links[axis][cell] > 0) {
                labels[before] = seed;
                list[end++] = before;
            }
            if (!labels[after] && tier->links[axis][after] > 0) {
                labels[after] = seed;
                list[end++] = after;
            }
        }
    }
    list[end++] = RIGID_POCKET;
    return leaks ? length : end;
}

/* `areas` and `yields` are by label. The first is all 0 before and after. */
static void note_piston(const tac_flow *flow, tac_run run, int axis, int32_t *areas, int32_t *yields)
{
    const int32_t *labels = flow->pressure.tiers[0].spare;
    const tac_patch *patches = flow->patches + run.first;
    for (uint32_t i = 0; i < run.count; i++) {
        int32_t *area = &areas[labels[patches[i].cell]];
        *area = (int32_t)within((int64_t)*area + patches[i].terms[axis], INT32_MAX);
    }
    for (uint32_t i = 0; i < run.count; i++) {
        int32_t label = labels[patches[i].cell];
        yields[label] |= magnitude(areas[label]) >= LEAST_PISTON;
        areas[label] = 0;
    }
}

static void find_pistons(tac_flow *flow)
{
    tac_pressure *pressure = &flow->pressure;
    size_t size = flow->grid.lattice.count * sizeof(int32_t);
    int32_t *areas = memset(pressure->tiers[0].guess, 0, size);
    int32_t *yields = memset(pressure->tiers[0].wanted, 0, size);
    for (uint32_t i = 0; i < flow->obstacles.body_count; i++) {
        const tac_stand_in *body = &flow->obstacles.bodies[i];
        for (int axis = 0; flow->immersed[i].lightness > 0 && !body->body->state.asleep && axis < 3; axis++)
            if (!(body->locks >> axis & 1))
                note_piston(flow, flow->immersed[i].patches, axis, areas, yields);
    }
    int32_t *list = pressure->pockets;
    for (uint32_t i = 1; i < pressure->pocket_length; i++)
        if (list[i] == RIGID_POCKET && yields[pressure->tiers[0].spare[list[i - 1]]])
            list[i] = YIELDING_POCKET;
}

static bool has_open_side(const tac_flow *flow)
{
    bool found = false;
    for (int axis = 0; axis < flow->grid.lattice.axes; axis++)
        found |= flow->sides[axis][0] == TAC_SIDE_OPEN || flow->sides[axis][1] == TAC_SIDE_OPEN;
    return found;
}

void tac_find_pockets(tac_flow *flow)
{
    tac_pressure *pressure = &flow->pressure;
    const tac_tier *tier = &pressure->tiers[0];
    pressure->pocket_length = 0;
    if (flow->obstacles.count == 0 && has_open_side(flow))
        return;
    memset(tier->spare, 0, tier->lattice.count * sizeof *tier->spare);
    for (int32_t cell = 0; cell < (int32_t)tier->lattice.count; cell++)
        if (tier->diagonal[cell] > 0 && !tier->spare[cell])
            pressure->pocket_length = flood(tier, cell, pressure->pockets, pressure->pocket_length);
    if (pressure->pocket_length > 0 && flow->patch_count > 0)
        find_pistons(flow);
}

/* The remainder is dealt out evenly too. */
static void take_out_mean(int32_t *numbers, const int32_t *cells, int64_t count)
{
    int64_t total = 0;
    for (int64_t i = 0; i < count; i++)
        total += numbers[cells[i]];
    int64_t mean = total / count;
    int64_t remainder = total % count;
    int64_t owed = 0;
    for (int64_t i = 0; i < count; i++) {
        owed += remainder;
        int64_t extra = (owed >= count) - (owed <= -count);
        owed -= extra * count;
        numbers[cells[i]] = (int32_t)within(numbers[cells[i]] - mean - extra, INT32_MAX);
    }
}

void tac_balance_pockets(const tac_pressure *pressure, int32_t *numbers, bool with_bodies)
{
    for (uint32_t first = 0; first < pressure->pocket_length;) {
        const int32_t *cells = pressure->pockets + first;
        uint32_t count = 1;
        while (cells[count] > 0)
            count++;
        if (!with_bodies || cells[count] == RIGID_POCKET)
            take_out_mean(numbers, cells, count);
        first += count + 1;
    }
}
