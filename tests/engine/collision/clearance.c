/* What pairs remember of their distance must save searches, and change nothing. */
#include "engine/support/forms.h"
#include "state/world.h"

static tac_shape random_prop(real size)
{
    real a = size * random_between(0.2, 0.5), b = size * random_between(0.05, 0.5),
         c = size * random_between(0.2, 0.5);
    tac_shape drum = tac_shape_default(TAC_CYLINDER);
    drum.radius = fixed_of(a);
    drum.half_height = fixed_of(b);
    const tac_shape kinds[] = {sphere(a), capsule(b, a), box(a, b, c), box(c, a, b), drum, cube_hull(a + c)};
    return kinds[random_below(COUNT(kinds))];
}

static uint32_t searches_of(const tac_world *world)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->active.count; i++)
        count += world->active.items[i].searched && world->active.items[i].patch_count == 0;
    return count;
}

/* Props drift together from all sides. Half are all but square to the axes, where two boxes are hardest to
 * tell apart. */
TEST(a_world_that_forgets_its_clearances_searches_more_and_ends_the_same)
{
    enum { SIDE = 4, PROPS = SIDE * SIDE * SIDE };
    const real sizes[] = {0.1, 1, 20};
    for (uint32_t trial = 0; trial < COUNT(sizes); trial++) {
        tac_world *world = weightless_world(), *forgetful = empty_world();
        for (int i = 0; i < PROPS; i++) {
            int x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
            vec at = times(V(x - 1.5L, y - 1.5L, z - 1.5L), sizes[trial] * 0.9L);
            tac_shape prop = random_prop(sizes[trial]);
            vec turn = random_vec(one_in(2) ? 2 : 0.005L);
            SPAWN(world, prop, .at = at, .turn = turn, .velocity = times(at, -0.2L),
                  .spin = random_vec(0.1L));
        }
        assert_that(tac_world_copy(forgetful, world, NULL) == TAC_OK);

        uint32_t searches = 0, without = 0;
        for (int tick = 0; tick < 120; tick++) {
            in_case("props of %Lg m, tick %d", sizes[trial], tick);
            if (tick % 10 == 9) {
                tac_id body = 1 + random_below(PROPS);
                tac_command nudge =
                    move_command(body, plus(look(world, body).at, random_vec(sizes[trial] / 8)));
                apply(world, nudge);
                apply(forgetful, nudge);
            }
            for (uint32_t i = 0; i < forgetful->active.count; i++)
                forgetful->active.items[i].clear_until = 0;
            step(world, 1);
            step(forgetful, 1);
            assert_that(tac_world_checksum(world) == tac_world_checksum(forgetful));
            searches += searches_of(world);
            without += searches_of(forgetful);
        }
        assert_below(searches, 0.8L * without);
    }
}
