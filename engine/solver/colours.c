#include "solver/colours.h"

#include "solver/kernel.h"

/* Within a colour, contacts with the same number of points go together, so blocks can skip the rest. */
enum { BIN_COUNT = (TAC_UNCOLOURED + 1) * TAC_MAX_POINTS };

static bool is_body(uint32_t record)
{
    return record != TAC_GROUND && record != TAC_GUIDED;
}

/* Contacts with the ground take the last colours, so that it has the last word in each pass. */
static uint32_t take_colour(const tac_group_contact *contact, uint32_t *used)
{
    uint32_t a = contact->records[!is_body(contact->records[0])];
    uint32_t b = contact->records[is_body(contact->records[1])];
    uint32_t vacant = ~(used[a] | used[b]);
    if (vacant == 0)
        return TAC_UNCOLOURED;
    uint32_t colour =
        (uint32_t)(a == b ? TAC_COLOUR_COUNT - 1 - __builtin_clz(vacant) : __builtin_ctz(vacant));
    used[a] |= UINT32_C(1) << colour;
    used[b] |= UINT32_C(1) << colour;
    return colour;
}

tac_colouring tac_colour_group(const tac_world *world, const tac_group *group, uint32_t lanes, uint32_t *used,
                               uint8_t *bins, tac_pair **pairs)
{
    uint32_t next[BIN_COUNT] = {0};
    memset(used, 0, (group->body_count + 1) * sizeof *used);
    for (uint32_t i = 0; i < group->contact_count; i++) {
        bins[i] = (uint8_t)(take_colour(&group->contacts[i], used) * TAC_MAX_POINTS +
                            group->contacts[i].point_count - 1);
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
        while (colour != TAC_UNCOLOURED && (lane & (lanes - 1)) != 0)
            pairs[lane++] = NULL;
    }
    colouring.first_lane[TAC_UNCOLOURED + 1] = lane;

    for (uint32_t i = 0; i < group->contact_count; i++)
        pairs[next[bins[i]]++] = &world->pairs.items[group->contacts[i].pair];
    return colouring;
}
