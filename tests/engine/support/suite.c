#include "engine/support/suite.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_TESTS = 256, MOST_HELD = 4096 };

static struct CMUnitTest tests[MOST_TESTS];
static size_t test_count;
static char current_case[256];

static struct {
    void *thing;
    void (*release)(void *);
} held[MOST_HELD];
static size_t held_count;

void *until_test_ends(void *thing, void (*release)(void *))
{
    assert_that(thing && held_count < MOST_HELD);
    held[held_count].thing = thing;
    held[held_count++].release = release;
    return thing;
}

void release_all(void)
{
    for (; held_count > 0; held_count--)
        held[held_count - 1].release(held[held_count - 1].thing);
}

static int begin_test(void **state)
{
    (void)state;
    seed_random(1);
    current_case[0] = '\0';
    return 0;
}

static int end_test(void **state)
{
    (void)state;
    release_all();
    return 0;
}

void register_test(const char *name, CMUnitTestFunction function)
{
    if (test_count == MOST_TESTS)
        abort();
    tests[test_count++] = (struct CMUnitTest){name, function, begin_test, end_test, NULL};
}

void in_case(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

static _Noreturn void fail_at(const char *file, int line)
{
    if (current_case[0])
        print_error("in the case of %s\n", current_case);
    _fail(file, line);
    abort();
}

void fail_claim(const char *what, const char *file, int line)
{
    print_error("not true: %s\n", what);
    fail_at(file, line);
}

void check_between(real value, real low, real high, const char *what, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%s is %.12Lg, outside %.12Lg to %.12Lg\n", what, value, low, high);
    fail_at(file, line);
}

void check_near(real value, real expected, real tolerance, const char *what, const char *file, int line)
{
    check_between(value, expected - tolerance, expected + tolerance, what, file, line);
}

void check_vec_near(vec value, vec expected, real tolerance, const char *what, const char *file, int line)
{
    if (norm(minus(value, expected)) <= tolerance)
        return;
    print_error("%s is [%.10Lg, %.10Lg, %.10Lg], not within %.3Lg of [%.10Lg, %.10Lg, %.10Lg]\n", what,
                value.x, value.y, value.z, tolerance, expected.x, expected.y, expected.z);
    fail_at(file, line);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("engine", tests, test_count, NULL, NULL) != 0;
}
