/* The certificate that TLS presents, kept in step with its files. libwebsockets can reload one too, but
 * reports no failure, and would be left with a new certificate and an old key halfway through a renewal. */
#pragma once

#include <openssl/ssl.h>

#include "loop/chore.h"

typedef struct tac_certificate_chain {
    X509 *leaf;
    STACK_OF(X509) * issuers;
    EVP_PKEY *key;
} tac_certificate_chain;

/* Starts zeroed. While the chore is busy, the fields under it are its worker's. */
typedef struct tac_certificate {
    tac_context *context;
    char *chain_path, *key_path;
    tac_certificate_chain current;

    tac_chore reload;
    uint8_t files_hash[32];
    tac_certificate_chain loaded;
    tac_error failure, last_failure;
} tac_certificate;

/* It must be freed even after a failure. */
tac_status tac_certificate_init(tac_certificate *certificate, tac_context *context,
                                const tac_server_config *config, tac_error *error);
void tac_certificate_free(tac_certificate *certificate);

/* Makes each new connection of `tls` take the certificate that is current then. */
void tac_certificate_lend(tac_certificate *certificate, SSL_CTX *tls);

void tac_certificate_poll(tac_certificate *certificate, uv_loop_t *loop);
