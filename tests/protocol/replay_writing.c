/* What goes into a replay comes out of it. */
#include <tactus/internal/revision.h>

#include "protocol/replay_tools.h"
#include "protocol/support.h"

typedef struct recording {
    tac_arena arena;
    tac_world *world;
    tac_buffer bytes;
    tac_replay_writer *writer;
    memory_file file;
    tac_replay_reader *reader;
} recording;

static int start(void **state)
{
    recording *take = test_calloc(1, sizeof *take);
    *state = take;
    assert_int_equal(tac_world_create(NULL, NULL, &take->world, NULL), TAC_OK);
    assert_int_equal(tac_replay_writer_create("lobby", 1234, &take->bytes, &take->writer, NULL), TAC_OK);
    assert_int_equal(tac_replay_write_keyframe(take->writer, take->world, "own", 3, &take->bytes, NULL),
                     TAC_OK);
    return 0;
}

static int finish(void **state)
{
    recording *take = *state;
    tac_replay_reader_destroy(take->reader);
    tac_replay_writer_destroy(take->writer);
    tac_world_destroy(take->world);
    tac_buffer_free(&take->bytes);
    tac_arena_free(&take->arena);
    test_free(take);
    return 0;
}

static tac_status step(recording *take)
{
    assert_int_equal(tac_world_step(take->world, NULL), TAC_OK);
    return tac_replay_write_tick(take->writer, take->world, &take->bytes, NULL);
}

static tac_replay_header open_reader(recording *take)
{
    take->file = (memory_file){take->bytes.bytes, take->bytes.size};
    tac_replay_source source = memory_source(&take->file);
    tac_replay_header header;
    assert_int_equal(tac_replay_reader_create(&source, &take->reader, NULL), TAC_OK);
    assert_int_equal(tac_replay_read_header(take->reader, &header, NULL), TAC_OK);
    return header;
}

static tac_replay_item next_item(recording *take, tac_replay_item_kind kind)
{
    tac_replay_item item;
    tac_error error;
    assert_ok(tac_replay_read(take->reader, &item, &error), &error);
    assert_int_equal(item.kind, kind);
    return item;
}

static tac_verdict verify(recording *take, tac_replay_report *report)
{
    memory_file file = {take->bytes.bytes, take->bytes.size};
    tac_replay_source source = memory_source(&file);
    return tac_replay_verify(&source, NULL, report);
}

static void the_header_and_a_keyframe_read_back(void **state)
{
    recording *take = *state;
    tac_replay_header header = open_reader(take);
    assert_string_equal(header.room, "lobby");
    assert_string_equal(header.version, TAC_VERSION);
    assert_int_equal(header.started, 1234);
    assert_int_equal(header.physics_revision, TAC_PHYSICS_REVISION);

    tac_replay_item keyframe = next_item(take, TAC_ITEM_KEYFRAME);
    assert_int_equal(keyframe.checksum, tac_world_checksum(take->world));
    assert_int_equal(keyframe.world_size, tac_world_save(take->world, NULL, 0));
    assert_int_equal(keyframe.room_size, 3);
    assert_memory_equal(keyframe.room, "own", 3);
    next_item(take, TAC_ITEM_END);
}

static void entries_read_back_in_order_with_every_field(void **state)
{
    recording *take = *state;
    tac_command command = parse_command(&take->arena, "{'op': 'despawn', 'body': 'crate'}");
    const tac_replay_entry written[] = {
        {.kind = TAC_ENTRY_JOINED, .sender = 7, .text = "Ada", .role = 2},
        {.kind = TAC_ENTRY_REFUSED,
         .sender = 7,
         .sequence = 41,
         .asked = 5,
         .arrived = 3,
         .command = &command,
         .status = TAC_ERROR_NOT_FOUND,
         .text = "gone"},
        {.kind = TAC_ENTRY_REJECTED, .sender = 7, .sequence = UINT64_MAX, .status = TAC_ERROR_INVALID},
        {.kind = TAC_ENTRY_LEFT, .sender = 7},
    };
    for (size_t i = 0; i < COUNT_OF(written); i++)
        tac_replay_add_entry(take->writer, &written[i]);
    assert_int_equal(step(take), TAC_OK);

    open_reader(take);
    next_item(take, TAC_ITEM_KEYFRAME);
    tac_replay_item tick = next_item(take, TAC_ITEM_TICK);
    assert_int_equal(tick.entry_count, COUNT_OF(written));
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        const tac_replay_entry *read = &tick.entries[i];
        assert_memory_equal(read, &written[i], offsetof(tac_replay_entry, command));
        assert_int_equal(read->status, written[i].status);
        assert_int_equal(read->role, written[i].role);
    }
    assert_string_equal(tick.entries[0].text, "Ada");
    assert_string_equal(tick.entries[1].command->body.name, "crate");
    assert_null(tick.entries[2].command);
}

