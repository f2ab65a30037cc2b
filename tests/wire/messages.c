#include "server/talk.h"

#include <stdio.h>

#include "cli/program.h"

static void frames_come_out_the_same_however_the_stream_is_cut(void **state)
{
    (void)state;
    static const char stream[] = "\0\0\0\3one\0\0\0\1x\0\0\0\5three";
    for (size_t piece = 1; piece < sizeof stream; piece++) {
        tac_framer framer = {0};
        tac_buffer frames = {0};
        for (size_t at = 0; at < sizeof stream - 1; at += piece) {
            size_t left = sizeof stream - 1 - at;
            tac_bytes input = {(const uint8_t *)stream + at, left < piece ? left : piece};
            while (input.size > 0) {
                tac_bytes frame;
                assert_int_equal(tac_framer_next(&framer, &input, 5, &frame, NULL), TAC_OK);
                tac_buffer_append(&frames, frame.bytes, frame.size);
                tac_buffer_append(&frames, ",", frame.bytes != NULL);
            }
        }
        assert_int_equal(frames.size, 12);
        assert_memory_equal(frames.bytes, "one,x,three,", 12);
        tac_buffer_free(&frames);
        tac_framer_free(&framer);
    }
}

static void assert_written_as(tac_message message, const char *json)
{
    tac_buffer written = {0}, expected = {0};
    tac_message_write(&written, &message);
    append_frame(&expected, json);
    assert_int_equal(written.size, expected.size);
    assert_memory_equal(written.bytes, expected.bytes, written.size);
    tac_buffer_free(&written);
    tac_buffer_free(&expected);
}

static void each_form_is_spelled_as_the_protocol_page_says(void **state)
{
    (void)state;
    tac_message answer = {.type = TAC_MESSAGE_ANSWER, .sequence = 7, .status = TAC_ERROR_LIMIT, .text = "no"};
    assert_written_as(answer,
                      "{'type': 'answer', 'sequence': 7, 'status': 'limit', 'tick': 0, 'message': 'no'}");
    answer.spelling = TAC_COMPACT;
    assert_written_as(answer, "{'0': 4, '21': 7, '23': 5, '1': 0, '19': 'no'}");
    assert_written_as(
        (tac_message){.type = TAC_MESSAGE_SNAPSHOT, .tick = 9, .checksum = UINT64_C(0x00ab00000000cd01)},
        "{'type': 'snapshot', 'tick': 9, 'checksum': '00ab00000000cd01', 'view': 0}");
}

static tac_status read_json(tac_arena *arena, const char *json, tac_message *message, tac_error *error)
{
    tac_buffer frame = {0};
    append_frame(&frame, json);
    tac_status status = tac_message_read(frame.bytes + 4, frame.size - 4, arena, message, error);
    tac_buffer_free(&frame);
    return status;
}

static void unknown_messages_fields_and_reasons_are_no_error(void **state)
{
    tac_message message;
    assert_int_equal(read_json(*state, "{'type': 'weather', 'tick': 'wet'}", &message, NULL), TAC_OK);
    assert_int_equal(message.type, TAC_MESSAGE_UNKNOWN);
    assert_int_equal(read_json(*state, "{'type': 'goodbye', 'reason': 'bored', 'mood': [], 'message': null}",
                               &message, NULL),
                     TAC_OK);
    assert_string_equal(tac_reason_name(message.reason), "unknown");
    assert_null(message.text);
}

static void a_bad_field_is_named(void **state)
{
    tac_message message;
    tac_error error;
    assert_int_equal(
        read_json(*state, "{'type': 'join', 'protocol': 1, 'mode': 'lokstep'}", &message, &error),
        TAC_ERROR_INVALID);
    assert_error(&error, "join.mode", "did you mean 'lockstep'");
    assert_int_equal(read_json(*state, "{'0': 1, '3': 1, '8': 3}", &message, &error), TAC_ERROR_INVALID);
    assert_error(&error, "join.role", "from 0 to 2");
    assert_int_equal(read_json(*state, "{'type': 'ack'}", &message, &error), TAC_ERROR_INVALID);
    assert_error(&error, "ack.tick", "missing");
}

static void assert_listed(const char *page, uint32_t number, const char *name)
{
    char entry[64];
    snprintf(entry, sizeof entry, " %u `%s`", number, name);
    if (!strstr(page, entry))
        fail_msg("docs/protocol.md does not list%s", entry);
}

static void the_protocol_page_lists_every_number(void **state)
{
    const char *page = read_file(*state, PROTOCOL_PAGE, NULL);
#define ASSERT_LISTED(constant, number, name) assert_listed(page, number, name);
    TAC_KEYS(ASSERT_LISTED)
    TAC_STATUSES(ASSERT_LISTED)
    for (uint32_t i = 1; strcmp(tac_message_type_name(i), "unknown") != 0; i++)
        assert_listed(page, i, tac_message_type_name(i));
    for (uint32_t i = 1; strcmp(tac_reason_name(i), "unknown") != 0; i++)
        assert_listed(page, i, tac_reason_name(i));
    for (uint32_t i = 0; strcmp(tac_room_state_name(i), "unknown") != 0; i++)
        assert_listed(page, i, tac_room_state_name(i));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(frames_come_out_the_same_however_the_stream_is_cut),
        TEST_WITH_ARENA(each_form_is_spelled_as_the_protocol_page_says),
        TEST_WITH_ARENA(unknown_messages_fields_and_reasons_are_no_error),
        TEST_WITH_ARENA(a_bad_field_is_named),
        TEST_WITH_ARENA(the_protocol_page_lists_every_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
