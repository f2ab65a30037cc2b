/* The narrow phase at the ends of the legal sizes and distances. The sanitizers watch for overflow. */
#include "collision/narrow/gap.h"
#include "collision/narrow/impact.h"
#include "engine/collision/specimens.h"
#include "engine/support/suite.h"

enum { TRIALS = 20 * KINDS * CONVEX_KINDS };

static real extreme(real low, real high)
{
    return one_in(2) ? random_size(low, high) : one_in(2) ? low : high;
}

static void check_flight(const specimen *a, const specimen *b)
{
    tac_flying_solid flights[2] = {{&a->solid, pose_of(a), .core_reach = fixed_of(2 * a->size)},
                                   {&b->solid, pose_of(b), .core_reach = fixed_of(2 * b->size)}};
    for (int i = 0; i < 2; i++) {
        flights[i].centre = flights[i].pose.position;
        flights[i].move = vec3_of(random_vec(extreme(1e-9, 500)));
        flights[i].turn = vec3_of(random_vec(extreme(1e-12, 50)));
    }
    tac_fixed share = tac_share_before_impact(&flights[0], &flights[1], fixed_of(slop_for(b->size)),
                                              tac_inner_radius(&b->solid));
    assert_between(real_of(share), 0, 1);
}

TEST(the_least_and_greatest_solids_get_true_gaps_at_any_distance)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        release_all();
        seed_random(trial);
        specimen a = random_specimen(trial / CONVEX_KINDS % KINDS, extreme(0.002, 1e6));
        specimen b = random_specimen(trial % CONVEX_KINDS, extreme(0.002, 1e6));
        real apart = one_in(2) ? 0 : extreme(1e-9, 3e6);
        in_case("trial %u: kinds %u and %u, of %Lg and %Lg m, %Lg m apart", trial,
                trial / CONVEX_KINDS % KINDS, trial % CONVEX_KINDS, a.size, b.size, apart);
        aspect of_a = random_aspect(&a);
        turn_to_face(&b, random_aspect(&b), of_a);
        maybe_tilt(&b);
        stand_off(&b, random_farthest_point(&a.model, of_a.normal), of_a.normal, apart);
        if (one_in(4))
            b.model.at = times(b.model.at, extreme(1e-18, 0.9));

        real error = 6e-6 + 1e-7 * (a.size + b.size + apart);
        tac_encounter encounter = {&a.solid, &b.solid, pose_of(&b), fixed_of(extreme(0.002, 1000)),
                                   fixed_of(slop_for(fminl(a.size, b.size)))};
        tac_gap gap = tac_find_gap(&a.solid, &b.solid, &encounter.b_in_a, TAC_HUGE);
        assert_near(norm(vec_of(gap.normal)), 1, 8 * STEP);
        assert_near(clearance_along(&a.model, &b.model, vec_of(gap.normal)), real_of(gap.distance), error);

        tac_fixed share = 0;
        tac_vec3 travel = vec3_of(plus(times(b.model.at, -1), random_vec(extreme(1e-9, 1e6))));
        tac_first_touch(&a.solid, &b.solid, &encounter.b_in_a, travel, &share, &gap);
        assert_between(real_of(share), 0, 1);
        if (rank_of(&a.solid) >= rank_of(&b.solid)) {
            tac_patch patch;
            tac_begin_patch(&encounter, &patch);
            tac_finish_patch(&encounter, &patch);
            assert_between(patch.count, 0, TAC_MAX_POINTS);
        }
        check_flight(&a, &b);
    }
}
