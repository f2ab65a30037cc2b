/* Making and reading joints through the public API. */
#pragma once

#include "engine/support/worlds.h"

/* `a` may be TAC_NO_ID for the world. */
tac_command joint_command(tac_joint_type type, tac_id a, tac_id b, vec anchor);
tac_command axle_command(tac_joint_type type, tac_id a, tac_id b, vec anchor, vec axis);
tac_command set_joint_command(tac_id joint);
void limit_drive(tac_drive *drive, real low, real high);

tac_joint_info look_at_joint(const tac_world *world, tac_id joint);

/* Between its two anchors. */
real joint_gap(const tac_world *world, tac_id joint);
real widest_joint_gap(const tac_world *world);

/* The last step's first event of a type. Its type is 0 if there was none. */
tac_event find_event(const tac_world *world, tac_event_type type);
