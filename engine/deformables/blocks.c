#include "deformables/blocks.h"

enum { GRAIN = 128, LEFT_OUT = TAC_POINT_COLOURS - 1 };

uint64_t tac_most_block_numbers(uint64_t count, uint32_t rows)
{
    uint64_t colours = count < TAC_POINT_COLOURS ? count : TAC_POINT_COLOURS;
    return sizeof(tac_block_set) / sizeof(int32_t) + (count + colours * TAC_BLOCK_LANES) * rows;
}

static uint8_t take_colour(const uint32_t *points, uint32_t corners, tac_palette *palettes)
{
    for (uint32_t word = 0; word < TAC_COUNT_OF(palettes->words); word++) {
        uint64_t vacant = UINT64_MAX;
        for (uint32_t i = 0; i < corners; i++)
            vacant &= ~palettes[points[i]].words[word];
        if (vacant == 0)
            continue;
        for (uint32_t i = 0; i < corners; i++)
            palettes[points[i]].words[word] |= vacant & (0 - vacant);
        return (uint8_t)(64 * word + (uint32_t)__builtin_ctzll(vacant));
    }
    return LEFT_OUT;
}

/* Turns the count of each colour into its first lane. */
static void make_room(const tac_block_order *order, uint32_t *lanes, tac_block_set *set)
{
    *set = (tac_block_set){.rows = order->rows};
    for (uint32_t colour = 0; colour < LEFT_OUT && lanes[colour] > 0; colour++) {
        set->first_block[++set->colour_count] =
            set->first_block[colour] + (lanes[colour] + TAC_BLOCK_LANES - 1) / TAC_BLOCK_LANES;
        lanes[colour] = set->first_block[colour] * TAC_BLOCK_LANES;
    }
    for (size_t block = 0; block < block_count_of(set); block++)
        for (uint32_t row = 0; row < order->rows; row++)
            for (int lane = 0; lane < TAC_BLOCK_LANES; lane++)
                set->numbers[block * order->rows + row][lane] =
                    row < order->corners ? (int32_t)(order->point_count * TAC_POINT_BYTES) : 0;
}

uint32_t tac_fill_blocks(const tac_block_order *order, tac_block_set *set)
{
    uint32_t lanes[TAC_POINT_COLOURS] = {0};
    memset(order->palettes, 0, order->point_count * sizeof *order->palettes);
    for (size_t i = 0; i < order->count; i++) {
        order->colours[i] = take_colour(order->items + i * order->corners, order->corners, order->palettes);
        lanes[order->colours[i]]++;
    }
    make_room(order, lanes, set);

    uint32_t crowded = TAC_NONE;
    for (size_t i = 0; i < order->count; i++) {
        const uint32_t *points = order->items + i * order->corners;
        if (order->colours[i] == LEFT_OUT) {
            crowded = points[0];
            continue;
        }
        size_t lane = lanes[order->colours[i]]++;
        for (uint32_t row = 0; row < order->corners; row++)
            set->numbers[lane / TAC_BLOCK_LANES * order->rows + row][lane % TAC_BLOCK_LANES] =
                (int32_t)(points[row] * TAC_POINT_BYTES);
    }
    return crowded;
}

void tac_run_blocks(const tac_world *world, const tac_block_set *set, tac_task *pass, tac_block_job job)
{
    for (uint32_t colour = 0; colour < set->colour_count; colour++) {
        job.blocks = set->numbers + (size_t)set->first_block[colour] * set->rows;
        run_parallel(world, pass, &job, set->first_block[colour + 1] - set->first_block[colour], GRAIN);
    }
}
