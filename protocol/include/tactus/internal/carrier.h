/* Joins a session to a UDP link, still with no socket or clock. Times are microseconds, on the clock whose
 * milliseconds the session gets. */
#pragma once

#include <tactus/internal/link.h>
#include <tactus/session.h>

/* Starts zeroed, but for its session, which must have been told of TAC_TRANSPORT_LATEST_LANE. It must not
 * move. Its owner passes datagrams to and from `link`. */
typedef struct tac_carrier {
    tac_session *session;
    tac_udp_link *link; /* NULL while there is none */
    uint32_t number;    /* the session's link number when it was dialled */
    tac_bytes unread;
} tac_carrier;

/* Drops the link without a word. */
TAC_API void tac_carrier_hang_up(tac_carrier *carrier);

/* Replaces the link with a new one, as tac_udp_dial. Call it when tac_session_link_number has changed to
 * something other than 0. False if memory ran out. */
TAC_API bool tac_carrier_dial(tac_carrier *carrier, const uint8_t seed[TAC_UDP_KEY_SIZE],
                              const uint8_t *server_key, uint64_t now);

/* As tac_session_receive, from both of the link's lanes. It also tells the session when the link ends. */
TAC_API bool tac_carrier_poll(tac_carrier *carrier, uint64_t now, tac_notice *notice);
