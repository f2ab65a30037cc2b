/* One HTTP request and its reply, for a listener that has a service in place of pages and WebSockets. */
#pragma once

#include <tactus/internal/wire.h>

typedef struct tac_web_connection tac_exchange;

typedef enum tac_http_status {
    TAC_HTTP_OK = 200,
    TAC_HTTP_CREATED = 201,
    TAC_HTTP_ACCEPTED = 202,
    TAC_HTTP_NO_CONTENT = 204,
    TAC_HTTP_PARTIAL = 206,
    TAC_HTTP_BAD_REQUEST = 400,
    TAC_HTTP_UNAUTHORIZED = 401,
    TAC_HTTP_FORBIDDEN = 403,
    TAC_HTTP_NOT_FOUND = 404,
    TAC_HTTP_WRONG_METHOD = 405,
    TAC_HTTP_CONFLICT = 409,
    TAC_HTTP_TOO_LARGE = 413,
    TAC_HTTP_BAD_RANGE = 416,
    TAC_HTTP_REFUSED = 422,
    TAC_HTTP_TOO_MANY = 429,
    TAC_HTTP_FAILED = 500,
    TAC_HTTP_UNAVAILABLE = 503,
    TAC_HTTP_TIMEOUT = 504
} tac_http_status;

enum { TAC_HTTP_TEXT_SIZE = 256, TAC_HTTP_CREDENTIAL_SIZE = 8192 };

/* Each text is empty if the request lacks it. */
typedef struct tac_http_head {
    const char *method; /* "GET" for HEAD too */
    const char *address;
    char path[TAC_HTTP_TEXT_SIZE], query[TAC_HTTP_TEXT_SIZE]; /* decoded; commas part the query's items */
    char authorization[TAC_HTTP_CREDENTIAL_SIZE];
    char idempotency_key[TAC_HTTP_TEXT_SIZE], last_event_id[TAC_HTTP_TEXT_SIZE], range[TAC_HTTP_TEXT_SIZE];
    tac_error flaw;      /* in its form, so that it must be refused */
    tac_error strangers; /* why the rules on hosts and origins would turn it away */
} tac_http_head;

/* `begin` hears of each request. It replies, or gives the exchange an owner, to whom the rest then go. */
typedef struct tac_http_service {
    void (*begin)(void *context, tac_exchange *exchange, const tac_http_head *head);
    void *context;

    /* It may take the body over. After a `failure`, TAC_ERROR_LIMIT for one that is too large, there is none.
     */
    void (*receive)(void *owner, tac_buffer *body, const tac_error *failure);
    void (*drained)(void *owner); /* all that was written has gone */
    void (*lose)(void *owner);    /* the connection has closed, and the exchange with it */
} tac_http_service;

typedef struct tac_http_reply {
    tac_http_status status;
    const char *type;
    const char *headers; /* whole lines; may be NULL */
} tac_http_reply;

void tac_exchange_own(tac_exchange *exchange, void *owner);

/* Within `begin`, or the body is not kept. `receive` follows, perhaps before this returns. */
void tac_exchange_read_body(tac_exchange *exchange, uint64_t limit);

/* Ends the exchange. It takes the body over. */
void tac_exchange_reply(tac_exchange *exchange, tac_http_reply reply, tac_buffer *body);

#define TAC_HTTP_ENDLESS UINT64_MAX

/* Starts a reply that is written piece by piece. False if that has ended the exchange, as it does for HEAD.
 */
bool tac_exchange_open(tac_exchange *exchange, tac_http_reply reply, uint64_t length);
void tac_exchange_write(tac_exchange *exchange, const void *bytes, size_t size);
size_t tac_exchange_unsent(const tac_exchange *exchange);

/* Ends it. The connection closes once all has gone. */
void tac_exchange_close(tac_exchange *exchange);
