/* OpenSSL keeps a queue of errors for each thread, which the game may use too. Each call here clears it
 * first, as SSL_get_error needs, and leaves it clear. */
#include "web/tls.h"

#include <stdlib.h>

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

enum { RECORD_SIZE = 16 * 1024 };

struct tac_tls {
    SSL_CTX *context;
    SSL *connection; /* it reads from and writes to memory */
};

static tac_status fail(const char *action, tac_error *error)
{
    const char *reason = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "%s: %s", action, reason ? reason : "no reason given");
}

#ifdef _WIN32
static void trust_system(SSL_CTX *context)
{
    (void)SSL_CTX_load_verify_store(context, "org.openssl.winstore:");
}
#else
/* OpenSSL looks where the system that built it keeps them, and a game runs on others. */
static void trust_system(SSL_CTX *context)
{
    static const char *const bundles[] = {"/etc/ssl/certs/ca-certificates.crt",
                                          "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
                                          "/etc/ssl/cert.pem"};
    bool chosen = getenv(X509_get_default_cert_file_env()) || getenv(X509_get_default_cert_dir_env());
    for (size_t i = 0; !chosen && i < sizeof bundles / sizeof *bundles; i++)
        if (SSL_CTX_load_verify_locations(context, bundles[i], NULL) == 1)
            return;
    (void)SSL_CTX_set_default_verify_paths(context);
}
#endif

static tac_status trust_only(SSL_CTX *context, const char *authorities, tac_error *error)
{
    BIO *text = BIO_new_mem_buf(authorities, -1);
    size_t count = 0;
    for (X509 *next; text && (next = PEM_read_bio_X509(text, NULL, NULL, "")); X509_free(next))
        count += X509_STORE_add_cert(SSL_CTX_get_cert_store(context), next) == 1;
    BIO_free(text);
    if (count > 0 && ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "authorities",
                    "expected the text of one or more certificates in PEM, and not a file's name");
}

tac_status tac_tls_create(const char *authorities, tac_tls **tls, tac_error *error)
{
    *tls = calloc(1, sizeof **tls);
    if (!*tls)
        return tac_out_of_memory(error);
    ERR_clear_error();
    SSL_CTX *context = (*tls)->context = SSL_CTX_new(TLS_client_method());
    if (!context || SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) != 1)
        return fail("cannot start TLS", error);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
    tac_status status = TAC_OK;
    if (authorities)
        status = trust_only(context, authorities, error);
    else
        trust_system(context);
    ERR_clear_error();
    return status;
}

void tac_tls_destroy(tac_tls *tls)
{
    if (!tls)
        return;
    SSL_free(tls->connection);
    SSL_CTX_free(tls->context);
    free(tls);
}

/* An address is not sent as the server's name (RFC 6066). */
static bool expect_host(SSL *connection, const char *host)
{
    X509_VERIFY_PARAM *demands = SSL_get0_param(connection);
    X509_VERIFY_PARAM_set_hostflags(demands, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS |
                                                 X509_CHECK_FLAG_NEVER_CHECK_SUBJECT);
    return X509_VERIFY_PARAM_set1_ip_asc(demands, host) == 1 ||
           (X509_VERIFY_PARAM_set1_host(demands, host, 0) == 1 &&
            SSL_set_tlsext_host_name(connection, host) == 1);
}

bool tac_tls_start(tac_tls *tls, const char *host)
{
    SSL_free(tls->connection);
    SSL *connection = tls->connection = SSL_new(tls->context);
    if (connection) {
        SSL_set0_rbio(connection, BIO_new(BIO_s_mem()));
        SSL_set0_wbio(connection, BIO_new(BIO_s_mem()));
        SSL_set_connect_state(connection);
    }
    bool ready =
        connection && SSL_get_rbio(connection) && SSL_get_wbio(connection) && expect_host(connection, host);
    ERR_clear_error();
    return ready;
}

/* Of a call that moved nothing. */
static tac_status judge(const SSL *connection, int result, tac_error *error)
{
    int cause = SSL_get_error(connection, result);
    long verdict = SSL_get_verify_result(connection);
    if (cause == SSL_ERROR_WANT_READ)
        return TAC_OK;
    if (cause == SSL_ERROR_ZERO_RETURN)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the server closed the connection without a goodbye");
    if (verdict == X509_V_OK)
        return fail(SSL_is_init_finished(connection) ? "TLS failed"
                                                     : "no TLS handshake; is this a wss:// port?",
                    error);
    ERR_clear_error();
    return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the server's certificate is not trusted: %s",
                    X509_verify_cert_error_string(verdict));
}

tac_status tac_tls_decrypt(tac_tls *tls, tac_bytes input, tac_buffer *plain, tac_error *error)
{
    size_t size = 0;
    ERR_clear_error();
    if (BIO_write_ex(SSL_get_rbio(tls->connection), input.bytes, input.size, &size) != 1)
        return fail("TLS failed", error);
    for (uint8_t *place; (place = tac_buffer_reserve(plain, RECORD_SIZE)); plain->size += size)
        if (SSL_read_ex(tls->connection, place, RECORD_SIZE, &size) != 1)
            return judge(tls->connection, 0, error);
    return tac_out_of_memory(error);
}

tac_status tac_tls_encrypt(tac_tls *tls, tac_buffer *plain, tac_buffer *output, tac_error *error)
{
    size_t size = 0;
    ERR_clear_error();
    int result = SSL_do_handshake(tls->connection);
    if (result == 1 && plain->size > 0)
        result = SSL_write_ex(tls->connection, plain->bytes, plain->size, &size);
    tac_buffer_consume(plain, size);
    tac_status status = result == 1 ? TAC_OK : judge(tls->connection, result, error);

    BIO *written = SSL_get_wbio(tls->connection);
    size_t waiting = BIO_ctrl_pending(written);
    uint8_t *place = waiting > 0 ? tac_buffer_reserve(output, waiting) : NULL;
    if (place && BIO_read_ex(written, place, waiting, &size) == 1)
        output->size += size;
    return status == TAC_OK ? tac_buffer_status(output, error) : status;
}
