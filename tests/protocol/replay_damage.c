/* What a reader makes of a replay that was cut, changed or forged. */
#include <tactus/internal/revision.h>

#include "protocol/replay_tools.h"
#include "protocol/support.h"
#include "replay/compression.h"

/* At ten ticks a second, that is blocks of ten and two ticks, each followed by a keyframe or the seal. */
enum { TICKS = 12, KEYFRAME_EVERY = 10 };

typedef struct sample {
    tac_buffer replay, unwrapped;
} sample;

static int record(void **state)
{
    tac_scene scene =
        parse_scene("{'world': {'tick_rate': 10}, 'commands': ["
                    "{'op': 'spawn', 'name': 'ball', 'shapes': [{'type': 'sphere', 'radius': 1}]},"
                    "{'tick': 4, 'op': 'set_data', 'key': 'winner', 'value': 'ada'},"
                    "{'tick': 6, 'op': 'set_velocity', 'body': 'ball', 'velocity': [1, 0, 0]}]}");
    sample *made = test_calloc(1, sizeof *made);
    *state = made;
    assert_int_equal(record_scene(&scene, TICKS, KEYFRAME_EVERY, &made->replay), TAC_OK);
    unwrap_replay(&made->replay, &made->unwrapped);
    tac_scene_free(&scene);
    return 0;
}

static int discard(void **state)
{
    sample *made = *state;
    tac_buffer_free(&made->replay);
    tac_buffer_free(&made->unwrapped);
    test_free(made);
    return 0;
}

static tac_verdict verify(const uint8_t *bytes, size_t size, uint64_t block_limit, tac_replay_report *report)
{
    memory_file file = {bytes, size};
    tac_replay_source source = memory_source(&file);
    source.block_limit = block_limit;
    return tac_replay_verify(&source, NULL, report);
}

static tac_verdict verify_forged(sample *made, tac_replay_report *report)
{
    tac_buffer_clear(&made->replay);
    wrap_replay(made->unwrapped.bytes, made->unwrapped.size, &made->replay);
    return verify(made->replay.bytes, made->replay.size, 0, report);
}

static void the_sample_verifies_and_the_forger_rebuilds_it_exactly(void **state)
{
    sample *made = *state;
    tac_replay_report honest = tac_replay_report_default();
    tac_replay_report rebuilt = tac_replay_report_default();
    assert_int_equal(verify(made->replay.bytes, made->replay.size, 0, &honest), TAC_VERDICT_VERIFIED);
    assert_true(honest.position.sealed);
    assert_int_equal(honest.last_tick, TICKS);
    assert_int_equal(honest.keyframes, 2);
    assert_int_equal(honest.applied, 2);
    assert_int_equal(verify_forged(made, &rebuilt), TAC_VERDICT_VERIFIED);
    assert_memory_equal(rebuilt.position.chain, honest.position.chain, TAC_CHAIN_SIZE);
}

/* Reading alone, which is quick enough to try every bit. */
static tac_status read_through(const tac_buffer *replay, tac_replay_position *position)
{
    memory_file file = {replay->bytes, replay->size};
    tac_replay_source source = memory_source(&file);
    tac_replay_reader *reader = NULL;
    assert_int_equal(tac_replay_reader_create(&source, &reader, NULL), TAC_OK);
    tac_replay_header header;
    tac_replay_item item = {.kind = TAC_ITEM_TICK};
    tac_status status = tac_replay_read_header(reader, &header, NULL);
    while (status == TAC_OK && item.kind != TAC_ITEM_END)
        status = tac_replay_read(reader, &item, NULL);
    *position = tac_replay_reader_position(reader);
    tac_replay_reader_destroy(reader);
    return status;
}

