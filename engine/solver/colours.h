/* Sorts a group's contacts into colours, within which no two share a dynamic body. A contact's colour
 * follows from the keys of its island's contacts alone, so the order in which they are solved is the same
 * for any number of lanes or threads. */
#pragma once

#include "dynamics/islands.h"

enum { TAC_COLOUR_COUNT = 32 };

/* The contacts of a body that has more than there are colours. They are solved first, one at a time. */
enum { TAC_UNCOLOURED = TAC_COLOUR_COUNT };

typedef struct tac_colouring {
    /* Colour c has the lanes from first_lane[c] to first_lane[c + 1]. TAC_UNCOLOURED comes last. */
    uint32_t first_lane[TAC_UNCOLOURED + 2];
} tac_colouring;

/* `used` gets each record's colours as bits, `bins` is working room for each contact, and `pairs` gets the
 * pair in each lane, with each colour filled up with NULL to a multiple of `lanes`. */
tac_colouring tac_colour_group(const tac_world *world, const tac_group *group, uint32_t lanes, uint32_t *used,
                               uint8_t *bins, tac_pair **pairs);
