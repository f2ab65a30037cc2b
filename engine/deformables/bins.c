#include "deformables/bins.h"

tac_bins tac_carve_bins(uint32_t count, tac_carver *carver)
{
    tac_bins bins = {.mask = 15};
    while (bins.mask / 2 < count)
        bins.mask = 2 * bins.mask + 1;
    bins.first = carve(carver, (uint64_t)bins.mask + 4, sizeof(uint32_t));
    bins.bin_of = carve(carver, count, sizeof(uint32_t));
    bins.order = carve(carver, count, sizeof(uint32_t));
    for (int axis = 0; axis < 3; axis++)
        bins.places[axis] = carve(carver, (uint64_t)count + TAC_MOST_LANES, sizeof(int32_t));
    return bins;
}

void tac_fill_bins(tac_bins *bins, const int32_t *points, uint32_t count, int32_t side)
{
    bins->inverse_side = (TAC_ONE << TAC_BIN_BITS) / side;
    const tac_bins own = *bins;
    memset(own.first, 0, ((size_t)own.mask + 4) * sizeof *own.first);
    for (size_t i = 0; i < count; i++) {
        const int32_t *point = points + 4 * i;
        const int32_t place[3] = {in_cells(&own, point[0]), in_cells(&own, point[1]),
                                  in_cells(&own, point[2])};
        own.bin_of[i] = bin_near(&own, place, 0, 0);
        own.first[own.bin_of[i] + 2]++;
    }
    for (uint32_t bin = 2, total = 0; bin < own.mask + 4; bin++)
        own.first[bin] = total += own.first[bin];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = own.first[own.bin_of[i] + 1]++;
        own.order[at] = i;
        for (int axis = 0; axis < 3; axis++)
            own.places[axis][at] = in_cells(&own, points[4 * (size_t)i + (size_t)axis]);
    }
    for (int axis = 0; axis < 3; axis++)
        memset(own.places[axis] + count, 0, TAC_MOST_LANES * sizeof(int32_t));
}