static void every_flipped_bit_is_damage_in_its_own_record_and_never_a_torn_tail(void **state)
{
    tac_buffer *replay = &((sample *)*state)->replay;
    size_t start = 0;
    size_t end = FIRST_RECORD;
    for (size_t bit = 0; bit < 8 * replay->size; bit++) {
        if (bit == 8 * end) {
            start = end;
            end += stored_size(replay->bytes + start);
        }
        tac_replay_position position;
        replay->bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(read_through(replay, &position), TAC_ERROR_DAMAGED);
        replay->bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(position.offset, start);
        assert_false(position.torn);
    }
}

static void a_cut_between_records_is_unsealed_and_any_other_is_torn(void **state)
{
    const tac_buffer *replay = &((sample *)*state)->replay;
    uint64_t whole_ticks = 0;
    bool has_keyframe = false;
    for (size_t start = FIRST_RECORD; start < replay->size; start += stored_size(replay->bytes + start)) {
        for (size_t size = start; size < start + stored_size(replay->bytes + start); size++) {
            tac_replay_report report = tac_replay_report_default();
            bool whole = size == start && has_keyframe;
            assert_int_equal(verify(replay->bytes, size, 0, &report),
                             whole ? TAC_VERDICT_VERIFIED : TAC_VERDICT_DAMAGED);
            assert_int_equal(report.position.torn, !whole);
            assert_int_equal(report.position.offset, start);
            assert_int_equal(report.last_tick, whole_ticks);
            assert_false(report.position.sealed);
        }
        whole_ticks += replay->bytes[start] == 'T';
        has_keyframe |= replay->bytes[start] == 'K';
    }
    assert_int_equal(whole_ticks, TICKS);
}

static void bytes_after_the_seal_are_damage(void **state)
{
    tac_buffer *replay = &((sample *)*state)->replay;
    tac_buffer_append(replay, "\n", 1);
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify(replay->bytes, replay->size, 0, &report), TAC_VERDICT_DAMAGED);
    assert_false(report.position.torn);
    assert_error(&report.cause, "", "after its seal");
}

static void a_record_swapped_for_one_with_a_good_checksum_breaks_the_chain(void **state)
{
    sample *made = *state;
    tac_buffer forged = {0};
    assert_true(replace_first(&made->unwrapped, "yard", "park"));
    wrap_replay(made->unwrapped.bytes, made->unwrapped.size, &forged);
    memcpy(made->replay.bytes, forged.bytes, FIRST_RECORD + stored_size(forged.bytes + FIRST_RECORD));
    tac_buffer_free(&forged);
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify(made->replay.bytes, made->replay.size, 0, &report), TAC_VERDICT_DAMAGED);
    assert_error(&report.cause, "", "the hash chain breaks");
}

static void a_forged_command_diverges_at_its_tick(void **state)
{
    sample *made = *state;
    assert_true(replace_first(&made->unwrapped, "ada", "eve"));
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify_forged(made, &report), TAC_VERDICT_DIVERGED);
    assert_int_equal(report.differing_tick, 4);
    assert_int_equal(report.compared_tick, KEYFRAME_EVERY);
    assert_mentions(report.difference.message, "eve");
}

static void a_tick_that_is_taken_out_is_missed(void **state)
{
    sample *made = *state;
    uint8_t *record = made->unwrapped.bytes;
    while (record[0] != 'T')
        record += UNWRAPPED_HEAD + unwrapped_size(record);
    size_t size = UNWRAPPED_HEAD + unwrapped_size(record);
    made->unwrapped.size -= size;
    memmove(record, record + size, made->unwrapped.size - (size_t)(record - made->unwrapped.bytes));
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify_forged(made, &report), TAC_VERDICT_DAMAGED);
    assert_error(&report.cause, "", "tick 2 follows tick 0");
}

