/* Requests that wait for their tick: a heap with the earliest on top. */
#pragma once

#include "simulation/request.h"

typedef struct tac_inbox {
    tac_requests heap;
} tac_inbox;

void tac_inbox_free(tac_inbox *inbox);

/* Room must have been reserved in the heap. */
void tac_inbox_add(tac_inbox *inbox, tac_request *request);

/* Appends those that are due by `tick`, in the order in which they run. If memory runs out they wait. */
void tac_inbox_take_due(tac_inbox *inbox, uint64_t tick, tac_requests *due);

/* Makes the issuer's commands that ask for this tick or an earlier one due at once. */
void tac_inbox_hurry(tac_inbox *inbox, uint32_t issuer, uint64_t tick);

/* Refuses the issuer's commands that ask for a tick after this one, which makes them due at once. */
void tac_inbox_cancel_later(tac_inbox *inbox, uint32_t issuer, uint64_t tick, const tac_error *cause);
