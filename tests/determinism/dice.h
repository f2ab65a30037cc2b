/* Seeded integers. C leaves the order of arguments and initialisers open, and compilers do differ:
 * never roll twice in one expression. */
#pragma once

#include <tactus/base.h>

typedef struct seeded_dice {
    uint64_t state;
} seeded_dice;

/* 0 to `count` - 1. */
uint32_t roll_below(seeded_dice *dice, uint32_t count);
tac_fixed roll_between(seeded_dice *dice, tac_fixed low, tac_fixed high);

/* Each part is within ±`reach`. */
tac_vec3 roll_vector(seeded_dice *dice, tac_fixed reach);

/* Not of unit length, and never zero. */
tac_quat roll_rotation(seeded_dice *dice);
