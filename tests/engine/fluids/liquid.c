/* Liquid against closed forms and published figures. */
#include "engine/fluids/grids.h"

/* The front of a column a wide and 2a high, as Z = x / a at T = t sqrt(2g / a). From J. C. Martin and
 * W. J. Moyce, Phil. Trans. R. Soc. A 244 (1952), 312-324, as the Ocellaris solver's scripts list it. */
static const real surge[][2] = {{0.41L, 1.11L}, {0.84L, 1.22L}, {1.19L, 1.44L}, {1.43L, 1.67L},
                                {1.63L, 1.89L}, {1.83L, 2.11L}, {1.98L, 2.33L}, {2.20L, 2.56L},
                                {2.32L, 2.78L}, {2.51L, 3.00L}, {2.65L, 3.22L}, {2.83L, 3.44L},
                                {2.98L, 3.67L}, {3.11L, 3.89L}, {3.33L, 4.11L}};

/* A column of 1 by 2 m in a tank of 5 by 3 m. */
static tac_command dam_command(uint32_t cells_a_metre, uint32_t layers)
{
    return liquid_command(5 * cells_a_metre, 3 * cells_a_metre, layers, 1.0L / cells_a_metre,
                          V(0.2, 2.0L / 3, 1));
}

static real front_at(const real *fronts, real time)
{
    real ticks = time / sqrtl(2 * G) * 60;
    const real *about = &fronts[(int)ticks];
    return about[0] + (about[1] - about[0]) * (ticks - floorl(ticks));
}

/* This dam vanishes at once and its floor has no friction, so the front gets away sooner than the measured
 * one. With the clocks set alike at Z = 1.44, the two must then go together. */
static void check_front(uint32_t cells_a_metre, uint32_t layers)
{
    enum { MATCHED = 2 };
    tac_world *world = empty_world();
    tac_id water = apply(world, dam_command(cells_a_metre, layers));
    real fronts[48];
    for (uint32_t tick = 0; tick < COUNT(fronts); tick++) {
        fronts[tick] = look_at_liquid(world, water).high.x;
        step(world, 1);
    }
    real lead = 0;
    while (front_at(fronts, surge[MATCHED][0] - lead) > surge[MATCHED][1])
        lead += 0.001L;
    assert_between(lead, 0, 0.4);
    for (uint32_t i = MATCHED - 1; i < COUNT(surge); i++) {
        in_case("T = %Lg", surge[i][0]);
        assert_near(front_at(fronts, surge[i][0] - lead) / surge[i][1], 1, 0.05);
    }
}

TEST(a_dam_break_follows_martin_and_moyce)
{
    check_front(20, 1);
}

TEST(a_dam_break_follows_martin_and_moyce_in_3d)
{
    check_front(10, 4);
}

static int mirrored(int index, int count)
{
    return index < 0 ? -1 - index : index >= count ? 2 * count - 1 - index : index;
}

/* The area in which a window of 0.1 m has more than half the points that it would have at rest. Crowding
 * makes it smaller and thinning larger. */
static real wet_area(liquid_view view, real area_at_rest)
{
    enum { PER_METRE = 50, WIDTH = 5 * PER_METRE, HEIGHT = 3 * PER_METRE, REACH = 2, WINDOW = 25 };
    int(*bins)[WIDTH] = until_test_ends(calloc(HEIGHT, sizeof *bins), free);
    for (uint32_t i = 0; i < view.count; i++)
        bins[(int)(view.points[i].y * PER_METRE)][(int)(view.points[i].x * PER_METRE)]++;
    real half = view.count / area_at_rest * WINDOW / (PER_METRE * PER_METRE) / 2;
    real wet = 0;
    for (int bin = 0; bin < WIDTH * HEIGHT; bin++) {
        int near = 0;
        for (int i = 0; i < WINDOW; i++)
            near += bins[mirrored(bin / WIDTH + i / (2 * REACH + 1) - REACH, HEIGHT)]
                        [mirrored(bin % WIDTH + i % (2 * REACH + 1) - REACH, WIDTH)];
        wet += fabsl(near - half) < 0.01L ? 0.5L : near > half;
    }
    return wet / (PER_METRE * PER_METRE);
}

TEST(a_dam_break_keeps_its_volume)
{
    tac_world *world = empty_world();
    tac_id water = apply(world, dam_command(20, 1));
    for (int tick = 20; tick <= 600; tick += 20) {
        in_case("tick %d", tick);
        step(world, 20);
        assert_near(wet_area(look_at_liquid(world, water), 2) / 2, 1, 0.03);
    }
}

/* The mean over columns of 0.1 m, of twice the mean height of their points. Waves do not change it. */
static real settled_depth(tac_command dam)
{
    enum { SIDE = 16 };
    tac_world *world = empty_world();
    dam.spawn_liquid.flip = TAC_ONE / 2;
    tac_id water = apply(world, dam);
    step(world, 360);
    const liquid_view view = look_at_liquid(world, water);
    vec low = vec_of(info_of(world, water).low);
    real heights[SIDE * SIDE] = {0}, counts[SIDE * SIDE] = {0}, depth = 0, columns = 0;
    for (uint32_t i = 0; i < view.count; i++) {
        int column = (int)(view.points[i].x * 10) + SIDE * (int)((view.points[i].z - low.z) * 10);
        heights[column] += view.points[i].y;
        columns += counts[column]++ == 0;
    }
    for (int column = 0; column < SIDE * SIDE; column++)
        depth += counts[column] > 0 ? 2 * heights[column] / counts[column] : 0;
    return depth / columns;
}

