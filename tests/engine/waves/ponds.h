/* Making and reading waves. */
#pragma once

#include "engine/support/forms.h"
#include "engine/support/twins.h"

/* About the origin, with the default damping and smoothing. */
tac_command pond_of(real length, real width, real spacing, real depth);
tac_command undamped(tac_command pond);

typedef struct surface {
    uint32_t columns, rows;
    real spacing;
    vec low;
    real *heights; /* in the world; they last until the test ends */
    real mean, highest, lowest;
} surface;

surface surface_of(const tac_world *world, tac_id medium);
real height_at(const surface *seen, real x, real z);

/* The mean x of the crests of the first row that lie past `from`, by the square of their height. */
real crest_past(const surface *seen, real from);

void push_water(tac_world *world, tac_id medium, vec at, real radius, vec velocity);
tac_shape with_density(tac_shape shape, real density);
