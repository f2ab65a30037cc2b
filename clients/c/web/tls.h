/* A client's end of TLS, with no socket. It is tls_openssl.c, or tls_absent.c in a build without OpenSSL. */
#pragma once

#include <tactus/internal/wire.h>

typedef struct tac_tls tac_tls;

/* `authorities` is PEM, or NULL for the system's. It must be destroyed even after a failure. */
tac_status tac_tls_create(const char *authorities, tac_tls **tls, tac_error *error);
void tac_tls_destroy(tac_tls *tls);

/* Starts afresh, with a server that must prove this name or address. False if memory ran out. */
bool tac_tls_start(tac_tls *tls, const char *host);

/* Takes bytes from the socket, and appends what they say to `plain`. What came before a failure is good. */
tac_status tac_tls_decrypt(tac_tls *tls, tac_bytes input, tac_buffer *plain, tac_error *error);

/* Appends all that should go to the socket. It takes nothing from `plain` until the server has proved itself.
 */
tac_status tac_tls_encrypt(tac_tls *tls, tac_buffer *plain, tac_buffer *output, tac_error *error);
