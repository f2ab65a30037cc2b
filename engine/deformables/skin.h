/* What is drawn of a soft body: the outer faces of its tetrahedra, or a finer surface that moves with them.
 */
#pragma once

#include "deformables/deformable.h"

enum { TAC_SKIN_NUMBERS = 4 };

/* Each uses the world's scratch. */
tac_status tac_find_outer_faces(tac_world *world, tac_medium *medium, tac_error *error);
tac_status tac_bind_skin(tac_world *world, tac_medium *medium, const tac_spawn_deformable *spawn,
                         tac_error *error);

tac_status tac_check_loaded_skin(const tac_deformable_state *own, const tac_medium *medium, tac_error *error);

/* From the origin. */
tac_vec3 tac_skin_point(const tac_medium *medium, uint32_t index);
