/* The coding of media and its throttle, with no world. tests/server/media.c has them in a room. */
#include <stdlib.h>

#include "protocol/support.h"
#include "snapshot/media/album.h"
#include "snapshot/media/head.h"
#include "watch/throttle.h"

static uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

/* All its other words are 0. */
static tac_likeness *make_likeness(uint64_t tick, int32_t points, int32_t faces, int32_t columns,
                                   int32_t gone)
{
    tac_likeness *likeness = calloc(1, sizeof *likeness);
    assert_non_null(likeness);
    *likeness = (tac_likeness){.id = 7, .tick = tick};
    assert_true(tac_words_make(&likeness->parts[TAC_PART_HEAD], TAC_HEAD_WORDS));
    const int32_t head[TAC_HEAD_WORDS] = {[TAC_HEAD_GONE_LOW] = gone,
                                          [TAC_HEAD_POINTS] = points,
                                          [TAC_HEAD_FACES] = faces,
                                          [TAC_HEAD_CORNERS] = 3,
                                          [TAC_HEAD_CELLS] = columns,
                                          1,
                                          columns};
    memcpy(likeness->parts[TAC_PART_HEAD].items, head, sizeof head);
    for (tac_likeness_part part = TAC_PART_GAPS; part < TAC_PART_COUNT; part++)
        assert_true(tac_words_make(&likeness->parts[part], tac_part_length(head, part)));
    return likeness;
}

/* Takes the likeness over, gives its record to the album in pieces, and returns the record's size. */
static size_t show(tac_album *album, tac_likeness *likeness, size_t piece)
{
    const tac_album_page past = album->pages.count > 0 ? album->pages.items[0] : (tac_album_page){0};
    tac_buffer record = {0};
    tac_likeness_write(&record, likeness, past.newest, past.older);
    size_t size = record.size;
    tac_error error;
    for (size_t at = 0; at < size; at += piece)
        assert_ok(tac_album_take(album, (tac_bytes){record.bytes + at, size - at < piece ? size - at : piece},
                                 &error),
                  &error);
    assert_true(tac_likenesses_match(tac_album_find(album, (tac_ref){.id = 7}), likeness));
    tac_buffer_free(&record);
    tac_likeness_destroy(likeness);
    return size;
}

static void fill(tac_words *words, uint64_t *random, uint32_t modulus)
{
    uint32_t shift = next_random(random) % 32, drift = next_random(random) % 2 * next_random(random);
    for (uint32_t i = 0; i < words->count; i++) {
        uint32_t word = (uint32_t)((int32_t)next_random(random) >> shift) + i * drift;
        words->items[i] = (int32_t)(modulus > 0 ? word % modulus : word);
    }
}

static void any_words_come_through_however_the_stream_is_cut(void **state)
{
    (void)state;
    uint64_t random = 1;
    tac_album album = {.most_words = 1 << 20};
    for (uint32_t round = 1; round <= 400; round++) {
        uint32_t points = next_random(&random) % 90;
        tac_likeness *likeness =
            make_likeness(3 * round + round % 3, (int32_t)points, points > 0 ? (int32_t)(round % 20) : 0,
                          (int32_t)(round % 9), (int32_t)(11 * round));
        fill(&likeness->parts[TAC_PART_GAPS], &random, 2);
        fill(&likeness->parts[TAC_PART_POINTS], &random, 0);
        fill(&likeness->parts[TAC_PART_FACES], &random, points);
        fill(&likeness->parts[TAC_PART_CELLS], &random, 0);
        show(&album, likeness, 1 + next_random(&random) % 300);
    }
    tac_album_clear(&album);
}

static void points_that_fly_straight_cost_little_while_the_oldest_leave(void **state)
{
    (void)state;
    enum { POINTS = 2000, LEAVING = 5 };
    tac_album album = {.most_words = 1 << 20};
    size_t sizes[4];
    for (int32_t round = 0; round < 4; round++) {
        tac_likeness *likeness = make_likeness((uint64_t)round + 1, POINTS, 0, 0, LEAVING * round);
        for (int32_t i = 0; i < 3 * POINTS; i++) {
            uint64_t random = (uint64_t)i + (uint64_t)round * 3 * LEAVING;
            random *= random * 0x9E3779B97F4A7C15U;
            int32_t start = (int32_t)(next_random(&random) % 4096);
            likeness->parts[TAC_PART_POINTS].items[i] = start + round * (int32_t)(next_random(&random) % 64);
        }
        sizes[round] = show(&album, likeness, SIZE_MAX / 2);
    }
    /* The places hold 12 bits for each word, and the speeds 6. */
    assert_in_range(sizes[0], 3 * POINTS * 12 / 8, 3 * POINTS * 14 / 8);
    assert_in_range(sizes[1], 3 * POINTS * 6 / 8, 3 * POINTS * 8 / 8);
    assert_in_range(sizes[3], 1, 3 * POINTS / 32);
    tac_album_clear(&album);
}

