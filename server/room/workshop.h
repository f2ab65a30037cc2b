/* Commands whose geometry must be built before they get a tick, and their issuers' later requests. */
#pragma once

#include "simulation/request.h"

/* One issuer's requests, in order. The first needs building. */
typedef struct tac_held_requests {
    tac_request *first, *last;
} tac_held_requests;

typedef struct tac_workshop {
    TAC_LIST(tac_held_requests) issuers; /* they take turns, from the front */
    size_t held;                         /* requests in all; the inbox keeps room for them */
    tac_settings limits;                 /* the world's */

    /* While there is one, its command and `fault` belong to the worker. */
    tac_request *building;
    tac_error fault;
} tac_workshop;
