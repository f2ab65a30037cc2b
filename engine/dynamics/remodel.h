/* Changing a living body's type, shapes or centre of mass. */
#pragma once

#include "state/rows.h"

/* What a body stated of its mass, kept while it is not dynamic. Its `stated` says which parts count. */
typedef struct tac_shelved_mass_state {
    tac_id body;
    tac_fixed mass;
    tac_vec3 centre;
} tac_shelved_mass_state;

extern const tac_kind tac_shelved_mass_kind;

/* The mass and the centre that a body has stated, each absent if it has not. */
tac_shelved_mass_state tac_stated_mass_of(const tac_world *world, const tac_body_state *body);

typedef struct tac_remodelling {
    tac_body_type type;
    tac_parts shapes;     /* whose geometry something else is using meanwhile */
    uint32_t kept_shapes; /* how many of the first are those that it had */
    tac_mass mass;
} tac_remodelling;

/* Its origin stays, and so does the velocity of each of its points. Needs room for the shapes and a row. */
void tac_remodel_body(tac_world *world, uint32_t slot, const tac_remodelling *into);
