/* Who blocks whom. */
#include <stdio.h>

#include "engine/support/forms.h"

/* Whether a ball that is thrown at the floor is stopped by it. */
static bool is_stopped(tac_world *world, tac_filtering filtering)
{
    tac_id ball = SPAWN(world, filtered(sphere(0.5), filtering), .at = V(0, 1, 0), .velocity = V(0, -30, 0));
    step(world, 10);
    bool stopped = look(world, ball).at.y > 0;
    apply(world, command_on(TAC_DESPAWN, ball));
    return stopped;
}

static tac_world *world_on(tac_filtering floor)
{
    tac_world *world = empty_world();
    SPAWN(world, filtered(box(5, 0.5, 5), floor), .type = TAC_STATIC, .at = V(0, -0.5, 0));
    return world;
}

static tac_filtering responding(tac_response response, tac_names channels)
{
    tac_filtering filtering = {0};
    tac_names *lists[] = {&filtering.ignore, &filtering.overlap, &filtering.block};
    *lists[response] = channels;
    return filtering;
}

TEST(the_weaker_of_a_pairs_two_responses_wins)
{
    for (tac_response floor = TAC_IGNORE; floor <= TAC_BLOCK; floor++)
        for (tac_response ball = TAC_IGNORE; ball <= TAC_BLOCK; ball++) {
            in_case("responses %u and %u", floor, ball);
            tac_world *world = world_on(responding(floor, NAMES("dynamic")));
            assert_that(tac_world_shape_response(world, GROUND, 0, "dynamic") == floor);
            assert_that(is_stopped(world, responding(ball, NAMES("static"))) ==
                        (floor == TAC_BLOCK && ball == TAC_BLOCK));
        }
}

TEST(built_in_profiles_keep_debris_and_projectiles_out_of_the_way)
{
    static const struct {
        const char *floor, *ball;
        bool stopped;
    } cases[] = {{"static", "debris", true},
                 {"debris", "debris", false},
                 {"character", "debris", false},
                 {"character", "projectile", true},
                 {"projectile", "projectile", false},
                 {"trigger", "dynamic", false},
                 {"invisible_wall", "character", true},
                 {"invisible_wall", "camera", false}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        in_case("%s on %s", cases[i].ball, cases[i].floor);
        tac_world *world = world_on((tac_filtering){.profile = cases[i].floor});
        assert_that(is_stopped(world, (tac_filtering){.profile = cases[i].ball}) == cases[i].stopped);
    }
}

TEST(a_shape_changes_its_profile_and_a_named_channel_wins_over_all)
{
    tac_world *world = world_on((tac_filtering){0});
    apply(world, profile_command("ghost", (tac_filtering){.profile = "character", .ignore = NAMES("all")}));
    assert_false(is_stopped(world, (tac_filtering){.profile = "ghost"}));
    assert_true(is_stopped(world, (tac_filtering){.profile = "ghost", .block = NAMES("static")}));
    assert_true(is_stopped(world, (tac_filtering){.ignore = NAMES("all"), .block = NAMES("static")}));
    assert_false(is_stopped(world, (tac_filtering){.ignore = NAMES("static"), .block = NAMES("all")}));
}

TEST(a_new_channels_response_holds_for_older_shapes_and_yields_to_naming_it)
{
    tac_world *world = world_on((tac_filtering){0});
    apply(world, channel_command("spirit", TAC_IGNORE));
    const tac_filtering spirit = {.channel = "spirit"};
    assert_false(is_stopped(world, spirit));
    assert_false(is_stopped(load(save(world)), spirit));
    SPAWN(world, filtered(plane(), (tac_filtering){.block = NAMES("all")}), .type = TAC_STATIC);
    assert_false(is_stopped(world, spirit));
    SPAWN(world, filtered(plane(), (tac_filtering){.block = NAMES("spirit")}), .type = TAC_STATIC);
    assert_true(is_stopped(world, spirit));
}

TEST(unknown_and_contradictory_names_are_refused_by_place)
{
    tac_world *world = busy_world();
    const struct {
        tac_filtering filtering;
        tac_status status;
        const char *field;
    } cases[] = {
        {{.profile = "nobody"}, TAC_ERROR_NOT_FOUND, "shapes[0].profile"},
        {{.channel = "all"}, TAC_ERROR_NOT_FOUND, "shapes[0].channel"},
        {{.overlap = NAMES("debris", "nobody")}, TAC_ERROR_NOT_FOUND, "shapes[0].overlap[1]"},
        {{.ignore = NAMES("debris"), .block = NAMES("debris")}, TAC_ERROR_INVALID, "shapes[0].block[0]"},
        {{.ignore = NAMES("debris", NULL)}, TAC_ERROR_INVALID, "shapes[0].ignore[1]"},
        {{.ignore = {NULL, 1}}, TAC_ERROR_INVALID, "shapes[0].ignore"}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        tac_shape shape = filtered(cube(1), cases[i].filtering);
        assert_refused(world, static_command(&shape), cases[i].status, cases[i].field);
    }
    assert_refused(world, channel_command("all", TAC_BLOCK), TAC_ERROR_TAKEN, "name");
    assert_refused(world, channel_command("debris", TAC_BLOCK), TAC_ERROR_TAKEN, "name");
    assert_refused(world, profile_command("empty", (tac_filtering){0}), TAC_ERROR_INVALID, "channel");
}

TEST(a_world_holds_32_channels_and_255_profiles_of_its_own)
{
    tac_world *world = world_on((tac_filtering){0});
    char name[16];
    for (int i = 0; i < 255; i++) {
        snprintf(name, sizeof name, "n%d", i);
        if (i < 24)
            apply(world, channel_command(name, i == 23 ? TAC_IGNORE : TAC_BLOCK));
        apply(world, profile_command(name, (tac_filtering){.channel = i == 254 ? "n23" : "n0"}));
    }
    assert_refused(world, channel_command("more", TAC_BLOCK), TAC_ERROR_LIMIT, "op");
    assert_refused(world, profile_command("more", (tac_filtering){.channel = "n0"}), TAC_ERROR_LIMIT, "op");
    world = load(save(world));
    assert_true(is_stopped(world, (tac_filtering){.profile = "n253"}));
    assert_false(is_stopped(world, (tac_filtering){.profile = "n254"}));
}
