/* Choosing the plane that cuts a piece in two. */
#pragma once

#include "import/convex/solid.h"

/* The cut that leaves the least volume in hulls. It also looks one cut ahead, since no single cut of a ring
 * gains anything. `deepest` is where the piece's hull stands farthest off. False if it cannot be cut. */
bool cli_choose_cut(const cli_facet_list *facets, point deepest, plane *cut);
