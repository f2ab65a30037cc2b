#include "solver/colours.h"

#include "solver/kernel.h"

/* Within a colour, links of one size go together, so blocks can skip the rest. */
enum { BIN_COUNT = (TAC_UNCOLOURED + 1) * TAC_MAX_POINTS, LEFT_OUT = BIN_COUNT };

static bool is_body(uint32_t record)
{
    return record != TAC_GROUND && record != TAC_GUIDED;
}

/* Contacts with the ground take the last colours, so that it has the last word in each pass. */
static uint32_t take_colour(const tac_link *link, uint32_t *used)
{
    uint32_t a = link->records[!is_body(link->records[0])];
    uint32_t b = link->records[is_body(link->records[1])];
    uint32_t vacant = ~(used[a] | used[b]);
    if (vacant == 0)
        return TAC_UNCOLOURED;
    uint32_t colour =
        (uint32_t)(a == b ? TAC_COLOUR_COUNT - 1 - __builtin_clz(vacant) : __builtin_ctz(vacant));
    used[a] |= UINT32_C(1) << colour;
    used[b] |= UINT32_C(1) << colour;
    return colour;
}

tac_colouring tac_colour_links(const tac_link_list *list, uint32_t width, uint32_t *used, uint8_t *bins,
                               tac_link *lanes)
{
    uint32_t next[BIN_COUNT] = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        const tac_link *link = &list->links[i];
        if ((link->size == 0) != list->of_balls) {
            bins[i] = LEFT_OUT;
            continue;
        }
        bins[i] = (uint8_t)(take_colour(link, used) * TAC_MAX_POINTS + link->size - !list->of_balls);
        next[bins[i]]++;
    }

    tac_colouring colouring;
    uint32_t lane = 0;
    for (uint32_t colour = 0; colour <= TAC_UNCOLOURED; colour++) {
        colouring.first_lane[colour] = lane;
        for (uint32_t bin = colour * TAC_MAX_POINTS; bin < (colour + 1) * TAC_MAX_POINTS; bin++) {
            uint32_t count = next[bin];
            next[bin] = lane;
            lane += count;
        }
        while (colour != TAC_UNCOLOURED && (lane & (width - 1)) != 0)
            lanes[lane++] = (tac_link){.item = TAC_NONE};
    }
    colouring.first_lane[TAC_UNCOLOURED + 1] = lane;

    for (uint32_t i = 0; i < list->count; i++)
        if (bins[i] != LEFT_OUT)
            lanes[next[bins[i]]++] = list->links[i];
    return colouring;
}
