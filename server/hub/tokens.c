/* What a token lets its bearer do on this server, and using it up. */
#include "hub/keys.h"

#include "token/spent_file.h"

static tac_status check_place(const tac_keys *keys, const tac_claims *claims, const char *room,
                              tac_error *error)
{
    if (claims->has_server_key && memcmp(claims->server_key, keys->identity_public, TAC_SERVER_KEY_SIZE) != 0)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token's \"server_key\" is another server's");
    if (room && strcmp(claims->room, TAC_ANY_ROOM) != 0 && strcmp(claims->room, room) != 0)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token is for the room %q, not %q",
                        claims->room, room);
    return TAC_OK;
}

static tac_status check_unspent(const tac_spent *spent, const tac_claims *claims, tac_error *error)
{
    if (claims->expires <= spent->horizon)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "the token expired before the server's clock was set back");
    if (tac_spent_has(spent, claims->ticket))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token has been used; each opens one session");
    return TAC_OK;
}

static tac_status check_remembered(const tac_keys *keys, const tac_claims *claims, tac_error *error)
{
    if (claims->issued >= keys->remembers_from)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                    "the token %s, so it may have been used before the server started (see --spent-tokens)",
                    claims->issued == 0 ? "has no \"iat\"" : "is older than this run");
}

static uint32_t flags_of(const tac_keys *keys, const tac_claims *claims)
{
    if (claims->role == TAC_ROLE_BACKEND)
        return TAC_GRANT_ALL;
    uint32_t flags = claims->has_flags ? claims->grants.flags : keys->player_grants;
    return tac_grants_limit_view(&claims->grants) ? flags & ~(uint32_t)TAC_GRANT_LOCKSTEP : flags;
}

tac_status tac_keys_judge_token(const tac_keys *keys, uint64_t date, const tac_credentials *offered,
                                tac_admission *admission, tac_error *error)
{
    if (!keys->ring)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "this server has no key to check a token with (see --token-keys)");
    tac_claims claims = tac_claims_default();
    if (tac_token_open(keys->ring, offered->token, keys->audience, &claims, error) != TAC_OK ||
        tac_claims_check_date(&claims, date, TAC_TOKEN_LEEWAY, error) != TAC_OK ||
        check_place(keys, &claims, offered->room, error) != TAC_OK ||
        check_unspent(&keys->spent, &claims, error) != TAC_OK ||
        check_remembered(keys, &claims, error) != TAC_OK)
        return TAC_ERROR_FORBIDDEN;
    if (offered->role == TAC_ROLE_BACKEND && claims.role != TAC_ROLE_BACKEND)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token does not grant the backend role");

    /* A join that names no role says "player", so only "spectator" can be a wish for less. */
    *admission = (tac_admission){.role = offered->role == TAC_ROLE_SPECTATOR ? offered->role : claims.role,
                                 .grants = claims.grants,
                                 .expires = claims.expires};
    admission->grants.flags = flags_of(keys, &claims);
    if (strcmp(claims.room, TAC_ANY_ROOM) != 0)
        memcpy(admission->room, claims.room, sizeof admission->room);
    memcpy(admission->player, claims.player, sizeof admission->player);
    memcpy(admission->ticket, claims.ticket, sizeof admission->ticket);
    return TAC_OK;
}

tac_status tac_keys_spend(tac_keys *keys, const tac_context *context, const tac_admission *admission,
                          tac_error *error)
{
    if (admission->expires == 0)
        return TAC_OK;
    tac_spent_token token = {.expires = admission->expires};
    memcpy(token.ticket, admission->ticket, sizeof token.ticket);
    tac_status status = tac_spent_add(&keys->spent, token, context->date, keys->max_spent, error);
    if (status == TAC_OK && keys->saves_spent)
        tac_spent_append_record(&keys->unsaved, &token);
    return status;
}
