/* A batch is its commands in order, or nothing at all. */
#include "engine/support/worlds.h"

static tac_command named(tac_command command, const char *name)
{
    command.body = (tac_ref){TAC_NO_ID, name};
    return command;
}

static tac_command spawn_named(const char *name, tac_body_type type)
{
    static tac_shape shape;
    shape = cube(1);
    return spawn_command(&shape, 1, (body_plan){.name = name, .type = type, .at = V(0, 20, 0)});
}

static tac_command despawn_named(const char *name)
{
    return named(tac_command_default(TAC_DESPAWN), name);
}

static tac_command push_named(const char *name)
{
    return named(impulse_command(TAC_NO_ID, V(100, 0, 0)), name);
}

TEST(a_batch_does_what_its_commands_do_one_by_one)
{
    const tac_command commands[] = {
        push_named("sleeper"),
        spawn_named("new", TAC_DYNAMIC),
        named(force_command(TAC_NO_ID, V(0, 1, 0), 5), "new"),
        named(data_command(TAC_NO_ID, "life", text_value("first")), "new"),
        despawn_named("new"),
        spawn_named("new", TAC_KINEMATIC),
        named(velocity_command(TAC_NO_ID, V(1, 0, 0)), "new"),
        despawn_named("lift"),
        spawn_named("lift", TAC_DYNAMIC),
        push_named("lift"),
        data_command(TAC_NO_ID, "score", (tac_value){0}),
    };
    tac_world *singly = busy_world();
    tac_id first = TAC_NO_ID;
    for (uint32_t i = 0; i < COUNT(commands); i++) {
        tac_id made = apply(singly, commands[i]);
        first = first == TAC_NO_ID ? made : first;
    }
    tac_world *batched = busy_world();
    assert_int_equal(apply(batched, batch_command(commands, COUNT(commands))), first);
    assert_same_state(singly, batched);
}

TEST(a_refused_last_command_undoes_every_kind_of_earlier_one)
{
    const tac_command commands[] = {spawn_named("new", TAC_STATIC),
                                    push_named("sleeper"),
                                    named(torque_command(TAC_NO_ID, V(1, 0, 0), 9), "sleeper"),
                                    named(move_command(TAC_NO_ID, V(1, 0, 0)), "lift"),
                                    data_command(TAC_NO_ID, "score", number_value(9)),
                                    despawn_named("crate"),
                                    push_named("nobody")};
    tac_world *world = busy_world();
    assert_refused(world, batch_command(commands, COUNT(commands)), TAC_ERROR_NOT_FOUND, "commands[6].body");

    tac_world *untouched = busy_world();
    assert_int_equal(apply(world, commands[0]), apply(untouched, commands[0]));
    step(world, 10);
    step(untouched, 10);
    assert_same_state(world, untouched);
}

TEST(later_commands_see_the_names_that_earlier_ones_make_and_remove)
{
    const struct {
        tac_command commands[3];
        tac_status status;
        const char *field;
    } cases[] = {
        {{spawn_named("a", TAC_DYNAMIC), push_named("a"), spawn_named("a", TAC_STATIC)},
         TAC_ERROR_TAKEN,
         "commands[2].name"},
        {{spawn_named("a", TAC_DYNAMIC), despawn_named("a"), push_named("a")},
         TAC_ERROR_NOT_FOUND,
         "commands[2].body"},
        {{push_named("crate"), push_named("a"), spawn_named("a", TAC_DYNAMIC)},
         TAC_ERROR_NOT_FOUND,
         "commands[1].body"},
        {{despawn_named("crate"), despawn_named("lift"), despawn_named("crate")},
         TAC_ERROR_NOT_FOUND,
         "commands[2].body"},
        {{despawn_named("crate"), spawn_named("crate", TAC_STATIC), push_named("crate")},
         TAC_ERROR_WRONG_TYPE,
         "commands[2].body"},
    };
    tac_world *world = busy_world();
    for (uint32_t i = 0; i < COUNT(cases); i++)
        assert_refused(world, batch_command(cases[i].commands, 3), cases[i].status, cases[i].field);
}

TEST(a_batch_cannot_give_one_id_twice)
{
    tac_command spawn = spawn_named(NULL, TAC_DYNAMIC);
    spawn.spawn.id = tac_make_id(2, 1);
    const tac_command commands[] = {spawn, command_on(TAC_DESPAWN, spawn.spawn.id), spawn};
    assert_refused(empty_world(), batch_command(commands, 3), TAC_ERROR_TAKEN, "commands[2].id");
}

TEST(an_error_deep_in_a_batch_names_its_whole_place)
{
    const tac_shape shapes[] = {cube(1), sphere(-1)};
    const tac_command commands[] = {push_named("crate"), spawn_command(shapes, 2, (body_plan){0})};
    assert_refused(busy_world(), batch_command(commands, 2), TAC_ERROR_INVALID,
                   "commands[1].shapes[1].radius");
}

TEST(a_batch_holds_from_no_commands_to_1024_and_never_a_batch)
{
    static tac_command commands[1025];
    tac_world *world = busy_world();
    uint64_t before = tac_world_checksum(world);
    apply(world, batch_command(NULL, 0));
    assert_int_equal(tac_world_checksum(world), before);

    for (uint32_t i = 0; i < COUNT(commands); i++)
        commands[i] = data_command(TAC_NO_ID, "count", number_value(i + 1));
    assert_refused(world, batch_command(commands, 1025), TAC_ERROR_INVALID, "commands");
    apply(world, batch_command(commands, 1024));
    assert_int_equal(tac_world_data(world, TAC_NO_ID, "count").number, TAC_WHOLE(1024));

    commands[1] = batch_command(commands, 2); /* which holds itself */
    assert_refused(world, commands[1], TAC_ERROR_INVALID, "commands[1].op");
}
