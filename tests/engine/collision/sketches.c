/* A sketch may keep a point that it could have ruled out, but must never rule out one that matters. */
#include "engine/support/suite.h"
#include "geometry/sketch_heights.h"

TEST(a_sketch_is_within_its_error_and_keeps_the_lowest_point)
{
    for (int trial = 0; trial < 3000; trial++) {
        real size = random_size(1e-4, 1e5);
        tac_vec3 points[TAC_SKETCH_POINTS];
        tac_sketch sketch;
        begin_sketch(&sketch, fixed_of(size));
        for (uint32_t count = 1 + random_below(TAC_SKETCH_POINTS); sketch.count < count;) {
            points[sketch.count] = limit_length(vec3_of(random_vec(size)), fixed_of(size));
            add_to_sketch(&sketch, points[sketch.count]);
        }
        tac_vec3 direction = limit_length(vec3_of(random_vec(2)), TAC_FRACTION(1999, 1000));
        tac_heights heights;
        measure_sketch(&sketch, direction, &heights);

        uint32_t lowest = 0;
        for (uint32_t i = 0; i < sketch.count; i++) {
            tac_fixed height = dot(points[i], direction);
            assert_near(sketched_height(&heights, i), ldexpl(height, -sketch.shift), TAC_SKETCH_ERROR);
            assert_that(points_under(&sketch, &heights, steps_over(&sketch, height)) >> i & 1);
            assert_that(!(points_under(&sketch, &heights, sketched_height(&heights, i)) >> i & 1));
            lowest = height < dot(points[lowest], direction) ? i : lowest;
        }
        assert_that(lowest_points(&sketch, &heights) >> lowest & 1);
    }
}
