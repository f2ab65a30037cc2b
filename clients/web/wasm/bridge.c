#include "bridge.h"

#include <inttypes.h>
#include <stdio.h>

static tac_buffer inbox, outbox;
static tac_arena arena;
static tac_error last_error;

/* NULL if memory ran out. */
WEB_EXPORT uint8_t *web_fill_inbox(size_t size)
{
    tac_arena_free(&arena);
    tac_buffer_clear(&inbox);
    uint8_t *bytes = tac_buffer_reserve(&inbox, size > 0 ? size : 1);
    inbox.size = bytes ? size : 0;
    return bytes;
}

/* NULL if memory ran out while it was being written. */
WEB_EXPORT const uint8_t *web_outbox_bytes(void)
{
    return outbox.failed ? NULL : outbox.bytes;
}

WEB_EXPORT size_t web_outbox_size(void)
{
    return outbox.size;
}

tac_bytes web_inbox(void)
{
    return (tac_bytes){inbox.bytes, inbox.size};
}

bool web_parse(tac_node *root)
{
    return web_check(tac_unpack(inbox.bytes, inbox.size, &arena, root, &last_error));
}

tac_arena *web_arena(void)
{
    return &arena;
}

tac_buffer *web_outbox(void)
{
    tac_buffer_clear(&outbox);
    tac_buffer_reserve(&outbox, 1);
    return &outbox;
}

tac_error *web_error(void)
{
    return &last_error;
}

bool web_check(tac_status status)
{
    if (status != TAC_OK)
        web_pack_error(web_outbox(), &last_error);
    return status == TAC_OK;
}

void web_pack_error(tac_buffer *out, const tac_error *error)
{
    tac_growing_map map = tac_pack_growing_map(out);
    tac_pack_text(tac_pack_key(map, "status"), tac_status_name(error->status));
    if (error->field[0])
        tac_pack_text(tac_pack_key(map, "field"), error->field);
    tac_pack_text(tac_pack_key(map, "message"), error->message);
}

void web_pack_checksum(tac_buffer *out, uint64_t checksum)
{
    char digits[17];
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, checksum);
    tac_pack_text(out, digits);
}

void web_pack_rotation(tac_buffer *out, tac_quat rotation)
{
    const tac_fixed parts[] = {rotation.x, rotation.y, rotation.z, rotation.w};
    tac_pack_list(out, 4);
    for (int i = 0; i < 4; i++)
        tac_pack_number(out, parts[i]);
}

uint64_t web_whole(double number)
{
    return number >= 1 && number <= (double)TAC_MAX_ID ? (uint64_t)number : 0;
}

WEB_IMPORT("timeStep") void web_time_step(bool has_ended);

static void time_step(void *context, tac_stage stage)
{
    (void)context;
    if (stage == TAC_STAGE_PAIRS || stage == TAC_STAGE_NONE)
        web_time_step(stage == TAC_STAGE_NONE);
}

const tac_host *web_host(void)
{
    static const tac_host host = {.size = sizeof host, .on_stage = time_step};
    return &host;
}
