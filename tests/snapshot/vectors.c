/* The test vectors of the docs, against the coder in both directions. */
#include "snapshot/line.h"
#include "snapshot/tie.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_TICKS = 16, LONGEST_LINE = 256, MOST_BODIES = 8 };

static const tac_precision precision = {9, 9};

/* -9.81 m/s² at this precision and 60 ticks a second. */
enum { GRAVITY = -357 };

typedef struct vectors {
    tac_coded *written[MOST_TICKS];
    uint64_t base;
} vectors;

static const tac_motion *find_anchor(const void *context, tac_id body)
{
    const vectors *v = context;
    for (uint64_t tick = v->base; tick > 0; tick--)
        for (size_t i = 0; v->written[tick] && i < v->written[tick]->bodies.count; i++)
            if (v->written[tick]->bodies.items[i].id == body)
                return &v->written[tick]->bodies.items[i].motion;
    return NULL;
}

static void read_poses(FILE *page, tac_coded *snapshot)
{
    char text[LONGEST_LINE];
    while (fgets(text, sizeof text, page) && text[0] == ' ') {
        char *at = text;
        tac_coded_body body = {.id = strtoull(at, &at, 10)};
        for (int i = 0; i < TAC_POSE_WORDS; i++)
            body.motion.words[i] = (int32_t)strtol(at, &at, 10);
        body.motion.asleep = strtol(at, &at, 10) == 1;
        assert_true(TAC_LIST_ADD(snapshot->bodies, body));
    }
}

static void assert_codes_as(vectors *v, tac_coded *snapshot, const char *hex)
{
    const tac_anchors anchors = {find_anchor, v};
    const tac_coded *base = v->written[v->base];
    tac_buffer bytes = {0};
    snapshot->gravity[1] = GRAVITY;
    tac_encode_poses(snapshot, base, &anchors, precision, &bytes);
    char made[LONGEST_LINE] = "";
    for (size_t i = 0; i < bytes.size; i++)
        snprintf(made + 2 * i, sizeof made - 2 * i, "%02x", bytes.bytes[i]);
    assert_string_equal(made, hex);

    tac_coded *read = tac_coded_create(snapshot->tick, base);
    tac_error error;
    assert_ok(tac_decode_poses(read, base, &anchors, precision, (tac_bytes){bytes.bytes, bytes.size},
                               MOST_BODIES, &error),
              &error);
    assert_int_equal(read->bodies.count, snapshot->bodies.count);
    for (size_t i = 0; i < read->bodies.count; i++) {
        const tac_coded_body *got = &read->bodies.items[i], *given = &snapshot->bodies.items[i];
        assert_true(got->id == given->id && got->motion.asleep == given->motion.asleep);
        assert_memory_equal(got->motion.words, given->motion.words, sizeof got->motion.words);
    }
    tac_coded_destroy(read);
    tac_buffer_free(&bytes);
}

static void the_coder_writes_and_reads_the_vectors_of_its_page(void **state)
{
    (void)state;
    FILE *page = fopen(CODING_PAGE, "r");
    assert_non_null(page);
    vectors v = {0};
    int count = 0;
    for (char text[LONGEST_LINE]; fgets(text, sizeof text, page);) {
        if (strncmp(text, "tick ", 5) != 0)
            continue;
        uint64_t tick = strtoull(text + 5, NULL, 10);
        v.base = strtoull(strstr(text, "base ") + 5, NULL, 10);
        assert_true(v.base < tick && tick < MOST_TICKS);
        tac_coded *snapshot = v.written[tick] = tac_coded_create(tick, v.written[v.base]);
        read_poses(page, snapshot);
        text[strcspn(text, "\r\n")] = '\0';
        assert_codes_as(&v, snapshot, strstr(text, "coded ") + 6);
        count++;
    }
    assert_int_equal(count, 6);
    fclose(page);
    for (int i = 0; i < MOST_TICKS; i++)
        tac_coded_destroy(v.written[i]);
}

static void the_view_checksum_has_the_values_on_its_page(void **state)
{
    (void)state;
    const tac_rounded_pose pose = {8589934593, {1024, 2560, -3072, 0, 0, 0, 4096}, false};
    assert_int_equal(tac_hash_pose(&pose), 3422193368U);
    const tac_datum datum = {TAC_NO_ID, "score", {.type = TAC_VALUE_NUMBER, .number = -TAC_ONE * 3 / 2}};
    assert_int_equal(tac_hash_datum(&datum), 1964021429U);
    const tac_tie tie = {.id = 8589934595,
                         .name = (char[]){"j"},
                         .bodies = {TAC_NO_ID, pose.id},
                         .anchors = {{0, TAC_WHOLE(2), 0}, {0, -TAC_ONE / 2, 0}}};
    assert_int_equal(tac_hash_tie(&tie), 75233616U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_coder_writes_and_reads_the_vectors_of_its_page),
        cmocka_unit_test(the_view_checksum_has_the_values_on_its_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