static void every_tick_can_be_read_as_soon_as_it_is_written(void **state)
{
    recording *take = *state;
    for (uint64_t tick = 1; tick <= 62; tick++) {
        assert_int_equal(step(take), TAC_OK);
        tac_replay_report report = tac_replay_report_default();
        assert_int_equal(verify(take, &report), TAC_VERDICT_VERIFIED);
        assert_int_equal(report.last_tick, tick);
        assert_false(report.position.sealed);
    }
}

static void what_never_reached_the_world_is_not_applied_on_replay(void **state)
{
    recording *take = *state;
    tac_command good = parse_command(&take->arena, "{'op': 'set_data', 'key': 'score', 'value': 1}");
    tac_command malformed = tac_command_default(TAC_DESPAWN);
    const tac_replay_entry entries[] = {
        {.kind = TAC_ENTRY_REJECTED, .command = &good, .status = TAC_ERROR_FORBIDDEN},
        {.kind = TAC_ENTRY_REFUSED, .command = &good, .status = TAC_ERROR_MEMORY},
        {.kind = TAC_ENTRY_REFUSED, .command = &malformed, .status = TAC_ERROR_INVALID, .text = "\xff"},
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        tac_replay_add_entry(take->writer, &entries[i]);
    assert_int_equal(step(take), TAC_OK);
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify(take, &report), TAC_VERDICT_VERIFIED);
    assert_int_equal(report.refused, 3);
}

static void a_refusal_that_the_engine_does_not_repeat_is_a_divergence(void **state)
{
    recording *take = *state;
    tac_command harmless = parse_command(&take->arena, "{'op': 'batch', 'commands': []}");
    assert_int_equal(step(take), TAC_OK);
    tac_replay_add_entry(take->writer, &(tac_replay_entry){TAC_ENTRY_REFUSED, .sender = 4, .sequence = 9,
                                                           .command = &harmless, .status = TAC_ERROR_LIMIT});
    assert_int_equal(step(take), TAC_OK);
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify(take, &report), TAC_VERDICT_DIVERGED);
    assert_int_equal(report.differing_tick, 2);
    assert_error(&report.cause, "",
                 "command 9 of sender 4 was recorded as 'limit', and the simulation gives 'ok'");
}

static void an_unrecorded_command_is_found_at_its_tick_and_named_at_the_next_keyframe(void **state)
{
    recording *take = *state;
    tac_command cheat = parse_command(&take->arena, "{'op': 'set_data', 'key': 'score', 'value': 99}");
    for (uint64_t tick = 1; tick <= 20; tick++) {
        if (tick == 13)
            assert_int_equal(tac_world_apply(take->world, &cheat, NULL, NULL), TAC_OK);
        assert_int_equal(step(take), TAC_OK);
    }
    assert_int_equal(tac_replay_write_keyframe(take->writer, take->world, NULL, 0, &take->bytes, NULL),
                     TAC_OK);
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify(take, &report), TAC_VERDICT_DIVERGED);
    assert_int_equal(report.differing_tick, 13);
    assert_int_equal(report.last_tick, 12);
    assert_int_equal(report.compared_tick, 20);
    assert_int_equal(report.difference.status, TAC_ERROR_DESYNC);
    assert_int_equal(report.later_damage.status, TAC_OK);
}

static void a_writer_refuses_a_skipped_tick_and_leaves_a_valid_replay(void **state)
{
    recording *take = *state;
    assert_int_equal(step(take), TAC_OK);
    assert_int_equal(tac_world_step(take->world, NULL), TAC_OK);
    assert_int_equal(step(take), TAC_ERROR_INVALID);
    assert_int_equal(tac_replay_write_seal(take->writer, &take->bytes, NULL), TAC_ERROR_INVALID);
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify(take, &report), TAC_VERDICT_VERIFIED);
    assert_int_equal(report.last_tick, 1);
}

static void a_writer_refuses_a_keyframe_of_a_world_changed_since_its_step(void **state)
{
    recording *take = *state;
    tac_command command = parse_command(&take->arena, "{'op': 'set_data', 'key': 'score', 'value': 1}");
    assert_int_equal(tac_world_apply(take->world, &command, NULL, NULL), TAC_OK);
    assert_int_equal(tac_replay_write_keyframe(take->writer, take->world, NULL, 0, &take->bytes, NULL),
                     TAC_ERROR_INVALID);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_header_and_a_keyframe_read_back),
        TEST(entries_read_back_in_order_with_every_field),
        TEST(every_tick_can_be_read_as_soon_as_it_is_written),
        TEST(what_never_reached_the_world_is_not_applied_on_replay),
        TEST(a_refusal_that_the_engine_does_not_repeat_is_a_divergence),
        TEST(an_unrecorded_command_is_found_at_its_tick_and_named_at_the_next_keyframe),
        TEST(a_writer_refuses_a_skipped_tick_and_leaves_a_valid_replay),
        TEST(a_writer_refuses_a_keyframe_of_a_world_changed_since_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