TEST(a_dam_break_settles_at_the_depth_that_its_volume_gives)
{
    tac_command flat = liquid_command(24, 24, 1, 0.05, V(0.5, 0.75, 1));
    assert_near(settled_depth(flat) / 0.45L, 1, 0.03);
    assert_near(settled_depth(liquid_command(10, 20, 6, 0.05, V(0.6, 0.8, 0.75))) / 0.36L, 1, 0.03);
    flat.spawn_liquid.drift_correction = 0;
    assert_above(fabsl(settled_depth(flat) / 0.45L - 1), 0.03);
}

static real farthest_moved(liquid_view before, liquid_view after)
{
    real farthest = 0;
    for (uint32_t i = 0; i < before.count; i++)
        farthest = fmaxl(farthest, norm(minus(after.points[i], before.points[i])));
    return farthest;
}

/* The surface of points is rough, so a little of each tick's gravity is left to stir it. */
TEST(still_water_stays_still_at_any_tick_rate)
{
    static const uint32_t rates[] = {10, 60, 240};
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        in_case("%u Hz", rates[i]);
        tac_world *world = grounded_world(at_rate(rates[i]));
        tac_id water = apply(world, liquid_command(16, 16, 1, 0.1, V(1, 0.6, 1)));
        step(world, 4 * rates[i]);
        const liquid_view before = look_at_liquid(world, water);
        step(world, rates[i] / 10);
        assert_below(farthest_moved(before, look_at_liquid(world, water)) / 0.1L, 0.03L + G / rates[i] / 10);
        assert_near(2 * before.centre.y, 0.95, 0.01);
    }
}

typedef struct slosh {
    real period, kept; /* the share of its swing after two periods */
} slosh;

static slosh slosh_with(real flip, uint32_t rate)
{
    tac_world *world = world_with(at_rate(rate));
    tac_command tank = liquid_command(32, 24, 1, 0.0625, V(1, 2.0L / 3, 1));
    tank.spawn_liquid.flip = fixed_of(flip);
    tac_id water = apply(world, tank);
    apply(world, push_command(water, V(0, 0, 0), 0, V(0.5, 0, 0)));
    real swings[5] = {0};
    uint32_t tick = 0;
    slosh found = {0, 0};
    for (uint32_t half = 0; half < COUNT(swings) && tick < 6 * rate; tick++) {
        step(world, 1);
        real offset = (look_at_liquid(world, water).centre.x - 1) * (half % 2 ? -1 : 1);
        swings[half] = fmaxl(swings[half], offset);
        if (offset < 0 && swings[half] > 0.005L && ++half == 4)
            found.period = (tick + 0.5L) / rate / 2;
    }
    found.kept = swings[4] / swings[0];
    return found;
}

TEST(a_tank_sloshes_at_the_period_of_its_longest_wave)
{
    const real wave_number = PI / 2, period = 2 * PI / sqrtl(G * wave_number * tanhl(wave_number));
    const slosh lively = slosh_with(1, 60), calm = slosh_with(0, 60), slow = slosh_with(0.9L, 15);
    assert_near(lively.period / period, 1, 0.03);
    assert_near(slow.period / period, 1, 0.03);
    assert_between(lively.kept, 0.8, 1.02);
    assert_below(calm.kept, lively.kept - 0.1L);
}

TEST(a_block_of_water_falls_freely)
{
    for (uint32_t layers = 1; layers <= 10; layers += 9) {
        in_case("%u layers", layers);
        tac_world *world = empty_world();
        tac_command tank = liquid_command(20, 30, layers, 0.1, V(0.35, 0.9, 0.7));
        tank.spawn_liquid.fill_from = vec3_of(V(0.15, 0.75, 0.3));
        tac_id water = apply(world, tank);
        apply(world, push_command(water, V(0, 0, 0), 0, V(2, 0, 0)));
        vec start = look_at_liquid(world, water).centre;
        step(world, 30);
        assert_vec_near(minus(look_at_liquid(world, water).centre, start), V(1, -G / 2 * 0.5L * 31 / 60, 0),
                        0.02);
    }
}

TEST(an_inflow_pours_its_speed_times_its_area_until_the_spare_points_run_out)
{
    static const uint32_t rates[] = {10, 60, 240};
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        in_case("%u Hz", rates[i]);
        tac_world *world = world_with(at_rate(rates[i]));
        tac_command tank = liquid_command(12, 16, i == 1 ? 6 : 1, 0.1, V(0, 0, 0));
        uint32_t a_second = i == 1 ? 6 * 4 * 30 : 6 * 30;
        tank.spawn_liquid.spare_points = 3 * a_second / 2;
        tac_id water = apply(world, tank);
        tac_command tap = inflow_command(water, V(0.6, 1.2, 0), V(0.15, 0.1, 0.1));
        tap.set_inflow.velocity = vec3_of(V(0, -1.5, 0));
        apply(world, tap);
        step(world, rates[i]);
        assert_near(info_of(world, water).point_count, a_second, a_second / 30.0L);
        step(world, rates[i]);
        assert_int_equal(info_of(world, water).point_count, tank.spawn_liquid.spare_points);
    }
}

TEST(a_blast_throws_water_up)
{
    tac_world *world = empty_world();
    tac_id water = apply(world, liquid_command(30, 30, 1, 0.1, V(1, 0.3, 1)));
    tac_command blast = tac_command_default(TAC_EXPLODE);
    blast.explode = (tac_explode){vec3_of(V(1.5, 0.6, 0)), TAC_ONE, 0, TAC_WHOLE(10)};
    apply(world, blast);
    step(world, 20);
    assert_above(look_at_liquid(world, water).high.y, 1.3);
}
