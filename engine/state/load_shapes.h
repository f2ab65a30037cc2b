/* Loads geometry, materials, channels and profiles, and holds each shape to them. */
#pragma once

#include "state/saved_reader.h"

/* Each reads the next object of its kind. A geometry is built again from its source. */
tac_status tac_load_geometry(tac_world *world, tac_saved_world *saved, tac_error *error);
tac_status tac_load_geometry_name(tac_world *world, tac_saved_world *saved, tac_error *error);
tac_status tac_load_material(tac_world *world, tac_saved_world *saved, tac_error *error);
tac_status tac_load_channel(tac_world *world, tac_saved_world *saved, tac_error *error);
tac_status tac_load_profile(tac_world *world, tac_saved_world *saved, tac_error *error);

/* Finds the geometry of a shape that has just been read, or refuses one that no command could have made. */
tac_status tac_complete_loaded_part(const tac_world *world, const tac_section_reader *section, tac_part *part,
                                    tac_error *error);
