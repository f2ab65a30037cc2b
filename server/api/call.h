/* A request on its way through the API. Once its caller is admitted and its body has come, a worker reads
 * that, the loop acts on it, and the reply waits for the room to have stored what was done. */
#pragma once

#include <jansson.h>

#include "api/api.h"
#include "web/web.h"

typedef struct tac_call tac_call;

typedef enum tac_route_access {
    TAC_ROUTE_KEYED,
    TAC_ROUTE_PUBLIC, /* it needs no key, unless it is given a query */
    TAC_ROUTE_PROBE   /* anyone, under any host name */
} tac_route_access;

typedef enum tac_route_body {
    TAC_BODY_SMALL, /* JSON; an empty body is {} */
    TAC_BODY_LARGE,
    TAC_BODY_BYTES
} tac_route_body;

typedef struct tac_route {
    const char *method, *path; /* as in docs/openapi.json */

    /* On the loop, once the room is not opening. `room` is NULL if there is none, unless it `needs_room`. */
    void (*act)(tac_call *call, tac_room *room);

    /* Before that, on a worker. A route without one takes no fields in its body. */
    tac_status (*read)(tac_call *call, tac_error *error);

    bool needs_room;
    tac_route_body body;
    tac_route_access access;
    const char *const *parameters; /* that its query may have, with NULL after the last */
    size_t state_size;
    void (*release)(void *state); /* may be NULL */
} tac_route;

enum { TAC_HTTP_STATUS_CLASSES = 6 };

struct tac_api {
    tac_web *web;
    tac_opener *opener;
    tac_hub *hub;
    tac_call *calls;
    uint64_t call_count;
    bool has_ended_calls;
    struct tac_journal *journals;
    uint64_t replies[TAC_HTTP_STATUS_CLASSES]; /* by the first digit of their status */
    uint64_t started;                          /* seconds since 1970 */
    uint64_t wound_down_by;                    /* in time awake; 0 until it stops listening */
    char url[96];
};

struct tac_call {
    tac_api *api;
    tac_call *next;
    tac_exchange *exchange; /* NULL once it has been answered, or its caller has gone */
    const tac_route *route;
    tac_room_name name;  /* in its path; may be empty */
    tac_room_name scope; /* the one room that its token opens; empty for all */
    uint64_t expires;    /* its token's date; 0 if it has none */
    uint64_t deadline;   /* in time awake; TAC_NEVER while its body comes, and once its reply has begun */
    char item[TAC_HTTP_TEXT_SIZE]; /* what follows the room in its path */
    char key[TAC_HTTP_TEXT_SIZE], last_event_id[TAC_HTTP_TEXT_SIZE], range[TAC_HTTP_TEXT_SIZE];

    /* While it is lent, these are another thread's, and it outlasts its caller. */
    bool is_lent;
    tac_buffer body, output;
    tac_arena arena;
    tac_node parameters, document;
    tac_error error;
    void *state; /* its route's; starts zeroed */
    tac_job job;
    void (*work)(tac_call *call), (*then)(tac_call *call);

    bool awaits_opening;
    tac_room *room; /* whose turns it hears of; may be NULL */
    void (*on_turn)(tac_call *call, tac_room *room);
    bool misses_turn; /* the next to end began too soon to hold its change */

    /* Each may be NULL. The first takes the place of a 504, and the second is called at each sweep too. */
    void (*on_deadline)(tac_call *call);
    void (*pump)(tac_call *call); /* writes more of a long reply */
};

/* ---- routes.c ---- */

void tac_api_begin(void *api, tac_exchange *exchange, const tac_http_head *head);
void tac_call_receive(void *call, tac_buffer *body, const tac_error *failure);

/* Acts, unless its room is opening; that is then tried again. */
void tac_call_proceed(tac_call *call);

/* ---- access.c ---- */

/* Sets its scope and expiry, or refuses it. */
bool tac_call_admit(tac_call *call, const tac_http_head *head, bool needs_key);

/* Whether the room is open, and within the call's scope. */
bool tac_call_may_list(const tac_call *call, const tac_room *room);

/* ---- call.c ---- */

/* Runs `work` on a worker, and `then` on the loop whether or not the caller is still there. */
void tac_call_lend(tac_call *call, void (*work)(tac_call *call), void (*then)(tac_call *call));
void tac_call_take_back(tac_call *call);

/* Has `on_turn` hear of each of the room's turns, its last included, until the call ends. */
void tac_call_watch(tac_call *call, tac_room *room, void (*on_turn)(tac_call *call, tac_room *room));

/* The same, after a change to the room. At each turn, the second then says whether the replay holds it. */
void tac_call_watch_change(tac_call *call, tac_room *room, void (*on_turn)(tac_call *call, tac_room *room));
bool tac_call_is_stored(tac_call *call, const tac_room *room);

/* These end it, and do nothing if it has ended. The first sends its `output`; the second takes `json` over.
 */
void tac_call_send(tac_call *call, tac_http_reply reply);
void tac_call_reply(tac_call *call, tac_http_status status, json_t *json);
void tac_call_fail(tac_call *call, tac_http_status status, const tac_error *error);
void tac_call_fail_with(tac_call *call, tac_http_reply reply, const tac_error *error);
void tac_call_forget_caller(void *call);

/* 400, unless the error is for want of memory or of the disk. */
void tac_call_fail_input(tac_call *call, const tac_error *error);

/* For a room that is closing or has closed. */
void tac_call_fail_closed(tac_call *call, const tac_room *room);

#define TAC_CALL_FAIL(call, http_status, ...)          \
    do {                                               \
        tac_error call_error;                          \
        tac_fail(&call_error, __VA_ARGS__);            \
        tac_call_fail(call, http_status, &call_error); \
    } while (0)

/* Starts a reply that its `pump` writes. False if the call has ended. */
bool tac_call_open(tac_call *call, tac_http_reply reply, uint64_t length, void (*pump)(tac_call *call));
void tac_call_close(tac_call *call);

/* ---- The routes, by file ---- */

extern const tac_route tac_route_list_rooms, tac_route_get_room;                   /* rooms.c */
extern const tac_route tac_route_create_room, tac_route_put_state;                 /* opening.c */
extern const tac_route tac_route_pause, tac_route_resume, tac_route_step;          /* control.c */
extern const tac_route tac_route_close_room, tac_route_kick;                       /* control.c */
extern const tac_route tac_route_submit;                                           /* commands.c */
extern const tac_route tac_route_query, tac_route_get_state, tac_route_get_bodies; /* reading.c */
extern const tac_route tac_route_events;                                           /* events.c */
extern const tac_route tac_route_list_replays, tac_route_get_replay;               /* replays.c */
extern const tac_route tac_route_metrics;                                          /* metrics.c */
extern const tac_route tac_route_health, tac_route_ready, tac_route_index,
    tac_route_description; /* about.c */

/* In rooms.c. Each word is one of `tac_api_room_states`. */
enum { TAC_API_ROOM_STATES = 7 };
extern const char *const tac_api_room_states[TAC_API_ROOM_STATES];
size_t tac_api_room_state(const tac_room *room);
void tac_call_reply_room(tac_call *call, tac_http_status status, const tac_room *room);

/* The name of the file that is being written, or NULL. */
const char *tac_api_live_replay(const tac_room *room);
