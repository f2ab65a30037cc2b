/* The C client: a session on TCP, UDP or WebSocket. It starts no thread and runs no loop of its own, and one
 * client is used by one thread at a time. docs/client.md is the manual. */
#pragma once

#include <tactus/impairment.h>
#include <tactus/session.h>

typedef struct tac_client tac_client;

/* Connects to "tcp://HOST:PORT", or udp://, ws:// or wss://, and waits for the answer to the join. The scheme
 * and the port are optional, and an IPv6 address goes in brackets. `join` may be NULL for the defaults. On
 * failure there is no client to close. */
TAC_API tac_status tac_client_connect(const char *url, const tac_join *join, tac_client **client,
                                      tac_error *error);

/* The same without waiting, except to look up a host's name. Polling then brings TAC_NOTICE_JOINED or
 * TAC_NOTICE_CLOSED. */
TAC_API tac_status tac_client_open(const char *url, const tac_join *join, tac_client **client,
                                   tac_error *error);

/* After tac_client_open: waits as tac_client_connect does. The notice is kept for the next poll. */
TAC_API tac_status tac_client_await_join(tac_client *client, tac_error *error);

/* Says that it is leaving. Poll on until TAC_NOTICE_CLOSED to get the last receipt, and then close it. */
TAC_API void tac_client_leave(tac_client *client);

/* Tells the server, if that can be done without waiting, and frees the client. */
TAC_API void tac_client_close(tac_client *client);

/* Sends a command, or queues it if the socket is full. Its spawns get the ids from tac_client_next_id
 * on. `sequence` gets the number that its answer will carry. `timing` and `sequence` may be NULL. */
TAC_API tac_status tac_client_send(tac_client *client, const tac_command *command, const tac_timing *timing,
                                   uint64_t *sequence, tac_error *error);
TAC_API tac_id tac_client_next_id(const tac_client *client);

/* As the tac_session calls of the same names. Inputs leave together, with the next frame, poll or flush. */
TAC_API tac_status tac_client_query(tac_client *client, uint64_t tick, const tac_query *queries,
                                    uint32_t count, uint64_t *echo, tac_error *error);
TAC_API tac_status tac_client_set_input(tac_client *client, tac_id body, const int16_t *axes,
                                        uint32_t axis_count, uint32_t buttons, tac_error *error);
TAC_API tac_status tac_client_say(tac_client *client, uint32_t to, const void *bytes, size_t size,
                                  uint64_t *sequence, tac_error *error);
TAC_API tac_status tac_client_lend(tac_client *client, tac_ref body, uint32_t to, tac_access access,
                                   uint64_t *sequence, tac_error *error);
TAC_API tac_status tac_client_set_interest(tac_client *client, const tac_interest *interest,
                                           tac_error *error);
TAC_API tac_status tac_client_frame(tac_client *client, tac_error *error);

/* Sends what is queued, without waiting or receiving. */
TAC_API void tac_client_flush(tac_client *client);

/* Puts a bad network in front of its own socket, in each direction, or changes the one that is there. */
TAC_API tac_status tac_client_impair(tac_client *client, const tac_impairment_config *config, uint64_t seed,
                                     tac_error *error);

/* Sends and receives until there is a notice, for at most `timeout` ms, and returns whether there is one.
 * With 0 it never waits. Call it every frame, because it also acknowledges, resends and resumes.
 * After TAC_NOTICE_CLOSED it returns false at once. */
TAC_API bool tac_client_poll(tac_client *client, uint32_t timeout, tac_notice *notice);

/* For reading bodies, poses and data. */
TAC_API const tac_session *tac_client_session(const tac_client *client);

/* For a loop of your own: poll until that returns false, then wait until the descriptor is readable, or
 * writable if the client wants that, or its patience, in ms, has run out. Ask for all three each time: the
 * descriptor changes when it resumes, and is -1 while there is none. */
TAC_API intptr_t tac_client_descriptor(const tac_client *client);
TAC_API bool tac_client_wants_to_write(const tac_client *client);
TAC_API uint32_t tac_client_patience(const tac_client *client);
