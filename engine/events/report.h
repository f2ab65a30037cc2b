/* The list of a step's events. Room has been reserved for all that it can report. */
#pragma once

#include "state/world.h"

void tac_report_body(tac_world *world, tac_event_type type, const tac_body_state *body);

/* The event has the meeting's bodies, point and normal. Returns it, for the caller to add to. */
tac_kept_event *tac_report_meeting(tac_world *world, tac_event_type type, uint32_t slot);

/* Reports the end of a meeting, after any hit that it still owes, and removes it. */
void tac_close_meeting(tac_world *world, uint32_t slot);

/* Takes room for half of them from the scratch. */
void tac_sort_events(tac_world *world);
