#include "simulation/request.h"

#include <stdlib.h>

tac_request *tac_request_create(tac_request_kind kind, uint32_t issuer, tac_role role)
{
    tac_request *request = malloc(sizeof *request);
    if (request)
        *request = (tac_request){.kind = kind, .issuer = issuer, .role = role};
    return request;
}

void tac_request_destroy(tac_request *request)
{
    if (!request)
        return;
    if (request->has_command)
        tac_command_release(&request->command);
    tac_arena_free(&request->arena);
    free(request);
}

void tac_requests_clear(tac_requests *requests)
{
    for (size_t i = 0; i < requests->count; i++)
        tac_request_destroy(requests->items[i]);
    requests->count = 0;
}

static const char *keep(tac_request *request, const char *text)
{
    return text && *text ? tac_arena_text(&request->arena, text, strlen(text)) : NULL;
}

void tac_request_set_text(tac_request *request, const char *text)
{
    request->text = keep(request, text);
}

void tac_request_refuse(tac_request *request, const tac_error *error)
{
    request->status = error->status;
    request->field = keep(request, error->field);
    request->text = keep(request, error->message);
}

bool tac_request_fill(tac_request *request, const tac_message *message)
{
    tac_bytes payload = message->payload;
    request->to = (uint32_t)message->to;
    request->access = message->access;
    request->body = (tac_ref){message->body, keep(request, message->name)};
    if (payload.size > 0) {
        const char *copy = tac_arena_text(&request->arena, (const char *)payload.bytes, payload.size);
        if (!copy)
            return false;
        request->payload = (tac_bytes){(const uint8_t *)copy, payload.size};
    }
    return request->body.name || !message->name || !*message->name;
}
