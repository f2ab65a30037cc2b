/* Any bytes as a key file, as a token, as claims behind a good signature, and as a request's headers. */
#include "fuzz/fuzz.h"

#include <tactus/internal/token.h>

#include "web/origins.h"

static const char secret[] = "a secret of thirty-two bytes, or more";

static void try_as_key_file(const uint8_t *bytes, size_t size)
{
    tac_keyring *ring = NULL;
    tac_error error;
    tac_status status = tac_keyring_read(bytes, size, &ring, &error);
    if (status != TAC_OK)
        require_clear_error(status, &error);
    tac_keyring_destroy(ring);
}

/* The fuzzer cannot sign, so none of its own tokens may open. */
static void try_as_token(const tac_keyring *ring, const char *text)
{
    tac_claims claims = tac_claims_default();
    tac_error error;
    tac_status status = tac_token_open(ring, text, NULL, &claims, &error);
    REQUIRE(status != TAC_OK);
    require_clear_error(status, &error);
}

static void try_as_claims(const tac_keyring *ring, const char *text)
{
    tac_buffer token = {0};
    tac_claims claims = tac_claims_default();
    tac_error error;
    tac_status status = tac_token_sign(ring, NULL, text, &token, &error);
    if (status == TAC_OK)
        status = tac_token_open(ring, (const char *)token.bytes, NULL, &claims, &error);
    if (status == TAC_OK)
        REQUIRE(claims.room[0] && tac_is_text(claims.room, strlen(claims.room)));
    else
        require_clear_error(status, &error);
    tac_buffer_free(&token);
}

static void try_as_headers(const char *text)
{
    const tac_origin_rules rules = {true, (char[]){"play.example"}, (char[]){"https://game.example"}};
    tac_error error;
    if (tac_origin_rules_check(&rules, text, "", &error) != TAC_OK)
        require_clear_error(TAC_ERROR_FORBIDDEN, &error);
    if (tac_origin_rules_check(&rules, "localhost", text, &error) != TAC_OK)
        require_clear_error(TAC_ERROR_FORBIDDEN, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static tac_keyring *ring;
    REQUIRE(ring || tac_keyring_read(secret, strlen(secret), &ring, NULL) == TAC_OK);
    char *text = calloc(size + 1, 1);
    REQUIRE(text != NULL);
    memcpy(text, bytes, size);
    try_as_key_file(bytes, size);
    try_as_token(ring, text);
    try_as_claims(ring, text);
    try_as_headers(text);
    free(text);
    return 0;
}
