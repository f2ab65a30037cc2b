/* Fixed-point numbers, vectors and rotations, against long double. */
#include <tactus/convert.h>

#include "engine/support/suite.h"
#include "math/principal_axes.h"

enum { TRIALS = 20000 };

/* Of either sign, and of any length up to `bits`. */
static tac_fixed random_fixed(uint32_t bits)
{
    uint32_t shift = 64 - bits + random_below(bits);
    tac_fixed size = (tac_fixed)(random_bits() >> shift);
    return one_in(2) ? -size : size;
}

static tac_vec3 random_vec3(uint32_t bits)
{
    real size = ldexpl(STEP, (int)(1 + random_below(bits)));
    return vec3_of(random_vec(size));
}

static void check_same_rotation(tac_quat rotation, matrix expected, real tolerance)
{
    assert_near(sqrtl((real)wide_norm(rotation)) * STEP, 1, 2 * STEP);
    for (int i = 0; i < 3; i++)
        assert_vec_near(matrix_of(rotation).axis[i], expected.axis[i], tolerance);
}

TEST(products_and_quotients_round_to_nearest)
{
    for (int i = 0; i < TRIALS; i++) {
        tac_fixed a = random_fixed(44);
        tac_fixed b = random_fixed(44);
        assert_near(real_of(mul(a, b)), real_of(a) * real_of(b), 0.51L * STEP);
        if (b == 0 || fabsl(real_of(a) / real_of(b)) > 1e7)
            continue;
        assert_near(real_of(divide(a, b)), real_of(a) / real_of(b), 0.51L * STEP);
        assert_that(divide(-a, b) == -divide(a, b) && divide(a, -b) == -divide(a, b));
    }
}

TEST(results_too_large_saturate_with_their_sign)
{
    assert_that(divide(TAC_WHOLE(1000), 1) == TAC_HUGE);
    assert_that(divide(TAC_WHOLE(1000), -1) == -TAC_HUGE);
    tac_vec3 product = cross_saturated((tac_vec3){TAC_HUGE, 0, 0}, (tac_vec3){0, TAC_HUGE, TAC_HUGE});
    assert_that(product.x == 0 && product.y == -TAC_HUGE && product.z == TAC_HUGE);
}

TEST(roots_are_good_to_38_bits_at_any_magnitude)
{
    assert_that(square_root(0) == 0 && square_root(-1) == 0);
    for (int i = 0; i < TRIALS; i++) {
        tac_wide square = (tac_wide)magnitude(random_fixed(63)) + 1;
        square *= i % 2 ? magnitude(random_fixed(62)) + 1 : 1;
        if (i < 2 * 125)
            square = ((tac_wide)2 << i / 2) - i % 2; /* at and under each power of two */
        real root = sqrtl((real)square);
        assert_near((real)square_root(square), root, 0.5L + root * 0x1p-38L);
    }
}

TEST(vectors_of_any_length_normalise)
{
    assert_vec_near(vec_of(normalise((tac_vec3){0, -1, 0})), V(0, -1, 0), 0);
    assert_vec_near(vec_of(normalise(all_axes(TAC_HUGE))), unit(V(1, 1, 1)), STEP);
    for (int i = 0; i < TRIALS; i++) {
        tac_vec3 a = random_vec3(62);
        if (!is_zero(a))
            assert_vec_near(vec_of(normalise(a)), unit(vec_of(a)), STEP);
    }
}

TEST(rough_length_is_from_the_length_to_a_quarter_more)
{
    for (int i = 0; i < TRIALS; i++) {
        tac_vec3 a = random_vec3(60);
        assert_between(real_of(rough_length(a)), norm(vec_of(a)) - STEP, 1.23L * norm(vec_of(a)));
    }
}

TEST(limited_quotients_keep_their_direction)
{
    for (int i = 0; i < TRIALS; i++) {
        tac_vec3 a = vec3_of(random_vec(random_size(1e-6, 2e9)));
        tac_fixed divisor = fixed_of(random_size(1e-4, 1e9));
        vec whole = times(vec_of(a), 1 / real_of(divisor));
        vec expected = norm(whole) > 500 ? times(unit(whole), 500) : whole;
        assert_vec_near(vec_of(divide_limited(a, divisor, TAC_WHOLE(500))), expected,
                        (1 + 2 * norm(expected)) * STEP);
    }
}

