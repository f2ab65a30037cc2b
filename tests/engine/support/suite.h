/* Declaring tests and comparing numbers. A program runs every TEST linked into it, or those that match
 * its argument, such as '*sleep*'. */
#pragma once

#include "engine/support/reference.h"
#include "support/testing.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

#define TEST(name)                                                 \
    static void name(void **state);                                \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        register_test(#name, name);                                \
    }                                                              \
    static void name(void **state __attribute__((unused)))

void register_test(const char *name, CMUnitTestFunction function);

/* Says which of its cases a test has reached. It is printed only if a check below fails. */
__attribute__((format(printf, 1, 2))) void in_case(const char *format, ...);

#define PLACE(what) #what, __FILE__, __LINE__

#define assert_that(claim) ((claim) ? (void)0 : fail_claim(PLACE(claim)))
#define assert_between(value, low, high) check_between(value, low, high, PLACE(value))
#define assert_below(value, limit) assert_between(value, -HUGE_VALL, limit)
#define assert_above(value, limit) assert_between(value, limit, HUGE_VALL)
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, PLACE(value))
#define assert_vec_near(value, expected, tolerance) check_vec_near(value, expected, tolerance, PLACE(value))

_Noreturn void fail_claim(const char *what, const char *file, int line);
void check_between(real value, real low, real high, const char *what, const char *file, int line);
void check_near(real value, real expected, real tolerance, const char *what, const char *file, int line);
void check_vec_near(vec value, vec expected, real tolerance, const char *what, const char *file, int line);

/* Calls `release` on `thing` when the test ends, whether or not it passes. Returns `thing`. */
void *until_test_ends(void *thing, void (*release)(void *));

/* Does that now, for a test that goes through many cases. */
void release_all(void);