static void faces_that_have_not_changed_are_not_sent_again(void **state)
{
    (void)state;
    tac_album album = {.most_words = 1 << 20};
    size_t sizes[2];
    for (uint32_t round = 0; round < 2; round++) {
        tac_likeness *likeness = make_likeness(round + 1, 256, 3000, 0, 0);
        uint64_t random = 5;
        for (int i = 0; i < 9000; i++)
            likeness->parts[TAC_PART_FACES].items[i] = (int32_t)(next_random(&random) % 256);
        sizes[round] = show(&album, likeness, 1000);
    }
    assert_true(sizes[0] > 9000 && sizes[1] < 20);
    tac_album_clear(&album);
}

/* Takes the likeness over. */
static tac_status try_first(tac_likeness *likeness, uint64_t most_words, size_t bytes_cut)
{
    tac_buffer record = {0};
    tac_likeness_write(&record, likeness, NULL, NULL);
    tac_arena arena = {0};
    tac_node list;
    assert_int_equal(tac_unpack(record.bytes + 4, record.size - 4, &arena, &list, NULL), TAC_OK);
    tac_likeness *read = calloc(1, sizeof *read);
    tac_status status = tac_likeness_read(read, (tac_album_page){0},
                                          (tac_bytes){list.items[3].bytes, list.items[3].count - bytes_cut},
                                          most_words, NULL);
    tac_likeness_destroy(read);
    tac_likeness_destroy(likeness);
    tac_arena_free(&arena);
    tac_buffer_free(&record);
    return status;
}

static void a_bad_record_is_refused(void **state)
{
    (void)state;
    enum { WORDS = TAC_HEAD_WORDS + 4 * 10 + 3 + 16 };
    assert_int_equal(try_first(make_likeness(1, 10, 1, 4, 0), WORDS, 0), TAC_OK);
    assert_int_equal(try_first(make_likeness(1, 10, 1, 4, 0), WORDS - 1, 0), TAC_ERROR_LIMIT);
    assert_int_equal(try_first(make_likeness(1, 10, 1, 4, 0), WORDS, 1), TAC_ERROR_DAMAGED);

    tac_likeness *stray = make_likeness(1, 10, 1, 0, 0), *boastful = make_likeness(1, 10, 0, 0, 0);
    stray->parts[TAC_PART_FACES].items[2] = 10;
    boastful->parts[TAC_PART_HEAD].items[TAC_HEAD_POINTS] = 1 << 22;
    assert_int_equal(try_first(stray, WORDS, 0), TAC_ERROR_DAMAGED);
    assert_int_equal(try_first(boastful, UINT64_MAX, 0), TAC_ERROR_DAMAGED);
}

/* A minute of a client that always has more to be sent, behind a link of `speed` bytes a tick. */
static void check_link(uint64_t speed, uint64_t round_trip)
{
    enum { RATE = 60, SETTLED = 10 * RATE, END = 60 * RATE };
    tac_throttle throttle = {.tick_rate = RATE};
    uint64_t queued = 0, sent = 0, waited = 0, longest = 0, echo = 0, echo_due = 0;
    for (uint64_t tick = 1; tick <= END; tick++) {
        if (tick == echo_due)
            tac_throttle_hear_echo(&throttle, tick, echo);
        tac_throttle_tick(&throttle, tick, 0);
        uint64_t size = tac_throttle_take(&throttle, UINT32_MAX);
        queued += size;
        if (size > 0 && tac_throttle_start_timing(&throttle, tick) > 0) {
            echo = tick;
            echo_due = tick + round_trip + queued / speed;
        }
        queued -= queued < speed ? queued : speed;
        sent += tick > SETTLED ? size : 0;
        waited += tick > SETTLED ? queued / speed : 0;
        longest = tick > SETTLED && queued / speed > longest ? queued / speed : longest;
    }
    assert_in_range(100 * sent / (speed * (END - SETTLED)), 70, 101);
    assert_in_range(waited / (END - SETTLED), 0, RATE / 12);
    assert_in_range(longest, 0, RATE / 4);
}

static void the_throttle_fills_most_of_a_link_and_keeps_its_queue_short(void **state)
{
    (void)state;
    for (uint64_t speed = 1000; speed <= 100000; speed *= 10)
        for (uint64_t round_trip = 1; round_trip <= 13; round_trip += 6)
            check_link(speed, round_trip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_words_come_through_however_the_stream_is_cut),
        cmocka_unit_test(points_that_fly_straight_cost_little_while_the_oldest_leave),
        cmocka_unit_test(faces_that_have_not_changed_are_not_sent_again),
        cmocka_unit_test(a_bad_record_is_refused),
        cmocka_unit_test(the_throttle_fills_most_of_a_link_and_keeps_its_queue_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
