/* Hulls, meshes and height fields to play on. Their arrays last until the test ends. */
#pragma once

#include "engine/support/forms.h"

tac_shape cylinder(real radius, real half_height);
tac_shape rock(uint32_t points, real radius);

/* A square at y = 0, centred on the origin. */
tac_shape flat_mesh(uint32_t cells, real cell_size);

/* A closed cube of twelve triangles, seen from inside. */
tac_shape room_mesh(real side);

/* A square from the origin towards +x and +z. */
tac_shape land(uint32_t cells, real cell_size, real (*height)(real x, real z));
