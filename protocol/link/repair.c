/* The arithmetic is that of GF(2^8), in which adding and subtracting are both exclusive or. */
#include "link/repair.h"

#include <stdlib.h>

enum { POLYNOMIAL = 0x11D, MOST_EQUATIONS = 16, UNKNOWNS = 64 };

typedef struct tac_equation {
    uint8_t weights[UNKNOWNS]; /* of the segments that are missing, by number modulo UNKNOWNS */
    uint8_t sum[TAC_LARGEST_SUM];
} tac_equation;

static uint8_t doubled(uint8_t a)
{
    return (uint8_t)(a << 1 ^ (a >> 7) * POLYNOMIAL);
}

static uint8_t product(uint8_t a, uint8_t b)
{
    uint8_t sum = 0;
    for (; b != 0; b >>= 1, a = doubled(a))
        sum ^= b & 1 ? a : 0;
    return sum;
}

/* a^254, since a^255 is 1. */
static uint8_t inverse(uint8_t a)
{
    uint8_t result = 1;
    for (int i = 0; i < 7; i++) {
        a = product(a, a);
        result = product(result, a);
    }
    return result;
}

/* `to` may be `from`. */
static void add_multiple(uint8_t *to, const uint8_t *from, size_t size, uint8_t factor)
{
    uint8_t low[16] = {0}, high[16] = {0}, sixteenfold = product(factor, 16);
    for (size_t i = 1; i < 16; i++) {
        low[i] = i & 1 ? low[i - 1] ^ factor : doubled(low[i / 2]);
        high[i] = i & 1 ? high[i - 1] ^ sixteenfold : doubled(high[i / 2]);
    }
    for (size_t i = 0; i < size; i++)
        to[i] ^= low[from[i] & 15] ^ high[from[i] >> 4];
}

static void add_segment(uint8_t sum[TAC_LARGEST_SUM], const tac_segment *segment, uint8_t weight)
{
    uint8_t header[TAC_TERM_HEADER];
    tac_store_big_endian(header, segment->size, sizeof header);
    add_multiple(sum, header, sizeof header, weight);
    add_multiple(sum + sizeof header, segment->bytes, (size_t)tac_least(segment->size, TAC_LARGEST_REPAIRED),
                 weight);
}

/* The weights are its powers. Those of consecutive datagrams make a Vandermonde matrix, and so are
 * independent. */
static uint8_t ratio_of(const tac_repair *repair)
{
    uint8_t ratio = 1, square = 2;
    for (uint64_t power = repair->datagram % 255; power != 0; power >>= 1, square = product(square, square))
        ratio = power & 1 ? product(ratio, square) : ratio;
    return ratio;
}

void tac_repair_add_up(tac_repair *repair, const tac_outflow *outflow, uint8_t place[TAC_LARGEST_SUM])
{
    memset(place, 0, TAC_LARGEST_SUM);
    repair->sum = (tac_bytes){place, 0};
    uint8_t weight = 1, ratio = ratio_of(repair);
    for (uint64_t i = 0; repair->members >> i != 0; i++, weight = product(weight, ratio)) {
        if (!(repair->members >> i & 1))
            continue;
        const tac_segment *segment = tac_segment_at(&outflow->segments, repair->first + i);
        add_segment(place, segment, weight);
        repair->sum.size = (size_t)tac_most(repair->sum.size, TAC_TERM_HEADER + (size_t)segment->size);
    }
}

static uint64_t end_of(const tac_repair *repair)
{
    uint64_t end = repair->first;
    for (uint64_t members = repair->members; members != 0; members >>= 1)
        end++;
    return end;
}

bool tac_repair_is_sound(const tac_repair *repair, const tac_inflow *inflow)
{
    return repair->members != 0 && repair->members >> TAC_REPAIR_REACH == 0 &&
           end_of(repair) <= tac_inflow_limit(inflow) && repair->sum.size > TAC_TERM_HEADER &&
           repair->sum.size <= TAC_LARGEST_SUM;
}

