/* Requests that wait for their tick: a heap with the earliest on top. */
#pragma once

#include "simulation/request.h"

typedef struct tac_inbox {
    tac_requests heap;
    tac_requests arrivals; /* those of the heap that have come since tac_inbox_take_due */
} tac_inbox;

void tac_inbox_free(tac_inbox *inbox);

/* 0 if it is due at once. */
uint64_t tac_inbox_due_tick(const tac_request *request);

/* Places must have been reserved for what is added. */
bool tac_inbox_reserve(tac_inbox *inbox, size_t more);
void tac_inbox_add(tac_inbox *inbox, tac_request *request);

/* Appends those that are due by `tick`, in the order in which they run. If memory runs out they wait. */
void tac_inbox_take_due(tac_inbox *inbox, uint64_t tick, tac_requests *due);

/* Makes the issuer's commands that ask for this tick or an earlier one due at once. */
void tac_inbox_hurry(tac_inbox *inbox, uint32_t issuer, uint64_t tick);

/* Refuses the issuer's commands that ask for a tick after this one, which makes them due at once. */
void tac_inbox_cancel_later(tac_inbox *inbox, uint32_t issuer, uint64_t tick, const tac_error *cause);
