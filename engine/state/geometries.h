/* A world's geometry: each held once, for as long as a shape or a name uses it. */
#pragma once

#include "state/world.h"

/* NULL if the world has none of that hash or name. */
const tac_geometry *tac_find_geometry(const tac_world *world, uint64_t hash);
const tac_geometry *tac_find_named_geometry(const tac_world *world, const char *name);

/* Takes over a reference to a geometry whose hash is new to the world, even if memory runs out. It must
 * then get a user. */
bool tac_admit_geometry(tac_world *world, const tac_geometry *geometry);
bool tac_has_unused_geometry(const tac_world *world);

/* Count the users of a geometry that the world holds; it goes with the last. Both take NULL. */
void tac_use_geometry(tac_world *world, const tac_geometry *geometry);
void tac_drop_geometry(tac_world *world, const tac_geometry *geometry);

/* The name is new, and there is room for it. */
void tac_name_geometry(tac_world *world, const char *name, const tac_geometry *geometry);
void tac_unname_geometry(tac_world *world, const char *name);

/* The world's own references, for copying and destroying it. */
void tac_retain_geometries(const tac_world *world);
void tac_release_geometries(const tac_world *world);
