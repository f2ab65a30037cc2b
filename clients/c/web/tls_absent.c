#include "web/tls.h"

static tac_status refuse(tac_error *error)
{
    return tac_fail(error, TAC_ERROR_VERSION, NULL,
                    "this client was built without TLS; wss:// needs OpenSSL and -DTACTUS_CLIENT_TLS=ON");
}

tac_status tac_tls_create(const char *authorities, tac_tls **tls, tac_error *error)
{
    (void)authorities;
    *tls = NULL;
    return refuse(error);
}

void tac_tls_destroy(tac_tls *tls)
{
    (void)tls;
}

bool tac_tls_start(tac_tls *tls, const char *host)
{
    (void)tls, (void)host;
    return false;
}

tac_status tac_tls_decrypt(tac_tls *tls, tac_bytes input, tac_buffer *plain, tac_error *error)
{
    (void)tls, (void)input, (void)plain;
    return refuse(error);
}

tac_status tac_tls_encrypt(tac_tls *tls, tac_buffer *plain, tac_buffer *output, tac_error *error)
{
    (void)tls, (void)plain, (void)output;
    return refuse(error);
}
