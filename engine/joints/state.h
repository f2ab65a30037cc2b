/* Joints in the state table, and in a saved world. */
#pragma once

#include "state/saved_reader.h"

extern const tac_kind tac_joint_kind, tac_joint_impulse_kind, tac_joint_axis_kind, tac_path_point_kind;

tac_status tac_load_joint(tac_world *world, tac_saved_world *saved, tac_error *error);
tac_status tac_load_joint_impulse(tac_world *world, tac_saved_world *saved, tac_error *error);

/* Once all rows are in. */
tac_status tac_complete_loaded_joints(tac_world *world, tac_error *error);
