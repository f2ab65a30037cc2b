/* A copy takes only what has changed, and so is right only if every write leaves a stamp. */
#include "engine/state/random_commands.h"
#include "state/world.h"

static void check_same_bytes(const char *name, const void *a, const void *b, uint32_t count, size_t size)
{
    for (uint32_t i = 0; i < count; i++)
        for (size_t at = 0; memcmp((const char *)a + i * size, (const char *)b + i * size, size) != 0; at++)
            if (((const char *)a)[i * size + at] != ((const char *)b)[i * size + at])
                fail_msg("byte %zu of %s[%u] was not copied", at, name, i);
}

/* Returns whether both had stamps, so that the copy could skip anything. */
static bool copy_and_compare(tac_world *to, const tac_world *from)
{
    bool partial = to->family == from->family && to->bodies.stamps.of_runs.count > 0 &&
                   from->bodies.stamps.of_runs.count > 0;
    assert_that(tac_world_copy(to, from, NULL) == TAC_OK);
#define COMPARE(member)                                                                 \
    assert_int_equal(to->member.count, from->member.count);                             \
    check_same_bytes(#member, to->member.items, from->member.items, from->member.count, \
                     sizeof to->member.items[0]);
    TAC_WORLD_ARRAYS(COMPARE)
    return partial;
}

static void play_a_little(tac_world *world, bool extreme)
{
    if (one_in(3)) {
        tac_world_step(world, NULL);
        return;
    }
    drawn_command drawn;
    draw_command(world, extreme, &drawn);
    tac_world_apply(world, &drawn.command, NULL, NULL);
}

TEST(a_copy_is_exact_whatever_either_world_has_been_through)
{
    enum { WORLDS = 3, MATCHES = 8, MOVES = 250 };
    uint32_t partial = 0;
    for (uint32_t seed = 0; seed < MATCHES; seed++) {
        seed_random(seed);
        bool extreme = seed % 4 == 3;
        tac_world *worlds[WORLDS] = {grounded_world(tac_settings_default()), empty_world(), empty_world()};
        draw_level(worlds[0], extreme);
        for (int x = -3; x <= 3; x++)
            for (int z = -3; z <= 3; z++)
                SPAWN(worlds[0], cube(0.5), .at = V(x, 0.25, z),
                      .type = (x + z) % 4 ? TAC_STATIC : TAC_DYNAMIC);
        step(worlds[0], 40);
        for (int i = 1; i < WORLDS; i++)
            copy_and_compare(worlds[i], worlds[0]);
        for (uint32_t move = 0; move < MOVES; move++) {
            in_case("seed %u, move %u", seed, move);
            uint32_t which = random_below(WORLDS);
            play_a_little(worlds[which], extreme);
            if (one_in(100))
                for (int tick = 0; tick < 40; tick++)
                    tac_world_step(worlds[which], NULL);
            if (!one_in(4))
                partial +=
                    copy_and_compare(worlds[(which + 1 + random_below(WORLDS - 1)) % WORLDS], worlds[which]);
        }
        release_all();
    }
    assert_above(partial, MATCHES * MOVES / 4.0L);
}

TEST(a_copy_leaves_alone_what_has_slept_since_the_last)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_world *copy = empty_world();
    for (int i = 0; i < 8; i++)
        SPAWN(world, cube(1), .at = V(2 * i, 0.5, 0));
    SPAWN(world, sphere(1), .at = V(0, 500, 0));
    for (int round = 0; round < 2; round++) {
        step(world, 60);
        copy_and_compare(copy, world);
    }
    step(world, 1);
    copy->bodies.items[4].quickening = 12345;
    assert_that(tac_world_copy(copy, world, NULL) == TAC_OK);
    assert_int_equal(copy->bodies.items[4].quickening, 12345);
    assert_same_state(copy, world);
}