/* Each squaring doubles the relative error, which makes it some 48 x exp(-x) steps: 18 at the most. */
TEST(decay_follows_the_exponential)
{
    assert_that(tac_decay(0) == TAC_ONE);
    for (int i = 0; i < TRIALS; i++) {
        tac_fixed x = fixed_of(random_size(1e-9, 10000));
        assert_near(real_of(tac_decay(x)), expl(-real_of(x)), 24 * STEP);
    }
}

TEST(turns_of_any_size_follow_rodrigues_formula)
{
    for (int i = 0; i < TRIALS; i++) {
        tac_vec3 turn = vec3_of(random_vec(random_size(1e-9, 5e5)));
        in_case("%Lg rad", norm(vec_of(turn)));
        check_same_rotation(tac_rotation_by(turn), turned_by(vec_of(turn)),
                            (4 + 32 * norm(vec_of(turn))) * STEP);
    }
}

TEST(rotations_compose_and_act_as_matrices_do)
{
    for (int i = 0; i < TRIALS / 10; i++) {
        tac_quat a = quat_of(random_vec(3));
        tac_quat b = quat_of(random_vec(3));
        tac_vec3 point = random_vec3(52);
        tac_axes axes = tac_axes_of(a);
        real tolerance = (4 + 8 * norm(vec_of(point))) * STEP;
        vec turned = to_parent(matrix_of(a), vec_of(point));
        assert_vec_near(vec_of(rotate(a, point)), turned, tolerance);
        assert_vec_near(vec_of(out_of_frame(&axes, point)), turned, tolerance);
        assert_vec_near(vec_of(into_frame(&axes, point)), to_local(matrix_of(a), vec_of(point)), tolerance);
        assert_vec_near(to_parent(matrix_of(compose(b, a)), vec_of(point)), to_parent(matrix_of(b), turned),
                        tolerance);
    }
}

TEST(quaternions_of_any_size_normalise)
{
    const tac_fixed sizes[] = {1, -3, TAC_ONE, TAC_WHOLE(1000000000)};
    const matrix cycle = {{V(0, 1, 0), V(0, 0, 1), V(1, 0, 0)}};
    for (uint32_t i = 0; i < COUNT(sizes); i++)
        check_same_rotation(tac_normalise_rotation((tac_quat){sizes[i], sizes[i], sizes[i], sizes[i]}), cycle,
                            STEP);
}

TEST(a_long_run_of_small_turns_does_not_drift)
{
    tac_quat each = tac_rotation_by(vec3_of(V(0.01, 0.02, -0.03)));
    tac_quat total = TAC_UNTURNED;
    for (int i = 0; i < 100000; i++)
        total = tac_renormalise(compose(each, total));
    check_same_rotation(total, turned_by(V(1000, 2000, -3000)), 100000 * STEP);
}

TEST(principal_axes_are_eigenvectors_even_when_eigenvalues_repeat)
{
    for (int trial = 0; trial < TRIALS / 10; trial++) {
        matrix frame = turned_by(trial % 7 ? random_vec(3) : V(0, PI / 4, 0));
        vec values = random_vec(1);
        values.y = trial % 3 ? values.y : values.x * (1 - random_size(1e-12, 1e-3));
        values.z = trial % 5 ? values.z : values.x;
        tac_axes symmetric;
        for (int i = 0; i < 3; i++)
            symmetric.axis[i] =
                vec3_of(to_parent(frame, times_each(values, to_local(frame, V(i == 0, i == 1, i == 2)))));

        tac_vec3 found;
        matrix axes = matrix_of(tac_principal_axes(&symmetric, &found));
        for (int i = 0; i < 3; i++)
            assert_vec_near(to_parent(frame, times_each(values, to_local(frame, axes.axis[i]))),
                            times(axes.axis[i], vec_of(found).part[i]), 32 * STEP);
    }
}

TEST(doubles_round_to_nearest_at_the_door_or_are_refused)
{
    assert_that(tac_number(0x1p-33) == 1 && tac_number(-0x1p-33) == -1 &&
                tac_number(0x1.fffffffffffffp-34) == 0);
    for (int i = 0; i < TRIALS; i++) {
        double value = (double)random_size(1e-11, 2e9) * (i % 2 ? 1 : -1);
        assert_that(tac_number(value) == fixed_of(value));
    }
    const double refused[] = {NAN, INFINITY, -INFINITY, 0x1p31, -0x1p31};
    for (uint32_t i = 0; i < COUNT(refused); i++) {
        tac_fixed result = 7;
        assert_that(!tac_fixed_from_double(refused[i], &result) && result == 7);
    }
}
