/* Gravity, air and water on particles. */
#pragma once

#include "particles/swarm.h"

/* Sets the swarm's gains. */
void tac_feel_fields(const tac_swarm *swarm);
