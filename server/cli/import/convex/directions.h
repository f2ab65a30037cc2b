/* Where a piece is worth cutting, to judge by its shape alone. */
#pragma once

#include "import/convex/solid.h"

/* The axes along which the points spread most and least. */
void cli_principal_axes(const point_list *points, point axes[3]);

/* The planes that hold most of the facets' area, largest first, less those with no point in front or
 * none behind. Returns how many it wrote. */
size_t cli_main_planes(const cli_facet_list *facets, const point_list *points, plane *planes,
                       size_t capacity);
