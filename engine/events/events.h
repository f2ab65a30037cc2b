/* The parts that events play in a step, in order.
 *
 * No command makes an event. A step compares the world with what has been reported, which is state: the
 * meetings, and each body's `reported_asleep`. So a save between a command and a step loses nothing. */
#pragma once

#include "state/world.h"

/* Reserves all that the rest can need, once the tick's pairs are known. Changes no state. */
tac_status tac_prepare_events(tac_world *world, tac_error *error);

/* Just before the solve. From here on, `awake` may only grow until the events have been found. */
void tac_note_starts(tac_world *world);

/* Once bodies have moved and fallen asleep, and before their colliders follow them. */
void tac_find_events(tac_world *world);

/* Despawns the bodies that have left the world, ends the meetings of all that have gone, and sorts. */
void tac_finish_events(tac_world *world);
