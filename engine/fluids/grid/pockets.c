/* Fluid that is shut in on all sides. */
#include "fluids/grid/flow.h"

/* Marks all that is linked to a cell, and lists it from `length` on. Returns the new length, or the old one
 * if there is a leak. */
static uint32_t flood(const tac_tier *tier, int32_t seed, int32_t *list, uint32_t length)
{
    int32_t *seen = tier->spare;
    uint32_t end = length;
    bool leaks = false;
    seen[seed] = 1;
    list[end++] = seed;
    for (uint32_t next = length; next < end; next++) {
        int32_t cell = list[next];
        leaks |= tier->leak[cell] > 0;
        for (int axis = 0; axis < tier->lattice.axes; axis++) {
            int32_t before = cell - tier->lattice.stride[axis];
            int32_t after = cell + tier->lattice.stride[axis];
            if (!seen[before] && tier->links[axis][cell] > 0) {
                seen[before] = 1;
                list[end++] = before;
            }
            if (!seen[after] && tier->links[axis][after] > 0) {
                seen[after] = 1;
                list[end++] = after;
            }
        }
    }
    list[end++] = 0;
    return leaks ? length : end;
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
}

void tac_balance_pockets(tac_pressure *pressure)
{
    int32_t *wanted = pressure->tiers[0].wanted;
    for (uint32_t first = 0; first < pressure->pocket_length;) {
        const int32_t *cells = pressure->pockets + first;
        int64_t total = 0;
        int64_t count = 0;
        do {
            total += wanted[cells[count++]];
        } while (cells[count] != 0);

        /* The remainder is dealt out evenly too. */
        int64_t mean = total / count;
        int64_t remainder = total % count;
        int64_t owed = 0;
        for (int64_t i = 0; i < count; i++) {
            owed += remainder;
            int64_t extra = (owed >= count) - (owed <= -count);
            owed -= extra * count;
            wanted[cells[i]] = (int32_t)within(wanted[cells[i]] - mean - extra, INT32_MAX);
        }
        first += (uint32_t)count + 1;
    }
}
