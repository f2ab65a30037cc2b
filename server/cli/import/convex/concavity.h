/* How far a hull stands off a solid: the greatest distance to the solid from a point of the hull's surface.
 * A lid over a mug scores the mug's radius, however little volume it adds. The idea of measuring what a
 * collision would feel is from CoACD (Wei, Liu, Ling and Su, 2022). */
#pragma once

#include "import/convex/solid.h"

typedef struct cli_concavity {
    double depth;
    point deepest;

} cli_concavity;

/* The true depth is at most a tenth more than the one returned, or than `tolerance`. The search ends early
 * once it has passed `too_deep`. */
cli_concavity cli_concavity_of(const cli_solid *solid, const cli_mesh *hull, double tolerance,
                               double too_deep);

/* A quick lower bound, from the middles of a few faces. */
cli_concavity cli_concavity_at_least(const cli_solid *solid, const cli_mesh *hull, double too_deep);
