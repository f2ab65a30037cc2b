/* The bytes here are worked out from the MessagePack specification. */
#include "protocol/support.h"

static tac_node unpack(tac_arena *arena, const void *bytes, size_t size)
{
    tac_node root;
    tac_error error;
    assert_ok(tac_unpack(bytes, size, arena, &root, &error), &error);
    return root;
}

static void assert_damaged(tac_arena *arena, const void *bytes, size_t size, const char *cause)
{
    tac_node root;
    tac_error error;
    assert_int_equal(tac_unpack(bytes, size, arena, &root, &error), TAC_ERROR_DAMAGED);
    assert_error(&error, "", cause);
}

static const char sample[] =
    "\x9a\xc0\xc3\x7f\xcd\x01\x00\xd0\xdf\xcb\x3f\xf8\0\0\0\0\0\0\xa2hi\xc4\x02\0\xff"
    "\x81\x01\x90\xcf\xff\xff\xff\xff\xff\xff\xff\xff";

static void values_are_written_in_their_shortest_form(void **state)
{
    (void)state;
    tac_buffer out = {0};
    tac_pack_list(&out, 10);
    tac_pack_nil(&out);
    tac_pack_boolean(&out, true);
    tac_pack_number(&out, TAC_WHOLE(127));
    tac_pack_whole(&out, 256);
    tac_pack_integer(&out, -33);
    tac_pack_number(&out, TAC_FRACTION(3, 2));
    tac_pack_text(&out, "hi");
    tac_pack_bytes(&out, "\0\xff", 2);
    tac_pack_map(&out, 1);
    tac_pack_whole(&out, 1);
    tac_pack_list(&out, 0);
    tac_pack_whole(&out, UINT64_MAX);
    assert_int_equal(out.size, sizeof sample - 1);
    assert_memory_equal(out.bytes, sample, out.size);
    tac_buffer_free(&out);
}

static void every_kind_of_value_is_read(void **state)
{
    tac_node list = unpack(*state, BYTES(sample));
    assert_int_equal(list.count, 10);
    assert_int_equal(list.items[0].type, TAC_NODE_NIL);
    assert_true(list.items[1].boolean);
    assert_int_equal(list.items[3].whole, 256);
    assert_int_equal(list.items[4].negative, -33);
    assert_true(list.items[5].real == 1.5);
    assert_string_equal(list.items[6].text, "hi");
    assert_memory_equal(list.items[7].bytes, "\0\xff", 2);
    assert_int_equal(tac_node_find_number(&list.items[8], 1)->type, TAC_NODE_LIST);
    assert_int_equal(list.items[9].whole, UINT64_MAX);
    assert_int_equal(unpack(*state, BYTES("\xd6\xff\0\0\0\0")).type, TAC_NODE_EXTENSION);
}

static void a_number_is_the_same_in_every_type(void **state)
{
    tac_node list = unpack(*state, BYTES("\x96\x64\xcc\x64\xd0\x64\xd3\0\0\0\0\0\0\0\x64\xca\x42\xc8\0\0"
                                         "\xcb\x40\x59\0\0\0\0\0\0"));
    for (uint32_t i = 0; i < list.count; i++) {
        uint64_t whole = 0;
        tac_fixed number = 0;
        assert_int_equal(tac_node_whole(&list.items[i], NULL, 0, 100, &whole, NULL), TAC_OK);
        assert_int_equal(tac_node_number(&list.items[i], NULL, 0, TAC_WHOLE(100), &number, NULL), TAC_OK);
        assert_int_equal(whole, 100);
        assert_int_equal(number, TAC_WHOLE(100));
    }
}

static void nan_infinity_and_huge_integers_are_not_numbers(void **state)
{
    tac_node list = unpack(*state, BYTES("\x94\xca\x7f\xc0\0\0\xca\x7f\x80\0\0\xca\xff\x80\0\0"
                                         "\xcf\xff\xff\xff\xff\xff\xff\xff\xff"));
    for (uint32_t i = 0; i < list.count; i++) {
        uint64_t whole = 0;
        tac_fixed number = 0;
        assert_int_equal(tac_node_number(&list.items[i], NULL, INT64_MIN, INT64_MAX, &number, NULL),
                         TAC_ERROR_INVALID);
        assert_int_equal(tac_node_whole(&list.items[i], NULL, 0, INT64_MAX, &whole, NULL), TAC_ERROR_INVALID);
    }
}

