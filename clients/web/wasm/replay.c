/* Reading and verifying a replay, whose bytes the host holds. */
#include <tactus/internal/replay.h>

#include "bridge.h"

WEB_IMPORT("readReplay") size_t web_read_replay(void *context, void *bytes, size_t size);

static const tac_replay_source source = {web_read_replay, NULL, 0};

WEB_EXPORT tac_replay_reader *web_replay_open(void)
{
    tac_replay_reader *reader = NULL;
    tac_replay_header header;
    if (!web_check(tac_replay_reader_create(&source, &reader, web_error())) ||
        !web_check(tac_replay_read_header(reader, &header, web_error()))) {
        tac_replay_reader_destroy(reader);
        return NULL;
    }
    tac_growing_map map = tac_pack_growing_map(web_outbox());
    if (header.room)
        tac_pack_text(tac_pack_key(map, "room"), header.room);
    tac_pack_whole(tac_pack_key(map, "started"), header.started);
    tac_pack_whole(tac_pack_key(map, "physicsRevision"), header.physics_revision);
    return reader;
}

WEB_EXPORT void web_replay_close(tac_replay_reader *reader)
{
    tac_replay_reader_destroy(reader);
}

/* The command is kept compact, as only that is exact. */
static void pack_entry(tac_buffer *out, const tac_replay_entry *entry, tac_buffer *command)
{
    tac_buffer_clear(command);
    if (entry->command)
        tac_command_encode(command, entry->command, NULL);
    out->failed |= command->failed;
    tac_pack_list(out, 8);
    tac_pack_whole(out, entry->kind);
    tac_pack_whole(out, entry->sender);
    tac_pack_bytes(out, command->bytes, command->size);
    tac_pack_text(out, entry->text);
    tac_pack_whole(out, entry->role);
    tac_pack_whole(out, entry->to);
    tac_pack_whole(out, entry->body);
    tac_pack_bytes(out, entry->payload, entry->payload_size);
}

/* Leaves the item as a RawItem of src/engine/recording.ts. */
WEB_EXPORT bool web_replay_next(tac_replay_reader *reader)
{
    tac_replay_item item;
    if (!web_check(tac_replay_read(reader, &item, web_error())))
        return false;
    tac_buffer *out = web_outbox();
    tac_pack_list(out, 4);
    tac_pack_whole(out, item.kind);
    tac_pack_whole(out, item.tick);
    web_pack_checksum(out, item.checksum);
    if (item.kind == TAC_ITEM_END) {
        tac_pack_boolean(out, tac_replay_reader_position(reader).sealed);
    } else if (item.kind == TAC_ITEM_KEYFRAME) {
        tac_pack_bytes(out, item.world, item.world_size);
    } else {
        tac_buffer command = {0};
        tac_pack_list(out, item.entry_count);
        for (uint32_t i = 0; i < item.entry_count; i++)
            pack_entry(out, &item.entries[i], &command);
        tac_buffer_free(&command);
    }
    return true;
}

WEB_EXPORT bool web_spell_command_plainly(void)
{
    tac_node node;
    tac_command command;
    return web_parse(&node) && web_check(tac_command_decode(&node, web_arena(), &command, web_error())) &&
           web_check(tac_record_encode(web_outbox(), tac_command_schema(), &command, TAC_PLAIN, web_error()));
}

WEB_EXPORT void web_replay_verify(void)
{
    static const char *const verdicts[] = {[TAC_VERDICT_VERIFIED] = "verified",
                                           [TAC_VERDICT_DIVERGED] = "diverged",
                                           [TAC_VERDICT_DAMAGED] = "damaged",
                                           [TAC_VERDICT_OTHER_REVISION] = "other_revision",
                                           [TAC_VERDICT_UNREADABLE] = "unreadable"};
    tac_replay_report report = tac_replay_report_default();
    tac_verdict verdict = tac_replay_verify(&source, NULL, &report);
    tac_growing_map map = tac_pack_growing_map(web_outbox());
    tac_pack_text(tac_pack_key(map, "verdict"), verdicts[verdict]);
    tac_pack_whole(tac_pack_key(map, "firstTick"), report.first_tick);
    tac_pack_whole(tac_pack_key(map, "lastTick"), report.last_tick);
    web_pack_checksum(tac_pack_key(map, "checksum"), report.checksum);
    tac_pack_boolean(tac_pack_key(map, "sealed"), report.position.sealed);
    tac_pack_whole(tac_pack_key(map, "differingTick"), report.differing_tick);
    tac_pack_whole(tac_pack_key(map, "offset"), report.position.offset);
    web_pack_error(tac_pack_key(map, "cause"), &report.cause);
}
