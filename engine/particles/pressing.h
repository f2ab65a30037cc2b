/* Solving particles against their planes. Those of dynamic bodies are taken in turn, and the rest in parallel
 * and last, so that the ground has the last word. */
#pragma once

#include "particles/touches.h"

typedef enum tac_pressing {
    TAC_FIRST_PRESS, /* of a sweep. It starts from no impulse, which for a lone plane is exact. */
    TAC_LAST_PRESS,  /* adds to that, and then moves the planes on */
    TAC_BOUNCE       /* after the last sweep */
} tac_pressing;

void tac_press_touches(tac_grain_touches *touches, tac_pressing stage);
