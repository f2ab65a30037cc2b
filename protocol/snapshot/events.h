#pragma once

#include <tactus/internal/wire.h>

/* Reads one event of a compact message. Its names point into the message. */
tac_status tac_event_read(const tac_node *map, tac_event *event, tac_error *error);
