#include "base/tally.h"

const uint64_t tac_histogram_bounds[TAC_HISTOGRAM_BOUNDS] = {50000,    100000,   250000,    500000,
                                                             1000000,  2000000,  4000000,   8000000,
                                                             16000000, 32000000, 100000000, 1000000000};

void tac_histogram_add(tac_histogram *histogram, uint64_t time)
{
    int place = 0;
    while (place < TAC_HISTOGRAM_BOUNDS && time > tac_histogram_bounds[place])
        place++;
    histogram->counts[place]++;
    histogram->sum += time;
}
