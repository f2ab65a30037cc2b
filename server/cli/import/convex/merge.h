/* Joining hulls again, where cutting went further than it had to or than the budget allows. */
#pragma once

#include "import/convex/decompose.h"
#include "import/convex/solid.h"

/* Hulls keep this many points at least until the last step, so that errors do not pile up. */
enum { CLI_WORKING_POINTS = 256 };

/* Joins the pair whose common hull stands off least, while that is within the tolerance or there are too
 * many hulls. */
void cli_merge_hulls(const cli_solid *solid, const cli_decomposing *settings, cli_hull_list *hulls);
