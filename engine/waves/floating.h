/* What waves do to bodies. */
#pragma once

#include "media/medium.h"

/* Adds buoyancy and drag to this tick's pushes. They are solved with the contacts, so a raft bears its load.
 */
void tac_float_on_waves(tac_world *world);

/* Wakes the bodies in a pond that has just come, or is about to go. */
void tac_wake_floaters(tac_world *world, const tac_medium *medium);
