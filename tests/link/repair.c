/* Repairs by themselves, with no link about them. */
#include "link/repair.h"

#include <stdlib.h>

#include "support/testing.h"

enum { SEGMENTS = 5 };

static const char *const texts[SEGMENTS] = {"a", "tick", "of", "another length", "!"};

typedef struct ends {
    tac_outflow out;
    tac_inflow in;
    tac_mender mender;
} ends;

static tac_bytes bytes_of(const char *text)
{
    return (tac_bytes){(const uint8_t *)text, strlen(text)};
}

static ends send_all_but(unsigned lost)
{
    ends e = {.in.window = TAC_FIRST_WINDOW};
    for (unsigned i = 0; i < SEGMENTS; i++) {
        assert_true(tac_outflow_add(&e.out, bytes_of(texts[i]).bytes, strlen(texts[i])));
        assert_true(lost >> i & 1 || tac_inflow_put(&e.in, i, bytes_of(texts[i])));
    }
    return e;
}

static void free_ends(ends *e)
{
    tac_outflow_free(&e->out);
    tac_inflow_free(&e->in);
    free(e->mender.equations);
}

static void send_repair(ends *e, uint64_t datagram)
{
    uint8_t sum[TAC_LARGEST_SUM];
    tac_repair repair = {.datagram = datagram, .members = (1 << SEGMENTS) - 1};
    tac_repair_add_up(&repair, &e->out, sum);
    assert_true(tac_repair_is_sound(&repair, &e->in) && tac_mend(&e->mender, &e->in, &repair));
}

static void read_on(ends *e, size_t *count)
{
    for (tac_bytes got; (got = tac_inflow_read(&e->in)).size > 0; ++*count) {
        assert_int_equal(got.size, strlen(texts[*count]));
        assert_memory_equal(got.bytes, texts[*count], got.size);
    }
}

static void as_many_repairs_as_there_are_losses_make_them_good(void **state)
{
    (void)state;
    for (unsigned lost = 1; lost < 1 << SEGMENTS; lost++) {
        ends e = send_all_but(lost);
        size_t count = 0;
        for (unsigned left = lost, datagram = 9; left != 0; left &= left - 1) {
            read_on(&e, &count);
            assert_true(count < SEGMENTS);
            send_repair(&e, datagram++);
        }
        read_on(&e, &count);
        assert_int_equal(count, SEGMENTS);
        free_ends(&e);
    }
}

static void a_late_segment_completes_a_repair_that_was_not_enough(void **state)
{
    (void)state;
    ends e = send_all_but(1 << 1 | 1 << 3);
    send_repair(&e, 9);
    assert_true(tac_inflow_put(&e.in, 1, bytes_of(texts[1])) && tac_mend(&e.mender, &e.in, &(tac_repair){0}));
    size_t count = 0;
    read_on(&e, &count);
    assert_int_equal(count, SEGMENTS);
    free_ends(&e);
}

static void a_repair_that_breaks_the_rules_is_refused(void **state)
{
    (void)state;
    ends e = send_all_but(1);
    const tac_bytes sum = {(const uint8_t *)"\xff\xff!", 3};
    const tac_repair unsound[] = {{9, 0, 0, sum},
                                  {9, 0, 1 << TAC_REPAIR_REACH, sum},
                                  {9, TAC_FIRST_WINDOW, 1, sum},
                                  {9, 0, 1, {sum.bytes, 2}}};
    for (size_t i = 0; i < sizeof unsound / sizeof *unsound; i++)
        assert_false(tac_repair_is_sound(&unsound[i], &e.in));
    assert_false(tac_mend(&e.mender, &e.in, &(tac_repair){9, 0, 1, sum}));
    free_ends(&e);
}

/* vectors.mjs works it out from the rules. */
static void a_sum_is_that_of_the_specification(void **state)
{
    (void)state;
    ends e = send_all_but(0);
    uint8_t sum[TAC_LARGEST_SUM];
    tac_repair repair = {.datagram = 9, .members = 7};
    tac_repair_add_up(&repair, &e.out, sum);
    assert_int_equal(repair.sum.size, 6);
    assert_memory_equal(sum, "\x00\xb3\xcb\x6a\x7b\xb6", 6);
    free_ends(&e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_many_repairs_as_there_are_losses_make_them_good),
        cmocka_unit_test(a_late_segment_completes_a_repair_that_was_not_enough),
        cmocka_unit_test(a_repair_that_breaks_the_rules_is_refused),
        cmocka_unit_test(a_sum_is_that_of_the_specification),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
