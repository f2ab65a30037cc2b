/* Brute force in long double. A figure's pieces are its triangles if it is a mesh or height field, and
 * otherwise the figure itself, which is then called WHOLE. */
#pragma once

#include "query/figures.h"

#define WHOLE TAC_NO_TRIANGLE

/* Below 0 inside a solid. */
real distance_to_piece(const figure *form, uint32_t piece, vec point);
real distance_to_figure(const figure *form, vec point);

/* The greatest that a point of the piece has along a unit direction, measured from `from`. */
real extent_along(const figure *form, uint32_t piece, vec direction, vec from);

/* Whether `probe`, with `skin` pared off its inner radius, stays off `form` as it slides along `travel`. */
bool stays_clear(const figure *form, const figure *probe, vec travel, real skin);
