/* What a token says. Claims that are not ours are skipped, since a backend's library adds its own. */
#include "token/claims.h"

#include <stdio.h>

#include <sodium.h>

#include "token/base64url.h"

/* The year 5138. A count of milliseconds since 1970 is larger. */
#define LAST_DATE 1e11

/* Many backends number their players. */
static tac_status read_name(const tac_node *node, const char *field, char *name, tac_error *error)
{
    uint64_t number = 0;
    if (tac_node_whole(node, field, 0, TAC_MAX_ID, &number, NULL) == TAC_OK) {
        (void)snprintf(name, TAC_TOKEN_NAME_SIZE, "%llu", (unsigned long long)number);
        return TAC_OK;
    }
    const char *text = NULL;
    tac_status status = tac_node_text(node, field, &text, error);
    if (status != TAC_OK)
        return status;
    if (node->count == 0 || node->count >= TAC_TOKEN_NAME_SIZE)
        return tac_fail(error, TAC_ERROR_INVALID, field, "must be 1 to %u bytes",
                        (uint32_t)TAC_TOKEN_NAME_SIZE - 1);
    memcpy(name, text, node->count + 1);
    return TAC_OK;
}

static tac_status read_date(const tac_node *node, const char *field, uint64_t *date, tac_error *error)
{
    if (!node || node->type != TAC_NODE_REAL || node->real < 0 || node->real > LAST_DATE)
        return tac_node_mismatch(node, field, "seconds, not milliseconds, since 1970", error);
    *date = (uint64_t)node->real;
    return TAC_OK;
}

static tac_status read_ticket(const tac_node *node, uint8_t *ticket, tac_error *error)
{
    char number[TAC_TOKEN_NAME_SIZE];
    const char *text = node->type == TAC_NODE_TEXT ? node->text : number;
    tac_status status = text == number ? read_name(node, "jti", number, error) : TAC_OK;
    if (status == TAC_OK)
        crypto_generichash(ticket, TAC_TOKEN_TICKET_SIZE, (const uint8_t *)text, strlen(text), NULL, 0);
    return status;
}

static tac_status read_server_key(const tac_node *node, tac_claims *claims, tac_error *error)
{
    claims->has_server_key = true;
    if (node->type == TAC_NODE_TEXT &&
        tac_base64url_read_exactly(node->text, claims->server_key, TAC_SERVER_KEY_SIZE))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "server_key",
                    "expected 32 bytes in base64url, which is 43 characters");
}

static tac_status read_optional_claims(const tac_node *payload, tac_claims *claims, tac_error *error)
{
    const tac_node *player = tac_claim_find(payload, "sub"), *start = tac_claim_find(payload, "nbf");
    const tac_node *id = tac_claim_find(payload, "jti"), *key = tac_claim_find(payload, "server_key");
    const tac_node *grants = tac_claim_find(payload, "grants"), *issued = tac_claim_find(payload, "iat");
    tac_status status = player ? read_name(player, "sub", claims->player, error) : TAC_OK;
    if (status == TAC_OK && start)
        status = read_date(start, "nbf", &claims->not_before, error);
    if (status == TAC_OK && issued)
        status = read_date(issued, "iat", &claims->issued, error);
    if (status == TAC_OK && id)
        status = read_ticket(id, claims->ticket, error);
    if (status == TAC_OK && key)
        status = read_server_key(key, claims, error);
    if (status == TAC_OK && grants) {
        status = tac_claims_read_grants(grants, claims, error);
        if (status != TAC_OK)
            tac_error_within(error, "grants");
    }
    return status;
}

tac_status tac_claims_read(const tac_node *payload, tac_claims *claims, tac_error *error)
{
    tac_status status = tac_node_expect(payload, TAC_NODE_MAP, NULL, error);
    if (status == TAC_OK)
        status = read_name(tac_claim_find(payload, "room"), "room", claims->room, error);
    if (status == TAC_OK)
        status = read_date(tac_claim_find(payload, "exp"), "exp", &claims->expires, error);
    return status == TAC_OK ? read_optional_claims(payload, claims, error) : status;
}

/* RFC 7519 has a token refused by whoever its "aud" does not name. An audience that was set must be named. */
tac_status tac_claims_check_audience(const tac_node *payload, const char *audience, tac_error *error)
{
    const tac_node *claim = tac_claim_find(payload, "aud");
    if (!claim && !audience)
        return TAC_OK;
    const char *wanted = audience ? audience : TAC_DEFAULT_AUDIENCE;
    bool is_list = claim && claim->type == TAC_NODE_LIST;
    const tac_node *names = is_list ? claim->items : claim;
    for (uint32_t i = 0; claim && i < (is_list ? claim->count : 1); i++)
        if (names[i].type == TAC_NODE_TEXT && strcmp(names[i].text, wanted) == 0)
            return TAC_OK;
    return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token's \"aud\" does not name %q", wanted);
}

tac_status tac_claims_check_date(const tac_claims *claims, uint64_t date, uint64_t leeway, tac_error *error)
{
    if (date >= claims->expires)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token expired %U s ago",
                        date - claims->expires);
    uint64_t start = claims->not_before > claims->issued ? claims->not_before : claims->issued;
    if (start > date + leeway)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token is not valid for another %U s",
                        start - date);
    return TAC_OK;
}
