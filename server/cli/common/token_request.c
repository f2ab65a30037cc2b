#include "common/token_request.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <jansson.h>
#include <uv.h>

tac_status cli_make_token(const cli_token_request *request, tac_buffer *token, tac_error *error)
{
    uint64_t random[2];
    if (uv_random(NULL, NULL, random, sizeof random, 0, NULL) != 0)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the system gives no random numbers");
    char id[2 * sizeof random + 1];
    snprintf(id, sizeof id, "%016" PRIx64 "%016" PRIx64, random[0], random[1]);

    json_error_t syntax;
    json_t *grants = request->grants ? json_loads(request->grants, JSON_REJECT_DUPLICATES, &syntax) : NULL;
    if (request->grants && !grants)
        return tac_fail(error, TAC_ERROR_INVALID, "--grants", "is not JSON: %q", syntax.text);
    json_int_t now = (json_int_t)time(NULL);
    json_t *claims =
        json_pack("{ss ss* ss* sI sI ss ss* so*}", "room", request->room, "sub", request->player, "aud",
                  request->audience, "iat", now, "exp", now + (json_int_t)request->seconds, "jti", id,
                  "server_key", request->server_key, "grants", grants);
    bool whole = claims && (!request->player || json_object_get(claims, "sub")) &&
                 (!request->audience || json_object_get(claims, "aud"));
    char *text = whole ? json_dumps(claims, JSON_COMPACT) : NULL;
    json_decref(claims);
    tac_status status =
        text ? tac_token_sign(request->ring, request->key_id, text, token, error)
             : tac_fail(error, TAC_ERROR_INVALID, NULL, "the room, player and audience must be UTF-8 text");
    free(text);
    return status;
}
