/* The limits, motors and springs that a command gives a joint. */
#pragma once

#include "commands/optional.h"
#include "joints/measure.h"

/* Of which only the type need be set. */
tac_status tac_check_tuning(const tac_joint_state *joint, const tac_joint_tuning *tuning, tac_error *error);

/* Needs room for a row on each axis. */
void tac_tune_joint(tac_world *world, uint32_t slot, const tac_joint_tuning *tuning);
void tac_tune_axis(tac_world *world, tac_joint_state *joint, uint32_t axis, const tac_drive *drive);

/* One that changes nothing. */
static inline tac_drive no_drive(void)
{
    return tac_joint_axis_default(TAC_MAIN_AXIS).drive;
}
