/* Looks up what a stated shape names. Each shape has passed the command table's checks, and is of this
 * build's size. None of this changes the world. */
#pragma once

#include "state/world.h"

/* With the default material, and no channel yet. */
tac_part tac_plain_part(const tac_shape *shape, const tac_geometry *geometry);

/* With its materials and responses too. */
tac_status tac_resolve_part(const tac_world *world, const tac_shape *shape, const tac_geometry *geometry,
                            tac_body_type body_type, tac_part *part, tac_error *error);

/* Gives the caller a reference to the geometry that a hull, mesh or height field holds. It is the world's own
 * if the world has the same. */
tac_status tac_resolve_geometry(const tac_world *world, const tac_shape *shape, const tac_geometry **geometry,
                                tac_error *error);

tac_status tac_refuse_geometry_name(const char *field, const char *name, tac_error *error);
