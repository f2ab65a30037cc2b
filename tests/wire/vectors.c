/* The test vectors of docs/protocol.md, which were worked out from its text and not by this code. */
#include "server/rig.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"

static const char secret[] = "000102030405060708090a0b0c0d0e0f";

/* The last cell of the row of this name. */
static tac_bytes vector(tac_arena *arena, const char *name)
{
    char start[64];
    snprintf(start, sizeof start, "\n| %s |", name);
    const char *row = strstr(strstr(read_file(arena, PROTOCOL_PAGE, NULL), "## Test vectors"), start);
    assert_non_null(row);
    const char *end = strstr(row, "` |\n"), *digit = end;
    while (digit[-1] != '`')
        digit--;
    uint8_t *bytes = tac_arena_take(arena, (size_t)(end - digit), 1);
    size_t size = 0;
    for (; digit < end; digit += *digit == ' ' ? 1 : 2)
        if (*digit != ' ')
            bytes[size++] = (uint8_t)strtoul((char[]){digit[0], digit[1], 0}, NULL, 16);
    return (tac_bytes){bytes, size};
}

static void assert_vector(tac_arena *arena, const char *name, const uint8_t *bytes, size_t size)
{
    tac_bytes expected = vector(arena, name);
    if (size != expected.size || memcmp(bytes, expected.bytes, size) != 0)
        fail_msg("the vector \"%s\" differs", name);
}

static void assert_frame(tac_arena *arena, const char *name, tac_buffer *frame)
{
    assert_vector(arena, name, frame->bytes + TAC_FRAME_HEADER_SIZE, frame->size - TAC_FRAME_HEADER_SIZE);
    tac_buffer_free(frame);
}

static void simple_messages_are_written_as_the_page_has_them(void **state)
{
    const struct {
        const char *name;
        tac_message message;
    } rows[] = {
        {"timing", {.type = TAC_MESSAGE_TIMING, .tick = 102, .input_sequence = 7, .lead = 4000}},
        {"ping", {.type = TAC_MESSAGE_PING, .echo = 5000, .received = 12}},
        {"pong", {.type = TAC_MESSAGE_PONG, .echo = 5000, .tick = 100, .lead = -250}},
        {"message",
         {.type = TAC_MESSAGE_MESSAGE,
          .sequence = 3,
          .to = TAC_SAY_TO_ALL,
          .payload = {(const uint8_t *)"gg", 2}}},
        {"lend", {.type = TAC_MESSAGE_LEND, .tick = 100, .body = 1, .to = 2, .access = TAC_ACCESS_INPUT}},
        {"resync", {.type = TAC_MESSAGE_RESYNC, .tick = 100}},
        {"resume",
         {.type = TAC_MESSAGE_JOIN, .protocol = 1, .resume = secret, .received = 12, .attempt = 1}}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        tac_message message = rows[i].message;
        tac_buffer frame = {0};
        message.spelling = TAC_COMPACT;
        tac_message_write(&frame, &message);
        assert_frame(*state, rows[i].name, &frame);
    }
}

static void an_input_message_is_written_and_read_as_the_page_has_it(void **state)
{
    const tac_input_sample samples[] = {
        {.body = tac_make_id(2, 1), .tick = 99, .axes = {1000, -1000}},
        {.body = tac_make_id(2, 1), .tick = 100, .axes = {1000, 0}, .buttons = 1}};
    tac_buffer frame = {0};
    tac_input_write(&frame, 7, 100, samples, 2);
    assert_frame(*state, "input", &frame);

    tac_bytes bytes = vector(*state, "input");
    tac_message message;
    const tac_input_sample *read = NULL;
    uint32_t count = 0;
    assert_int_equal(tac_message_read(bytes.bytes, bytes.size, *state, &message, NULL), TAC_OK);
    assert_int_equal(tac_input_read(&message, *state, &read, &count, NULL), TAC_OK);
    assert_int_equal(count, 2);
    assert_memory_equal(read, samples, sizeof samples);
}

static void assert_packed(tac_arena *arena, const char *name, tac_input_packer *packer)
{
    assert_vector(arena, name, packer->bytes.bytes, packer->bytes.size);
    tac_input_packer_clear(packer);
}

