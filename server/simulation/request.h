#pragma once

#include <tactus/internal/grants.h>
#include <tactus/internal/list.h>
#include <tactus/internal/wire.h>

#include "base/tuple.h"

/* The numbers are stored and never change. */
typedef enum tac_request_kind {
    TAC_REQUEST_JOIN,
    TAC_REQUEST_COMMAND,
    TAC_REQUEST_MESSAGE,
    TAC_REQUEST_LOAN,
    TAC_REQUEST_LEAVE,
    TAC_REQUEST_RETURN /* of a client who has forgotten all, and must be told of its loans again */
} tac_request_kind;

/* Something that an issuer wants done at a tick, from its receipt until its answer. */
typedef struct tac_request {
    tac_request_kind kind;
    uint32_t issuer;
    tac_role role;
    tac_grants grants;
    uint64_t sequence;
    uint64_t asked, expires, arrived; /* ticks; the first two are 0 if not given */
    uint64_t weight;                  /* bytes that count against its issuer's queue */

    uint64_t ids_before;      /* how many its issuer had used */
    struct tac_request *next; /* while it is held for building */

    bool hurried;     /* its sender is leaving, and cannot wait for the tick that it asked for */
    bool has_command; /* not if it was malformed */
    tac_command command;

    uint32_t to;       /* of a message or loan */
    tac_bytes payload; /* a message, or the hash of a joiner's secret */
    tac_ref body;      /* to lend */
    tac_access access;

    tac_status status; /* a refusal at the door travels with it, to be recorded and answered in turn */
    const char *field;
    const char *text; /* why it was refused, who joined, or why they left */
    tac_id spawned;
    tac_arena arena;
} tac_request;

typedef tac_request *tac_request_pointer;
typedef TAC_LIST(tac_request_pointer) tac_requests;

/* NULL if memory ran out. */
tac_request *tac_request_create(tac_request_kind kind, uint32_t issuer, tac_role role);
void tac_request_destroy(tac_request *request);

/* Destroys every request and keeps the list's memory. */
void tac_requests_clear(tac_requests *requests);

/* Keeps a copy. */
void tac_request_set_text(tac_request *request, const char *text);
void tac_request_refuse(tac_request *request, const tac_error *error);

/* Takes what a "message" or "lend" holds. False if memory ran out. */
bool tac_request_fill(tac_request *request, const tac_message *message);

/* In stored_request.c. Its grants are not kept. The second adds one to the list, even if it then fails. */
void tac_request_pack(const tac_request *request, tac_buffer *out);
tac_status tac_request_unpack(tac_tuple tuple, tac_requests *requests, tac_error *error);

/* Whether it has a sequence number, and so gets an answer. */
static inline bool tac_request_is_numbered(const tac_request *request)
{
    return request->kind != TAC_REQUEST_JOIN && request->kind != TAC_REQUEST_LEAVE &&
           request->kind != TAC_REQUEST_RETURN;
}

static inline tac_request_kind tac_request_kind_of(tac_message_type type)
{
    if (type == TAC_MESSAGE_MESSAGE)
        return TAC_REQUEST_MESSAGE;
    return type == TAC_MESSAGE_LEND ? TAC_REQUEST_LOAN : TAC_REQUEST_COMMAND;
}
