/* The HTTP exchange that opens a WebSocket (RFC 6455, section 4.1). */
#pragma once

#include <tactus/internal/wire.h>

#include "url.h"

enum { TAC_UPGRADE_NONCE_SIZE = 16, TAC_UPGRADE_ACCEPT_SIZE = 29 /* with its NUL */ };

/* Appends the request. `accept` gets what the reply must say. */
void tac_upgrade_write(const tac_url *url, const uint8_t nonce[TAC_UPGRADE_NONCE_SIZE], tac_buffer *out,
                       char accept[TAC_UPGRADE_ACCEPT_SIZE]);

/* `size` gets that of the reply at the front of `input`, or 0 if more must come. */
tac_status tac_upgrade_read(tac_bytes input, const char *accept, size_t *size, tac_error *error);