static void counts_beyond_the_length_reserve_nothing(void **state)
{
    tac_arena *arena = *state;
    assert_damaged(arena, BYTES("\xdd\x00\x40\x00\x00"), "ends in the middle");
    assert_damaged(arena, BYTES("\xdf\xff\xff\xff\xff\x01\x01"), "ends in the middle");
    assert_damaged(arena, BYTES("\xdb\xff\xff\xff\xffxy"), "ends in the middle");
    assert_damaged(arena, BYTES("\xc9\xff\xff\xff\xff"), "is not MessagePack");
    assert_null(arena->chunks);
}

static void every_cut_and_any_trailing_byte_is_refused(void **state)
{
    for (size_t size = 0; size < sizeof sample - 1; size++)
        assert_damaged(*state, sample, size, "ends in the middle");
    assert_damaged(*state, BYTES("\x01\x02"), "ends after 1 of 2 bytes");
    assert_damaged(*state, BYTES("\x91\xc1"), "byte 1 is not MessagePack");
}

static void nesting_stops_at_thirty_two(void **state)
{
    uint8_t bytes[TAC_MAX_DEPTH + 2] = {0};
    memset(bytes, 0x91, TAC_MAX_DEPTH + 1);
    assert_int_equal(unpack(*state, bytes + 1, sizeof bytes - 1).type, TAC_NODE_LIST);
    assert_damaged(*state, bytes, sizeof bytes, "more than 32 deep");
}

static void text_must_be_utf8(void **state)
{
    assert_damaged(*state, BYTES("\xa1\xff"), "not UTF-8");
    assert_damaged(*state, BYTES("\xa2\xc0\x80"), "not UTF-8");
    assert_damaged(*state, BYTES("\xa4\0\xed\xa0\x80"), "not UTF-8");

    tac_node with_nul = unpack(*state, BYTES("\xa3x\0y"));
    const char *text = NULL;
    tac_error error;
    assert_int_equal(tac_node_text(&with_nul, "name", &text, &error), TAC_ERROR_INVALID);
    assert_error(&error, "name", "NUL");
}

static void a_key_may_not_repeat_in_any_spelling_or_size_of_map(void **state)
{
    assert_damaged(*state, BYTES("\x82\xa1k\x01\xd9\x01k\x02"), "the key 'k' twice");
    assert_damaged(*state, BYTES("\x82\x05\x01\xd1\x00\x05\x02"), "the key 5 twice");
    assert_damaged(*state, BYTES("\x81\x90\x01"), "neither text nor a whole number");

    tac_buffer map = {0};
    tac_pack_map(&map, 100);
    for (uint64_t key = 0; key < 100; key++) {
        tac_pack_whole(&map, key);
        tac_pack_nil(&map);
    }
    assert_int_equal(unpack(*state, map.bytes, map.size).count, 100);
    map.bytes[map.size - 2] = 42;
    assert_damaged(*state, map.bytes, map.size, "the key 42 twice");
    tac_buffer_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_written_in_their_shortest_form),
        TEST_WITH_ARENA(every_kind_of_value_is_read),
        TEST_WITH_ARENA(a_number_is_the_same_in_every_type),
        TEST_WITH_ARENA(nan_infinity_and_huge_integers_are_not_numbers),
        TEST_WITH_ARENA(counts_beyond_the_length_reserve_nothing),
        TEST_WITH_ARENA(every_cut_and_any_trailing_byte_is_refused),
        TEST_WITH_ARENA(nesting_stops_at_thirty_two),
        TEST_WITH_ARENA(text_must_be_utf8),
        TEST_WITH_ARENA(a_key_may_not_repeat_in_any_spelling_or_size_of_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
