/* What a player holds down. Characters, vehicles, joints and forces read it at every tick. */
#pragma once

#include <tactus/base.h>

enum { TAC_AXES = 8, TAC_AXIS_STEPS = 32767 };

/* All zero is neutral, and is what a body has until it is given another. */
typedef struct tac_input {
    int16_t axes[TAC_AXES]; /* each from -1 to 1, times TAC_AXIS_STEPS */
    uint32_t buttons;       /* a bit for each */
} tac_input;

/* Gives the command's body that input. */
typedef struct tac_set_input {
    int16_t axes[TAC_AXES];
    uint32_t buttons;
} tac_set_input;

/* The nearest axis value to a number, which is clamped to ±1 first. */
static inline int16_t tac_axis_from_fixed(tac_fixed value)
{
    tac_fixed size = value < -TAC_ONE || value > TAC_ONE ? TAC_ONE : value < 0 ? -value : value;
    int64_t steps = (size * TAC_AXIS_STEPS + TAC_ONE / 2) >> 32;
    return (int16_t)(value < 0 ? -steps : steps);
}

static inline tac_fixed tac_axis_to_fixed(int16_t axis)
{
    return TAC_ONE * axis / TAC_AXIS_STEPS;
}

TAC_API tac_input tac_world_input(const tac_world *world, tac_id body);
