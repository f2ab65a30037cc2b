#pragma once

#include <tactus/internal/link.h>
#include <tactus/session.h>

/* The key that a UDP server must prove: the token's "server_key", or else the join's. `found` says whether
 * there is one. A token that cannot be read is an error, since it might name one. */
tac_status tac_find_server_key(const tac_join *join, uint8_t key[TAC_UDP_KEY_SIZE], bool *found,
                               tac_error *error);
