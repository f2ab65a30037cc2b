/* A world is a function of its state and its commands, whatever its host and its history. */
#include <stdlib.h>

#include <tactus/internal/world.h>

#include "engine/state/random_commands.h"

enum { PLAIN, RELOADED, ROLLED_BACK, PORTABLE, SHUFFLED, WAYS };

typedef struct twins {
    tac_world *worlds[WAYS], *spare;
    uint32_t parallel_jobs;
} twins;

/* Cuts a job into uneven ranges, and runs them in a random order. */
static void shuffled_for(void *context, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    enum { RANGES = 7 };
    (void)grain;
    ++*(uint32_t *)context;
    uint32_t cuts[RANGES + 1] = {0};
    uint32_t order[RANGES] = {0};
    for (uint32_t i = 0; i < RANGES; i++) {
        cuts[i + 1] = i + 1 == RANGES ? count : cuts[i] + random_below((count - cuts[i]) / 2 + 1);
        uint32_t other = random_below(i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (uint32_t i = 0; i < RANGES; i++)
        if (cuts[order[i]] < cuts[order[i] + 1])
            task(job, cuts[order[i]], cuts[order[i] + 1]);
}

/* The reloaded world is often replaced, so it is released through its place. */
static void release_twins(void *thing)
{
    twins *all = thing;
    tac_world_destroy(all->worlds[RELOADED]);
    free(all);
}

static void reload(twins *all, const tac_world *from)
{
    static unsigned char bytes[1 << 22];
    size_t size = tac_world_save(from, bytes, sizeof bytes);
    assert_that(size <= sizeof bytes);
    tac_world_destroy(all->worlds[RELOADED]);
    tac_error error;
    assert_ok(tac_world_load(bytes, size, NULL, &all->worlds[RELOADED], &error), &error);
}

static twins *twins_of(tac_world *plain)
{
    twins *all = until_test_ends(calloc(1, sizeof *all), release_twins);
    tac_host portable = tac_host_default();
    portable.portable = true;
    tac_host shuffled = tac_host_default();
    shuffled.parallel_for = shuffled_for;
    shuffled.parallel_context = &all->parallel_jobs;

    all->worlds[PLAIN] = plain;
    all->worlds[ROLLED_BACK] = empty_world();
    all->worlds[PORTABLE] = hosted_world(tac_settings_default(), &portable);
    all->worlds[SHUFFLED] = hosted_world(tac_settings_default(), &shuffled);
    all->spare = empty_world();
    for (int way = ROLLED_BACK; way < WAYS; way++)
        assert_that(tac_world_copy(all->worlds[way], plain, NULL) == TAC_OK);
    reload(all, plain);
    assert_string_equal(tac_world_kernel_name(all->worlds[PORTABLE]), "portable");
    return all;
}

static void check_agreement(const twins *all)
{
    const tac_world *plain = all->worlds[PLAIN];
    assert_that(tac_world_checksum(plain) == tac_world_recompute_checksum(plain));
    assert_same_state(plain, all->worlds[RELOADED]);
    assert_same_state(plain, all->worlds[ROLLED_BACK]);
    assert_same_state(plain, all->worlds[PORTABLE]);
    assert_same_state(plain, all->worlds[SHUFFLED]);
}

static bool same_vector(tac_vec3 a, tac_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void check_same_events(const tac_world *plain, const tac_world *other)
{
    assert_that(tac_world_event_count(other) == tac_world_event_count(plain));
    tac_event a = {.size = sizeof a};
    tac_event b = a;
    for (uint32_t i = 0; tac_world_event_at(plain, i, &a) && tac_world_event_at(other, i, &b); i++) {
        assert_that(a.type == b.type && a.body == b.body && a.trigger == b.trigger && a.other == b.other);
        assert_that(a.shape == b.shape && a.other_shape == b.other_shape);
        assert_that(same_vector(a.point, b.point) && same_vector(a.normal, b.normal));
        assert_that(a.joint == b.joint && a.impulse == b.impulse && a.speed == b.speed);
    }
}

/* Returns whether the command was accepted. */
static bool command_all(twins *all, bool extreme)
{
    drawn_command drawn;
    draw_command(all->worlds[PLAIN], extreme, &drawn);
    uint64_t before = tac_world_checksum(all->worlds[PLAIN]);
    tac_status status = tac_world_apply(all->worlds[PLAIN], &drawn.command, NULL, NULL);
    assert_that(status == TAC_OK || tac_world_recompute_checksum(all->worlds[PLAIN]) == before);
    for (int way = PLAIN + 1; way < WAYS; way++)
        assert_that(tac_world_apply(all->worlds[way], &drawn.command, NULL, NULL) == status);
    return status == TAC_OK;
}

static void mispredict_and_roll_back(twins *all, bool extreme)
{
    tac_world *world = all->worlds[ROLLED_BACK];
    assert_that(tac_world_copy(all->spare, world, NULL) == TAC_OK);
    for (int i = 0; i < 2; i++) {
        drawn_command drawn;
        draw_command(world, extreme, &drawn);
        tac_world_apply(world, &drawn.command, NULL, NULL);
        tac_world_step(world, NULL);
    }
    assert_that(tac_world_copy(world, all->spare, NULL) == TAC_OK);
}

static void step_all(twins *all, bool extreme)
{
    if (one_in(4))
        mispredict_and_roll_back(all, extreme);
    if (one_in(3))
        reload(all, all->worlds[RELOADED]);
    tac_status status = tac_world_step(all->worlds[PLAIN], NULL);
    assert_that(status == TAC_OK || status == TAC_ERROR_LIMIT);
    for (int way = PLAIN + 1; way < WAYS; way++) {
        assert_that(tac_world_step(all->worlds[way], NULL) == status);
        if (status == TAC_OK)
            check_same_events(all->worlds[PLAIN], all->worlds[way]);
    }
    check_agreement(all);
}

/* Bursts of commands, with lulls in which bodies can fall asleep. For a longer hunt, TACTUS_ROUND picks
 * other seeds. */
static void play_random_matches(uint32_t matches, uint32_t ticks, bool extreme)
{
    uint32_t accepted = 0;
    const char *round = getenv("TACTUS_ROUND");
    uint32_t first = round ? (uint32_t)strtoul(round, NULL, 10) * matches : 0;
    for (uint32_t seed = first; seed < first + matches; seed++) {
        seed_random(seed);
        const tac_settings settings = draw_settings(extreme);
        uint32_t length =
            settings.substeps > 16 ? ticks / 5 : ticks; /* each tick then costs many times more */
        tac_world *plain = world_with(settings);
        SPAWN(plain, plane(), .type = TAC_STATIC, .at = V(0, -2, 0));
        draw_level(plain, extreme);
        twins *all = twins_of(plain);
        for (uint32_t tick = 0; tick < length; tick++) {
            in_case("seed %u, tick %u", seed, tick);
            for (uint32_t left = tick % 40 == 0 ? 30 : one_in(4); left > 0; left--)
                accepted += command_all(all, extreme);
            step_all(all, extreme);
        }
        release_all();
    }
    assert_above(accepted, matches * ticks / 4.0L);
}

TEST(everyday_commands_give_one_state_however_the_world_is_run)
{
    play_random_matches(8, 110, false);
}

TEST(extreme_commands_give_one_state_however_the_world_is_run)
{
    play_random_matches(40, 50, true);
}

/* Big enough for every stage to be shared out, with one large island, many small ones, and a slab that
 * has more contacts than there are colours. */
TEST(a_crowd_gives_one_state_however_the_world_is_run)
{
    tac_world *plain = grounded_world(tac_settings_default());
    const tac_shape shapes[] = {cube(1), with_restitution(sphere(0.5), 0.5), capsule(0.5, 0.01)};
    SPAWN(plain, box(7, 0.5, 7), .at = V(6, 0.5, 6));
    for (int x = 0; x < 12; x++)
        for (int z = 0; z < 12; z++)
            for (int y = 0; y < 3; y++) {
                SPAWN(plain, shapes[(x + y + z) % 3], .at = V(0.99L * x, 1.5L + y, 0.99L * z));
                SPAWN(plain, shapes[y], .at = V(-5 - 3 * x, 0.5L + y, 3 * z), .velocity = random_vec(1));
            }

    twins *all = twins_of(plain);
    for (uint32_t tick = 0; tick < 12; tick++) {
        in_case("tick %u", tick);
        command_all(all, false);
        step_all(all, false);
    }
    assert_above(all->parallel_jobs, 12 * 50);
}

TEST(sleepers_wake_alike_however_the_world_is_run)
{
    tac_world *plain = grounded_world(tac_settings_default());
    tac_id lowest = spawn_stack(plain, 4, 1, 0.6);
    step(plain, 120);
    assert_int_equal(awake_count(plain), 0);
    SPAWN(plain, sphere(0.5), .at = V(-3, 2.5, 0.2), .mass = 4000, .velocity = V(8, 0, 0));

    twins *all = twins_of(plain);
    for (uint32_t tick = 0; tick < 120; tick++)
        step_all(all, false);
    assert_above(look(plain, lowest + 2).at.x, 0.2);
}

TEST(worlds_stepped_in_turn_do_not_affect_each_other)
{
    tac_world *alone = busy_world();
    step(alone, 30);

    tac_world *world = busy_world();
    tac_world *neighbour = empty_world();
    assert_that(tac_world_copy(neighbour, world, NULL) == TAC_OK);
    for (int tick = 0; tick < 30; tick++) {
        drawn_command drawn;
        draw_command(neighbour, false, &drawn);
        tac_world_apply(neighbour, &drawn.command, NULL, NULL);
        step(neighbour, 1);
        step(world, 1);
    }
    assert_same_state(alone, world);
    assert_that(tac_world_checksum(neighbour) != tac_world_checksum(world));
}

static void expect_stage(void *context, tac_stage stage)
{
    uint32_t *calls = context;
    assert_int_equal(stage == TAC_STAGE_NONE ? TAC_STAGE_COUNT : (int)stage,
                     (*calls)++ % (TAC_STAGE_COUNT + 1));
    assert_true(stage == TAC_STAGE_NONE || strcmp(tac_stage_name(stage), "unknown") != 0);
}

TEST(a_profiler_hears_every_stage_in_order_and_changes_nothing)
{
    uint32_t calls = 0;
    tac_host host = tac_host_default();
    host.on_stage = expect_stage;
    host.stage_context = &calls;
    tac_world *plain = busy_world();
    tac_world *watched = hosted_world(tac_settings_default(), &host);
    assert_that(tac_world_copy(watched, plain, NULL) == TAC_OK);
    step(plain, 2);
    step(watched, 2);
    assert_int_equal(calls, 2 * (TAC_STAGE_COUNT + 1));
    assert_same_state(plain, watched);
}