static void take_out_arrivals(tac_mender *mender, const tac_inflow *inflow)
{
    for (tac_equation *row = mender->equations; row < mender->equations + mender->count; row++)
        for (uint64_t number = mender->first; number < mender->first + UNKNOWNS; number++) {
            uint8_t *weight = &row->weights[number % UNKNOWNS];
            const tac_segment *segment = *weight != 0 ? tac_inflow_recall(inflow, number) : NULL;
            if (segment) {
                add_segment(row->sum, segment, *weight);
                *weight = 0;
            }
        }
}

/* A repair that ends past the first missing segment has no member that is older than the inflow recalls. */
static void add_equation(tac_mender *mender, const tac_inflow *inflow, const tac_repair *repair)
{
    if (end_of(repair) <= mender->first || end_of(repair) > mender->first + UNKNOWNS)
        return;
    if (!mender->equations)
        mender->equations = malloc(MOST_EQUATIONS * sizeof *mender->equations);
    if (!mender->equations)
        return;
    mender->count += mender->count < MOST_EQUATIONS;
    tac_equation *row = &mender->equations[mender->count - 1];
    *row = (tac_equation){{0}, {0}};
    memcpy(row->sum, repair->sum.bytes, repair->sum.size);
    uint8_t weight = 1, ratio = ratio_of(repair);
    for (uint64_t i = 0; repair->members >> i != 0; i++, weight = product(weight, ratio)) {
        if (!(repair->members >> i & 1))
            continue;
        const tac_segment *segment = tac_inflow_recall(inflow, repair->first + i);
        if (segment)
            add_segment(row->sum, segment, weight);
        else
            row->weights[(repair->first + i) % UNKNOWNS] = weight;
    }
}

static void add_row(tac_equation *to, const tac_equation *from, uint8_t factor)
{
    if (factor != 0)
        add_multiple((uint8_t *)to, (const uint8_t *)from, sizeof *to, factor);
}

/* Gauss and Jordan's elimination. It drops the rows that are left with no unknown. */
static void eliminate(tac_mender *mender)
{
    tac_equation *rows = mender->equations;
    uint32_t rank = 0;
    for (uint64_t number = mender->first; number < mender->first + UNKNOWNS; number++) {
        size_t column = number % UNKNOWNS, found = rank;
        while (found < mender->count && rows[found].weights[column] == 0)
            found++;
        if (found == mender->count)
            continue;
        tac_equation pivot = {{0}, {0}};
        add_row(&pivot, &rows[found], inverse(rows[found].weights[column]));
        memmove(&rows[found], &rows[rank], sizeof pivot);
        for (size_t i = 0; i < mender->count; i++)
            add_row(&rows[i], &pivot, rows[i].weights[column]);
        rows[rank++] = pivot;
    }
    mender->count = rank;
}

static bool has_one_unknown(const tac_mender *mender, const tac_equation *row, uint64_t *number)
{
    size_t count = 0;
    for (uint64_t at = mender->first; at < mender->first + UNKNOWNS; at++)
        if (row->weights[at % UNKNOWNS] != 0) {
            *number = at;
            count++;
        }
    return count == 1;
}

static bool take_solutions(tac_mender *mender, tac_inflow *inflow)
{
    for (uint32_t i = mender->count; i-- > 0;) {
        tac_equation *row = &mender->equations[i];
        uint64_t number = 0, size = tac_load_big_endian(row->sum, TAC_TERM_HEADER);
        if (!has_one_unknown(mender, row, &number))
            continue;
        if (size == 0 || size > TAC_LARGEST_REPAIRED)
            return false;
        (void)tac_inflow_put(inflow, number, (tac_bytes){row->sum + TAC_TERM_HEADER, (size_t)size});
        memmove(row, &mender->equations[--mender->count], sizeof *row);
    }
    return true;
}

bool tac_mend(tac_mender *mender, tac_inflow *inflow, const tac_repair *repair)
{
    if (mender->count > 0)
        take_out_arrivals(mender, inflow);
    mender->first = inflow->complete;
    if (repair->members != 0)
        add_equation(mender, inflow, repair);
    if (mender->count == 0)
        return true;
    eliminate(mender);
    return take_solutions(mender, inflow);
}
