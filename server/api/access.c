/* Who may call. A token is judged as for a join, but is not used up. */
#include <strings.h>

#include "api/call.h"

/* NULL if it has none. */
static const char *bearer_of(const tac_http_head *head)
{
    static const char scheme[] = "Bearer ";
    const char *text = head->authorization;
    if (strncasecmp(text, scheme, strlen(scheme)) != 0)
        return NULL;
    text += strlen(scheme);
    return text + strspn(text, " ");
}

static tac_http_status judge_token(tac_call *call, const char *token, tac_error *error)
{
    const tac_hub *hub = call->api->hub;
    tac_admission admission;
    if (tac_keys_judge(&hub->keys, &hub->context, &(tac_credentials){.token = token}, &admission, error) !=
        TAC_OK)
        return TAC_HTTP_UNAUTHORIZED;
    memcpy(call->scope.text, admission.room, sizeof call->scope.text);
    call->expires = admission.expires;
    if (admission.role != TAC_ROLE_BACKEND)
        tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token does not grant the backend role");
    else if (tac_grants_limit_view(&admission.grants))
        tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                 "the API shows the whole world, and the token limits what you see");
    else if (admission.room[0] && call->name.text[0] && strcmp(admission.room, call->name.text) != 0)
        tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token is for the room %q, not %q", admission.room,
                 call->name.text);
    else
        return TAC_HTTP_OK;
    return TAC_HTTP_FORBIDDEN;
}

static tac_http_status judge(tac_call *call, const char *bearer, tac_error *error)
{
    const tac_keys *keys = &call->api->hub->keys;
    uint32_t grants = 0;
    if (!keys->backend.set && !keys->ring)
        tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                 "this server has no key for backends (see --backend-key-file and --token-keys)");
    else if (!bearer)
        tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                 "expected \"Bearer\" and the backend key or a backend's token");
    else if (tac_keys_admit(keys, bearer, TAC_ROLE_BACKEND, &grants, NULL) == TAC_OK)
        return TAC_HTTP_OK;
    else if (keys->ring && strchr(bearer, '.'))
        return judge_token(call, bearer, error);
    else
        tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "this is neither the backend key nor a token");
    return TAC_HTTP_UNAUTHORIZED;
}

/* No browser adds a bearer to a request by itself, so only a server with no key minds who is calling. */
bool tac_call_admit(tac_call *call, const tac_http_head *head, bool needs_key)
{
    tac_hub *hub = call->api->hub;
    tac_error error = head->strangers;
    tac_http_status status = TAC_HTTP_OK;
    if (!tac_keys_are_set(&hub->keys)) {
        status = error.status == TAC_OK ? TAC_HTTP_OK : TAC_HTTP_FORBIDDEN;
    } else if (needs_key) {
        status = judge(call, bearer_of(head), &error);
        memcpy(error.field, "Authorization", sizeof "Authorization");
    }
    if (status == TAC_HTTP_OK)
        return true;
    error.status = TAC_ERROR_FORBIDDEN;
    TAC_LOG_LIMITED(&hub->context, TAC_LOG_WARNING, "%s was turned away from the API: %s", head->address,
                    error.message);
    tac_call_fail(call, status, &error);
    return false;
}

bool tac_call_may_list(const tac_call *call, const tac_room *room)
{
    return room->phase == TAC_ROOM_OPEN &&
           (!call->scope.text[0] || strcmp(call->scope.text, room->name) == 0);
}
