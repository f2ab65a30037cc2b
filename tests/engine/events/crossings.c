/* A ball and a box that move and turn past each other, against their distance in long double. */
#include "engine/events/journal.h"

enum { CASES = 400, SAMPLES = 2000 };

typedef struct flyby {
    vec half_extents;
    real radius;
    body_plan box, ball;
} flyby;

static real clearance_at(const flyby *scene, real time)
{
    vec offset = plus(minus(scene->ball.at, scene->box.at),
                      times(minus(scene->ball.velocity, scene->box.velocity), time));
    vec local =
        to_local(turned_by(scene->box.turn), to_local(turned_by(times(scene->box.spin, time)), offset));
    for (int axis = 0; axis < 3; axis++)
        local.part[axis] = fmaxl(0, fabsl(local.part[axis]) - scene->half_extents.part[axis]);
    return norm(local) - scene->radius;
}

static flyby random_flyby(void)
{
    flyby scene = {.box.type = TAC_KINEMATIC, .ball.type = TAC_KINEMATIC};
    for (int axis = 0; axis < 3; axis++)
        scene.half_extents.part[axis] = random_size(0.01, 2);
    scene.radius = random_size(0.02, 0.5);
    scene.box.turn = random_vec(3);
    scene.box.spin = one_in(3) ? V(0, 0, 0) : random_vec(60);
    scene.box.velocity = one_in(3) ? V(0, 0, 0) : random_vec(100);
    scene.ball.velocity = one_in(4) ? scene.box.velocity : random_vec(200);
    scene.ball.at = minus(random_vec(norm(scene.half_extents) / 2 + scene.radius),
                          times(minus(scene.ball.velocity, scene.box.velocity), 1 / 120.0L));
    return scene;
}

TEST(a_tick_gives_events_exactly_when_the_shapes_met_in_it)
{
    uint32_t misses = 0;
    uint32_t crossings = 0;
    for (int i = 0; i < CASES; i++) {
        in_case("flyby %d", i);
        flyby scene = random_flyby();
        real nearest = HUGE_VALL;
        for (int sample = 0; sample <= SAMPLES; sample++)
            nearest = fminl(nearest, clearance_at(&scene, sample / (60.0L * SAMPLES)));
        real last = clearance_at(&scene, 1 / 60.0L);
        /* The engine's turn is not at an even pace, and it may miss a shallow graze. */
        real doubt = 0.002 + 0.02 * norm(scene.box.spin) / 60 * norm(scene.half_extents);
        if (fabsl(nearest) < doubt || fabsl(last) < 0.002)
            continue;

        journal *log = journal_of(weightless_world());
        tac_shape shapes[] = {box(scene.half_extents.x, scene.half_extents.y, scene.half_extents.z),
                              sphere(scene.radius)};
        shapes[i % 2].trigger = true;
        int first = i / 2 % 2;
        spawn_one(log->world, shapes[first], first ? scene.ball : scene.box);
        spawn_one(log->world, shapes[!first], first ? scene.box : scene.ball);
        assert_events(log, 1, nearest > 0 ? "" : last < 0 ? "trigger_enter" : "trigger_enter, trigger_exit");
        misses += nearest > 0;
        crossings += nearest < 0 && last > 0;
        release_all();
    }
    assert_above(misses, CASES / 5.0);
    assert_above(crossings, CASES / 5.0);
}
