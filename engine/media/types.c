/* The types of medium. */
#include "deformables/deformable.h"
#include "fluids/liquid/liquid.h"
#include "fluids/smoke/smoke.h"
#include "media/medium.h"
#include "particles/particles.h"
#include "waves/waves.h"

typedef struct medium_type {
    const char *name;
    const tac_medium_rules *rules;
} medium_type;

/* clang-format off */
static const medium_type types[] = {
    [TAC_MEDIUM_PARTICLES] = {"particles", &tac_particle_rules},

    [TAC_MEDIUM_ROPE] = {"rope", &tac_deformable_rules},
    [TAC_MEDIUM_CLOTH] = {"cloth", &tac_deformable_rules},
    [TAC_MEDIUM_SOFT_BODY] = {"soft_body", &tac_deformable_rules},

    [TAC_MEDIUM_SMOKE] = {"smoke", &tac_smoke_rules},
    [TAC_MEDIUM_LIQUID] = {"liquid", &tac_liquid_rules},

    [TAC_MEDIUM_WAVES] = {"waves", &tac_wave_rules},
};
/* clang-format on */

const tac_medium_rules *tac_rules_of_medium(uint32_t type)
{
    return type < TAC_COUNT_OF(types) ? types[type].rules : NULL;
}

const char *tac_medium_type_name(tac_medium_type type)
{
    return (uint32_t)type < TAC_COUNT_OF(types) ? types[type].name : NULL;
}
