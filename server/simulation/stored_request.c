/* A request that has yet to run, as a replay keeps it. */
#include "simulation/request.h"

void tac_request_pack(const tac_request *request, tac_buffer *out)
{
    TAC_PACK_TUPLE(out, 5, request->issuer, request->sequence, request->kind, request->role, request->asked,
                   request->expires, request->arrived, request->status, request->to, request->access,
                   request->body.id);
    tac_pack_text(out, request->body.name);
    tac_pack_text(out, request->field);
    tac_pack_text(out, request->text);
    tac_pack_bytes(out, request->payload.bytes, request->payload.size);
    if (!request->has_command || request->status != TAC_OK)
        tac_pack_nil(out);
    else if (tac_command_encode(out, &request->command, NULL) != TAC_OK)
        out->failed = true;
}

static void unpack_numbers(tac_tuple *tuple, tac_request *request)
{
    request->issuer = (uint32_t)tac_tuple_take_whole(tuple, TAC_MAX_ISSUER);
    request->sequence = tac_tuple_take_whole(tuple, UINT64_MAX - 1);
    request->kind = (tac_request_kind)tac_tuple_take_whole(tuple, TAC_REQUEST_RETURN);
    request->role = (tac_role)tac_tuple_take_whole(tuple, TAC_ROLE_SPECTATOR);
    request->asked = tac_tuple_take_whole(tuple, UINT64_MAX);
    request->expires = tac_tuple_take_whole(tuple, UINT64_MAX);
    request->arrived = tac_tuple_take_whole(tuple, UINT64_MAX);
    request->status = (tac_status)tac_tuple_take_whole(tuple, TAC_ERROR_SYSTEM);
}

static tac_status unpack_into(tac_tuple *tuple, tac_request *request, tac_error *error)
{
    unpack_numbers(tuple, request);
    tac_message post = {0};
    post.to = tac_tuple_take_whole(tuple, UINT32_MAX);
    post.access = (tac_access)tac_tuple_take_whole(tuple, TAC_ACCESS_COMMANDS);
    post.body = tac_tuple_take_whole(tuple, UINT64_MAX);
    post.name = tac_tuple_take_text(tuple);
    const char *field = tac_tuple_take_text(tuple), *text = tac_tuple_take_text(tuple);
    post.payload = tac_tuple_take_bytes(tuple);
    const tac_node *command = tac_tuple_take(tuple);
    if (!tac_request_fill(request, &post))
        return tac_out_of_memory(error);
    request->field = field ? tac_arena_text(&request->arena, field, strlen(field)) : NULL;
    tac_request_set_text(request, text);
    if (request->kind != TAC_REQUEST_COMMAND || request->status != TAC_OK)
        return TAC_OK;
    tac_status status =
        tac_record_decode(tac_command_schema(), command, &request->arena, &request->command, error);
    request->has_command = status == TAC_OK;
    return status;
}

tac_status tac_request_unpack(tac_tuple tuple, tac_requests *requests, tac_error *error)
{
    tac_request *request =
        TAC_LIST_RESERVE(*requests, 1) ? tac_request_create(TAC_REQUEST_COMMAND, 0, TAC_ROLE_PLAYER) : NULL;
    if (!request)
        return tac_out_of_memory(error);
    requests->items[requests->count++] = request;
    tac_status status = unpack_into(&tuple, request, error);
    request->weight = sizeof *request + request->arena.used;
    return status;
}
