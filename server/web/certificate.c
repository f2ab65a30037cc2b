#include "web/certificate.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <sodium.h>

#include "token/key_files.h"

static void free_chain(tac_certificate_chain *chain)
{
    X509_free(chain->leaf);
    sk_X509_pop_free(chain->issuers, X509_free);
    EVP_PKEY_free(chain->key);
    *chain = (tac_certificate_chain){0};
}

/* Given this for a passphrase, OpenSSL does not ask for one at the terminal. */
static void *no_passphrase(void)
{
    return (char *)"";
}

/* False unless there is one at least, and the last is whole. */
static bool read_certificates(const tac_buffer *file, tac_certificate_chain *chain)
{
    BIO *source = BIO_new_mem_buf(file->bytes, (int)file->size);
    chain->issuers = sk_X509_new_null();
    for (X509 *next; source && (next = PEM_read_bio_X509(source, NULL, NULL, no_passphrase())) != NULL;)
        if (sk_X509_push(chain->issuers, next) <= 0)
            X509_free(next);
    BIO_free(source);
    chain->leaf = sk_X509_shift(chain->issuers);
    return chain->leaf && ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
}

static bool read_key(const tac_buffer *file, tac_certificate_chain *chain)
{
    BIO *source = BIO_new_mem_buf(file->bytes, (int)file->size);
    chain->key = source ? PEM_read_bio_PrivateKey(source, NULL, NULL, no_passphrase()) : NULL;
    BIO_free(source);
    return chain->key != NULL;
}

/* NULL if TLS will take it. It refuses a key or a signature that is too weak, for one. */
static const char *objection_to(const tac_certificate_chain *chain)
{
    ERR_clear_error();
    SSL_CTX *trial = SSL_CTX_new(TLS_server_method());
    bool taken = trial && SSL_CTX_use_cert_and_key(trial, chain->leaf, chain->key, chain->issuers, 1) == 1;
    SSL_CTX_free(trial);
    if (taken)
        return NULL;
    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    return reason ? reason : "no reason was given";
}

static tac_status parse(tac_certificate *certificate, const tac_buffer *chain_file,
                        const tac_buffer *key_file, tac_error *error)
{
    tac_certificate_chain *chain = &certificate->loaded;
    if (!read_certificates(chain_file, chain))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "%s: expected whole certificates in PEM, the server's own first",
                        certificate->chain_path);
    if (!read_key(key_file, chain))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "%s: expected a private key in PEM, with no passphrase", certificate->key_path);
    if (X509_check_private_key(chain->leaf, chain->key) != 1)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "%s: is not the key of the first certificate in %s",
                        certificate->key_path, certificate->chain_path);
    const char *objection = objection_to(chain);
    return objection ? tac_fail(error, TAC_ERROR_INVALID, NULL, "%s: TLS will not use it: %s",
                                certificate->chain_path, objection)
                     : TAC_OK;
}

static tac_status read_file(const char *path, tac_buffer *bytes, tac_error *error)
{
    return tac_error_in_file(error, tac_read_key_file(path, bytes, error), path);
}

/* Leaves `loaded` empty if the files are bad, or are as they were when they last were good. */
static void load(void *context)
{
    tac_certificate *certificate = context;
    tac_error *failure = &certificate->failure;
    *failure = (tac_error){0};
    tac_buffer chain = {0}, key = {0};
    if (read_file(certificate->chain_path, &chain, failure) == TAC_OK &&
        read_file(certificate->key_path, &key, failure) == TAC_OK) {
        uint8_t of_key[sizeof certificate->files_hash], hash[sizeof of_key];
        crypto_generichash(of_key, sizeof of_key, key.bytes, key.size, NULL, 0);
        crypto_generichash(hash, sizeof hash, chain.bytes, chain.size, of_key, sizeof of_key);
        if (memcmp(hash, certificate->files_hash, sizeof hash) != 0 &&
            parse(certificate, &chain, &key, failure) == TAC_OK)
            memcpy(certificate->files_hash, hash, sizeof hash);
        sodium_memzero(key.bytes, key.size);
    }
    if (failure->status != TAC_OK)
        free_chain(&certificate->loaded);
    ERR_clear_error();
    tac_buffer_free(&chain);
    tac_buffer_free(&key);
}

static void make_current(tac_certificate *certificate)
{
    free_chain(&certificate->current);
    certificate->current = certificate->loaded;
    certificate->loaded = (tac_certificate_chain){0};
    if (X509_cmp_current_time(X509_get0_notAfter(certificate->current.leaf)) < 0)
        TAC_LOG(certificate->context, TAC_LOG_WARNING, "%s: the certificate has expired",
                certificate->chain_path);
}

static void take_reloaded(void *context)
{
    tac_certificate *certificate = context;
    tac_warn_once(certificate->context, &certificate->last_failure, &certificate->failure,
                  "the certificate stays as it was");
    if (!certificate->loaded.leaf)
        return;
    TAC_LOG(certificate->context, TAC_LOG_INFO, "the certificate has changed");
    make_current(certificate);
}

tac_status tac_certificate_init(tac_certificate *certificate, tac_context *context,
                                const tac_server_config *config, tac_error *error)
{
    certificate->context = context;
    certificate->chain_path = strdup(config->tls_certificate_file);
    certificate->key_path =
        strdup(config->tls_key_file ? config->tls_key_file : config->tls_certificate_file);
    if (!certificate->chain_path || !certificate->key_path)
        return tac_out_of_memory(error);
    load(certificate);
    if (!certificate->loaded.leaf)
        return tac_fail(error, certificate->failure.status, NULL, "%s", certificate->failure.message);
    make_current(certificate);
    if (tac_can_reload(certificate->chain_path) && tac_can_reload(certificate->key_path))
        certificate->reload = (tac_chore){.work = load, .finish = take_reloaded, .context = certificate};
    return TAC_OK;
}

void tac_certificate_free(tac_certificate *certificate)
{
    free_chain(&certificate->current);
    free(certificate->chain_path);
    free(certificate->key_path);
}

static int present(SSL *connection, void *context)
{
    const tac_certificate_chain *chain = context;
    return SSL_use_cert_and_key(connection, chain->leaf, chain->key, chain->issuers, 1);
}

void tac_certificate_lend(tac_certificate *certificate, SSL_CTX *tls)
{
    SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION);
    SSL_CTX_set_options(tls, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_cert_cb(tls, present, &certificate->current);
}

void tac_certificate_poll(tac_certificate *certificate, uv_loop_t *loop)
{
    uint64_t now = certificate->context->now;
    if (tac_chore_is_ready(&certificate->reload, now))
        tac_chore_start(&certificate->reload, loop, now + TAC_RELOAD_INTERVAL);
}
