#include "dice.h"

/* SplitMix64. */
static uint64_t roll(seeded_dice *dice)
{
    dice->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = dice->state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

uint32_t roll_below(seeded_dice *dice, uint32_t count)
{
    return (uint32_t)(roll(dice) % count);
}

tac_fixed roll_between(seeded_dice *dice, tac_fixed low, tac_fixed high)
{
    return low + (tac_fixed)(roll(dice) % (uint64_t)(high - low + 1));
}

tac_vec3 roll_vector(seeded_dice *dice, tac_fixed reach)
{
    tac_vec3 vector;
    vector.x = roll_between(dice, -reach, reach);
    vector.y = roll_between(dice, -reach, reach);
    vector.z = roll_between(dice, -reach, reach);
    return vector;
}

tac_quat roll_rotation(seeded_dice *dice)
{
    tac_vec3 axis = roll_vector(dice, TAC_ONE);
    return (tac_quat){axis.x, axis.y, axis.z, roll_between(dice, TAC_ONE / 16, TAC_ONE)};
}