static void another_revision_is_not_simulated_but_its_chain_is_checked(void **state)
{
    sample *made = *state;
    const char ours[] = {'i', 'o', 'n', TAC_PHYSICS_REVISION, 0};
    assert_true(replace_first(&made->unwrapped, ours, "ion\x7f"));
    assert_true(replace_first(&made->unwrapped, "ada", "eve"));
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify_forged(made, &report), TAC_VERDICT_OTHER_REVISION);
    assert_int_equal(report.physics_revision, 127);
    assert_int_equal(report.last_tick, TICKS);
    made->replay.bytes[made->replay.size - 100] ^= 1;
    assert_int_equal(verify(made->replay.bytes, made->replay.size, 0, &report), TAC_VERDICT_DAMAGED);
}

static void a_later_format_is_unreadable_and_not_damaged(void **state)
{
    sample *made = *state;
    assert_true(replace_first(&made->unwrapped, "format\x01", "format\x02"));
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify_forged(made, &report), TAC_VERDICT_UNREADABLE);
    assert_int_equal(report.cause.status, TAC_ERROR_VERSION);
}

static void a_block_reads_at_the_limit_and_not_past_it(void **state)
{
    sample *made = *state;
    size_t block = 0;
    size_t largest = 0;
    for (size_t at = 0; at < made->unwrapped.size;) {
        const uint8_t *record = made->unwrapped.bytes + at;
        block = record[0] == 'K' || record[0] == 'T' ? block + unwrapped_size(record) : 0;
        largest = block > largest ? block : largest;
        at += UNWRAPPED_HEAD + unwrapped_size(record);
    }
    tac_replay_report report = tac_replay_report_default();
    assert_int_equal(verify(made->replay.bytes, made->replay.size, largest, &report), TAC_VERDICT_VERIFIED);
    assert_int_equal(verify(made->replay.bytes, made->replay.size, largest - 1, &report),
                     TAC_VERDICT_UNREADABLE);
    assert_int_equal(report.cause.status, TAC_ERROR_LIMIT);
}

/* Each frame holds "hi". The first is of zstd 0.7, and asks for a window of 128 MiB. */
static void only_one_open_frame_of_todays_zstd_is_read(void **state)
{
    (void)state;
    static const struct {
        uint8_t bytes[11];
        tac_status status;
    } frames[] = {{{0x27, 0xB5, 0x2F, 0xFD, 0, 0x88, 0x40, 0, 2, 'h', 'i'}, TAC_ERROR_DAMAGED},
                  {{0x28, 0xB5, 0x2F, 0xFD, 0, 0x88, 0x10, 0, 0, 'h', 'i'}, TAC_ERROR_DAMAGED},
                  {{0x28, 0xB5, 0x2F, 0xFD, 0, 0x00, 0x11, 0, 0, 'h', 'i'}, TAC_ERROR_DAMAGED},
                  {{0x28, 0xB5, 0x2F, 0xFD, 0, 0x00, 0x10, 0, 0, 'h', 'i'}, TAC_OK}};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        tac_decompressor *decompressor = tac_decompressor_create();
        tac_buffer plain = {0};
        assert_int_equal(
            tac_decompress(decompressor, frames[i].bytes, sizeof frames[i].bytes, 2, &plain, NULL),
            frames[i].status);
        tac_buffer_free(&plain);
        tac_decompressor_destroy(decompressor);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, record, discard)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_sample_verifies_and_the_forger_rebuilds_it_exactly),
        TEST(every_flipped_bit_is_damage_in_its_own_record_and_never_a_torn_tail),
        TEST(a_cut_between_records_is_unsealed_and_any_other_is_torn),
        TEST(bytes_after_the_seal_are_damage),
        TEST(a_record_swapped_for_one_with_a_good_checksum_breaks_the_chain),
        TEST(a_forged_command_diverges_at_its_tick),
        TEST(a_tick_that_is_taken_out_is_missed),
        TEST(another_revision_is_not_simulated_but_its_chain_is_checked),
        TEST(a_later_format_is_unreadable_and_not_damaged),
        TEST(a_block_reads_at_the_limit_and_not_past_it),
        cmocka_unit_test(only_one_open_frame_of_todays_zstd_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
