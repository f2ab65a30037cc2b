/* Cutting a body's shapes into hulls. Nothing here changes the world. */
#pragma once

#include "state/world.h"

typedef struct tac_piece {
    const tac_geometry *hull; /* in the body's frame; the piece holds a reference */
    const tac_shape_state *from;
    bool is_final; /* a cut has failed on it */
} tac_piece;

typedef TAC_ARRAY(tac_piece) tac_pieces;

/* One piece for each solid shape, and more by cutting those in two. `pieces` must be released, whatever this
 * returns. */
tac_status tac_cut_body(const tac_world *world, const tac_body *body, const tac_fracture *how,
                        tac_pieces *pieces, tac_error *error);
void tac_release_pieces(const tac_world *world, tac_pieces *pieces);
