/* The rules of the ops that belong to no feature, by the file that has them. */
#pragma once

#include "commands/rules.h"

/* spawn.c */
extern const tac_op_rules tac_spawn_rules, tac_despawn_rules;

/* move_body.c */
extern const tac_op_rules tac_set_velocity_rules, tac_set_pose_rules;

/* change_body.c */
extern const tac_op_rules tac_set_body_rules, tac_add_shapes_rules, tac_remove_shape_rules;

/* change_world.c */
extern const tac_op_rules tac_set_world_rules;

/* set_data.c */
extern const tac_op_rules tac_set_data_rules;

/* definitions.c */
extern const tac_op_rules tac_define_geometry_rules, tac_remove_geometry_rules, tac_define_material_rules,
    tac_define_channel_rules, tac_define_profile_rules;
