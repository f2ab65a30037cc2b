/* What a keyframe of the replay holds of the members and their waiting requests. */
#include "room/room.h"

static void write_member(const tac_room *room, const tac_member *member, tac_buffer *out)
{
    /* What is held for building is left out, as if it had not yet arrived. */
    const tac_request *held = tac_room_first_held(room, member->issuer);
    const uint64_t fields[] = {member->issuer, member->role, member->grants.flags,
                               held ? held->sequence - 1 : member->sequence,
                               held ? held->ids_before : member->spawns};
    tac_pack_list(out, sizeof fields / sizeof *fields + member->resumable);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        tac_pack_whole(out, fields[i]);
    if (member->resumable)
        tac_pack_bytes(out, member->secret_hash, sizeof member->secret_hash);
}

static void write_waiting(const tac_request *request, tac_buffer *out)
{
    tac_pack_list(out, 5);
    tac_pack_whole(out, request->issuer);
    tac_pack_whole(out, request->sequence);
    tac_pack_whole(out, request->asked);
    tac_pack_whole(out, request->expires);
    if (request->kind == TAC_REQUEST_COMMAND) {
        out->failed |= tac_command_encode(out, &request->command, NULL) != TAC_OK;
        return;
    }
    tac_pack_list(out, request->kind == TAC_REQUEST_MESSAGE ? 2 : 3);
    tac_pack_whole(out, request->to);
    if (request->kind == TAC_REQUEST_MESSAGE) {
        tac_pack_bytes(out, request->payload.bytes, request->payload.size);
        return;
    }
    if (request->body.name)
        tac_pack_text(out, request->body.name);
    else
        tac_pack_whole(out, request->body.id);
    tac_pack_whole(out, request->access);
}

/* A closing room refuses what waits. */
static bool will_run(const tac_room *room, const tac_request *request)
{
    return room->phase == TAC_ROOM_OPEN && tac_request_is_numbered(request) && request->status == TAC_OK;
}

void tac_room_write_roster(const tac_room *room, tac_buffer *out)
{
    tac_pack_list(out, 3);
    tac_pack_whole(out, room->next_issuer);
    tac_pack_list(out, (uint32_t)room->members.count);
    for (size_t i = 0; i < room->members.count; i++)
        write_member(room, room->members.items[i], out);

    const tac_requests *waiting = &room->inbox.heap;
    uint32_t count = 0;
    for (size_t i = 0; i < waiting->count; i++)
        count += will_run(room, waiting->items[i]);
    tac_pack_list(out, count);
    for (size_t i = 0; i < waiting->count; i++)
        if (will_run(room, waiting->items[i]))
            write_waiting(waiting->items[i], out);
}
