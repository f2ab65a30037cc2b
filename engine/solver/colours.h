/* Sorts a group's contacts, or its joints, into colours, within which no two share a dynamic body. A
 * contact's colour follows from the keys of its island's contacts alone, so the order in which they are
 * solved is the same for any number of lanes or threads. */
#pragma once

#include "dynamics/islands.h"

enum { TAC_COLOUR_COUNT = 32 };

/* The contacts of a body that has more than there are colours. They are solved first, one at a time. */
enum { TAC_UNCOLOURED = TAC_COLOUR_COUNT };

typedef struct tac_colouring {
    /* Colour c has the lanes from first_lane[c] to first_lane[c + 1]. TAC_UNCOLOURED comes last. */
    uint32_t first_lane[TAC_UNCOLOURED + 2];
} tac_colouring;

typedef struct tac_link_list {
    const tac_link *links;
    uint32_t count;
    bool of_balls; /* it takes only the links of size 0, and otherwise only the others */
} tac_link_list;

/* `used` has a zero for each record and gets its colours as bits, and `bins` is working room for each link.
 * `lanes` gets the link in each lane, with each colour filled up with empty ones to a multiple of `width`. */
tac_colouring tac_colour_links(const tac_link_list *list, uint32_t width, uint32_t *used, uint8_t *bins,
                               tac_link *lanes);
