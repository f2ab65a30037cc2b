#pragma once

#include "collision/narrow/approach.h"

/* As tac_meet, for a mesh or height field as A. Returns how many touches it found. */
uint32_t tac_meet_triangles(const tac_approach *approach, tac_touch touches[TAC_MAX_PATCHES]);