static void slots_are_packed_as_the_page_has_them(void **state)
{
    tac_input_slots slots = {0};
    tac_input_packer packer = {0};
    tac_input_slots_pack(&slots, 0,
                         &(tac_input_sample){.body = tac_make_id(2, 1), .issuer = 2, .axes = {1000, -1000}},
                         &packer);
    tac_input_slots_pack(
        &slots, 1, &(tac_input_sample){.body = tac_make_id(3, 1), .issuer = 3, .axes = {5, 6}}, &packer);
    assert_packed(*state, "first slots", &packer);
    tac_input_slots_pack(
        &slots, 1, &(tac_input_sample){.body = tac_make_id(3, 1), .issuer = 3, .axes = {7, 8}}, &packer);
    assert_packed(*state, "next slots", &packer);
    tac_input_slots_pack_all(&slots, &packer);
    assert_packed(*state, "slots of a state", &packer);
    for (uint32_t slot = 0; slot < 2; slot++) {
        tac_input_sample sample = slots.items[slot];
        sample.axes[0] = sample.axes[1] = (int16_t)(1 + slot);
        tac_input_slots_pack(&slots, slot, &sample, &packer);
    }
    assert_packed(*state, "run of slots", &packer);
    tac_buffer_free(&packer.bytes);
    free(slots.items);
}

static tac_status read_slots(tac_arena *arena, tac_input_slots *slots, tac_bytes packed, uint32_t *count)
{
    tac_buffer frame = {0};
    tac_message tick = {.type = TAC_MESSAGE_TICK, .spelling = TAC_COMPACT};
    size_t begun = tac_message_begin(&frame, &tick, 1);
    tac_key_pack(&frame, TAC_COMPACT, TAC_KEY_INPUTS);
    tac_pack_bytes(&frame, packed.bytes, packed.size);
    tac_message_end(&frame, begun);
    const tac_input_sample *changes = NULL;
    tac_status status = tac_message_read(frame.bytes + TAC_FRAME_HEADER_SIZE,
                                         frame.size - TAC_FRAME_HEADER_SIZE, arena, &tick, NULL);
    assert_int_equal(status, TAC_OK);
    status = tac_input_slots_read(slots, &tick, arena, &changes, count, NULL);
    tac_buffer_free(&frame);
    return status;
}

static void runs_of_any_length_are_read_back_and_none_passes_the_last_slot(void **state)
{
    enum { SLOTS = 20 };
    tac_input_slots written = {0}, read = {0};
    tac_input_packer packer = {0};
    uint32_t count = 0;
    for (uint32_t length = SLOTS; length > 0; length--) {
        tac_input_packer_clear(&packer);
        for (uint32_t slot = 0; slot < length; slot++)
            tac_input_slots_pack(
                &written, slot,
                &(tac_input_sample){.body = 1 + slot, .axes = {(int16_t)(length * 99 + slot)}}, &packer);
        assert_int_equal(
            read_slots(*state, &read, (tac_bytes){packer.bytes.bytes, packer.bytes.size}, &count), TAC_OK);
        assert_int_equal(count, length);
        assert_memory_equal(read.items, written.items, SLOTS * sizeof *read.items);
    }
    static const uint8_t past_the_end[] = {0xa1, 1, 1, 0, 0, 0, 0, 0}, cut_short[] = {9, 1, 0, 0, 1, 0, 0};
    assert_int_equal(read_slots(*state, &read, (tac_bytes){past_the_end, sizeof past_the_end}, &count),
                     TAC_ERROR_DAMAGED);
    assert_int_equal(read_slots(*state, &read, (tac_bytes){cut_short, sizeof cut_short}, &count),
                     TAC_ERROR_DAMAGED);
    tac_buffer_free(&packer.bytes);
    free(written.items);
    free(read.items);
}

static void count_up(void *context, void *bytes, size_t size)
{
    (void)context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)i;
}

/* The page's hash is from Python's hashlib. */
static void a_secret_is_hashed_as_the_page_has_it(void **state)
{
    char made[TAC_SECRET_LENGTH + 1];
    uint8_t hash[TAC_SECRET_HASH_SIZE];
    tac_hub_make_secret(&(tac_hub){.random = count_up}, &(tac_message){0}, made, hash);
    assert_string_equal(made, secret);
    assert_vector(*state, "secret's hash", hash, sizeof hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(simple_messages_are_written_as_the_page_has_them),
        TEST_WITH_ARENA(an_input_message_is_written_and_read_as_the_page_has_it),
        TEST_WITH_ARENA(slots_are_packed_as_the_page_has_them),
        TEST_WITH_ARENA(runs_of_any_length_are_read_back_and_none_passes_the_last_slot),
        TEST_WITH_ARENA(a_secret_is_hashed_as_the_page_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
