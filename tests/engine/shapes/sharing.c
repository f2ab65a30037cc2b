/* Geometry is held once, for as long as it is used, and built once. */
#include <stdlib.h>

#include "engine/support/forms.h"
#include "state/checksum.h"
#include "state/saved_format.h"

typedef struct heap {
    uint32_t calls, blocks;
    uint32_t failing_call; /* counted from 1; 0 for none */
    size_t largest;
} heap;

static void *reallocate_counting(void *context, void *memory, size_t size)
{
    heap *counts = context;
    if (size == 0) {
        counts->blocks--;
        free(memory);
        return NULL;
    }
    if (++counts->calls == counts->failing_call)
        return NULL;
    counts->blocks += memory == NULL;
    counts->largest = size > counts->largest ? size : counts->largest;
    return realloc(memory, size);
}

static tac_host host_on(heap *counts)
{
    tac_host host = tac_host_default();
    host.reallocate = reallocate_counting;
    host.memory_context = counts;
    return host;
}

static tac_shape shape_of(const tac_world *world, tac_id body)
{
    tac_shape shape = plane();
    assert_true(tac_world_shape_at(world, body, 0, &shape));
    return shape;
}

TEST(equal_geometry_is_held_and_saved_once_whether_named_or_stated)
{
    tac_world *world = empty_world();
    const tac_shape land = level_field(64, 64, 1);
    size_t empty = save(world).size;
    tac_id first = SPAWN(world, land, .type = TAC_STATIC);
    size_t one = save(world).size;
    apply(world, geometry_command("land", &land));
    tac_id named = SPAWN(world, named_geometry("land"), .type = TAC_KINEMATIC);
    tac_id again = SPAWN(world, level_field(64, 64, 1), .type = TAC_STATIC);
    assert_above(one - empty, 64 * 64 * 8);
    assert_below(save(world).size - one, 2000);

    const tac_world *worlds[] = {world, load(save(world))};
    for (uint32_t i = 0; i < COUNT(worlds); i++) {
        assert_ptr_equal(shape_of(worlds[i], first).heights, shape_of(worlds[i], named).heights);
        assert_ptr_equal(shape_of(worlds[i], first).heights, shape_of(worlds[i], again).heights);
    }
    assert_same_state(worlds[0], worlds[1]);
}

TEST(geometry_goes_with_its_last_shape_or_name_and_leaves_no_trace)
{
    tac_world *world = empty_world();
    const tac_shape rock = cube_hull(1);
    apply(world, geometry_command("rock", &rock));
    tac_id body = SPAWN(world, named_geometry("rock"), .id = tac_make_id(1, 1));
    apply(world, removal_command("rock"));
    assert_int_equal(shape_of(world, body).point_count, 8);
    const tac_shape by_name = named_geometry("rock");
    assert_refused(world, static_command(&by_name), TAC_ERROR_NOT_FOUND, "shapes[0].geometry");
    assert_refused(world, removal_command("rock"), TAC_ERROR_NOT_FOUND, "name");
    apply(world, command_on(TAC_DESPAWN, body));
    assert_same_state(world, empty_world());
}

TEST(one_step_in_one_point_changes_the_checksum)
{
    tac_world *worlds[] = {empty_world(), empty_world()};
    for (uint32_t i = 0; i < COUNT(worlds); i++) {
        tac_shape land = level_field(3, 3, 1);
        ((tac_fixed *)land.heights)[4] = i;
        apply(worlds[i], geometry_command("land", &land));
    }
    assert_int_not_equal(tac_world_checksum(worlds[0]), tac_world_checksum(worlds[1]));
}

TEST(a_copy_shares_geometry_and_keeps_it_when_the_original_has_gone)
{
    tac_world *original = NULL;
    assert_that(tac_world_create(NULL, NULL, &original, NULL) == TAC_OK);
    tac_id floor = SPAWN(original, square_mesh(5), .type = TAC_STATIC);
    tac_id rock = SPAWN(original, cube_hull(1), .at = V(0, 1, 0));
    tac_world *copy = empty_world();
    SPAWN(copy, cube_hull(2), .at = V(0, 1, 0));
    assert_that(tac_world_copy(copy, original, NULL) == TAC_OK);
    assert_ptr_equal(shape_of(copy, floor).points, shape_of(original, floor).points);
    tac_world_destroy(original);
    step(copy, 90);
    assert_vec_near(look(copy, rock).at, V(0, 0.5, 0), 0.01);
}

TEST(a_batch_sees_its_own_definitions_and_a_refused_one_leaves_none)
{
    tac_world *world = busy_world();
    const tac_shape small = cube_hull(1), large = cube_hull(2);
    const tac_shape rock =
        filtered(made_of(named_geometry("rock"), "granite"), (tac_filtering){.profile = "rubble"});
    const tac_command commands[] = {geometry_command("rock", &small),
                                    removal_command("rock"),
                                    geometry_command("rock", &large),
                                    material_command("granite", 1),
                                    channel_command("stones", TAC_IGNORE),
                                    profile_command("rubble", (tac_filtering){.channel = "stones"}),
                                    spawn_command(&rock, 1, (body_plan){.at = V(0, 50, 0)}),
                                    command_on(TAC_DESPAWN, 999)};
    assert_refused(world, batch_command(commands, 8), TAC_ERROR_NOT_FOUND, "commands[7].body");
    assert_near(look(world, apply(world, batch_command(commands, 7))).mass, 8000, 0.001);
    assert_same_state(world, load(save(world)));
}

TEST(a_name_may_be_defined_again_only_as_the_same)
{
    tac_world *world = empty_world();
    const tac_shape small = cube_hull(1), large = cube_hull(2);
    const tac_command same[] = {geometry_command("a", &small), material_command("a", 1),
                                channel_command("a", TAC_BLOCK),
                                profile_command("a", (tac_filtering){.channel = "a"})};
    const tac_command other[] = {geometry_command("a", &large), material_command("a", 2),
                                 channel_command("a", TAC_IGNORE),
                                 profile_command("a", (tac_filtering){.channel = "debris"})};
    for (uint32_t i = 0; i < COUNT(same); i++) {
        apply(world, same[i]);
        saved_world before = save(world);
        apply(world, same[i]);
        assert_true(same_bytes(before, save(world)));
        assert_refused(world, other[i], TAC_ERROR_TAKEN, "name");
    }
}

TEST(a_built_shape_serves_many_worlds_and_none_builds_it_again)
{
    heap *builder = until_test_ends(calloc(2, sizeof *builder), free), *player = builder + 1;
    tac_host hosts[] = {host_on(builder), host_on(player)};
    const uint32_t hole[] = {3, 4};
    tac_shape stated = level_field(256, 256, 1);
    stated.holes = hole;
    stated.hole_count = 1;
    tac_shape built = stated;
    assert_that(tac_shape_build(&built, NULL, &hosts[0], NULL) == TAC_OK &&
                !tac_shape_needs_building(&built));

    tac_world *plain = empty_world();
    apply(plain, static_command(&stated));
    for (int i = 0; i < 2; i++) {
        tac_world *world = NULL;
        assert_that(tac_world_create(NULL, &hosts[1], &world, NULL) == TAC_OK);
        apply(world, static_command(&built));
        if (i == 1)
            tac_shape_release(&built);
        assert_same_state(world, plain);
        tac_world_destroy(world);
    }
    assert_below(player->largest, 255 * 255);
    assert_int_equal(builder->blocks + player->blocks, 0);
}

TEST(a_shape_that_was_read_spawns_again_and_is_rebuilt_if_changed)
{
    tac_world *world = empty_world();
    tac_id first = SPAWN(world, level_field(4, 5, 1), .type = TAC_STATIC);
    tac_shape read = shape_of(world, first);
    const tac_command replace[] = {command_on(TAC_DESPAWN, first), static_command(&read)};
    read = shape_of(world, apply(world, batch_command(replace, 2)));
    assert_that(read.rows == 4 && read.columns == 5 && !tac_shape_needs_building(&read));
    read.spacing[1] = TAC_WHOLE(2);
    assert_true(tac_shape_needs_building(&read));
    tac_shape wider = shape_of(world, apply(world, static_command(&read)));
    assert_that(wider.spacing[1] == TAC_WHOLE(2) &&
                tac_shape_geometry_hash(&wider) != tac_shape_geometry_hash(&read));
}

static tac_command furnishing(void)
{
    static const uint32_t hole[] = {0, 1};
    static tac_shape shapes[3];
    static tac_command commands[4];
    shapes[0] = square_mesh(2);
    shapes[1] = cube_hull(1);
    shapes[2] = level_field(3, 3, 1);
    shapes[2].holes = hole;
    shapes[2].hole_count = 1;
    commands[0] = geometry_command("floor", shapes);
    commands[1] = material_command("ice", 0);
    commands[2] = channel_command("ghost", TAC_IGNORE);
    commands[3] = spawn_command(shapes, 3, (body_plan){.type = TAC_STATIC});
    return batch_command(commands, COUNT(commands));
}

TEST(a_failure_of_any_allocation_while_building_or_loading_changes_and_leaks_nothing)
{
    const tac_command command = furnishing();
    heap counts = {0};
    const tac_host host = host_on(&counts);
    tac_world *furnished = empty_world();
    const uint64_t empty = tac_world_checksum(furnished);
    apply(furnished, command);
    const saved_world saved = save(furnished);
    do {
        counts = (heap){.failing_call = counts.failing_call + 1};
        in_case("call %u failing", counts.failing_call);
        tac_world *world = NULL;
        if (tac_world_create(NULL, &host, &world, NULL) == TAC_OK) {
            tac_status status = tac_world_apply(world, &command, NULL, NULL);
            assert_that(status == TAC_OK || status == TAC_ERROR_MEMORY);
            assert_that(tac_world_checksum(world) ==
                        (status == TAC_OK ? tac_world_checksum(furnished) : empty));
            assert_that(tac_world_checksum(world) == tac_world_recompute_checksum(world));
        }
        tac_world_destroy(world);
        tac_status status = tac_world_load(saved.bytes, saved.size, &host, &world, NULL);
        assert_that(status == TAC_OK || status == TAC_ERROR_MEMORY);
        tac_world_destroy(world);
        assert_that(counts.blocks == 0);
    } while (counts.calls >= counts.failing_call);
    assert_above(counts.calls, 30);
}

TEST(any_altered_byte_of_saved_geometry_is_refused_even_with_a_repaired_file_hash)
{
    tac_world *world = empty_world();
    apply(world, furnishing());
    saved_world saved = save(world);
    size_t hashed = saved.size - sizeof(uint64_t);
    for (size_t at = sizeof(tac_saved_header); at < hashed; at++) {
        in_case("byte %zu", at);
        unsigned char flip = (unsigned char)(1U << at % 8);
        saved.bytes[at] ^= flip;
        uint64_t hash = tac_hash_bytes(saved.bytes, hashed);
        memcpy(saved.bytes + hashed, &hash, sizeof hash);
        tac_world *loaded = NULL;
        tac_status status = tac_world_load(saved.bytes, saved.size, NULL, &loaded, NULL);
        assert_that(status == TAC_ERROR_DAMAGED || status == TAC_ERROR_VERSION);
        saved.bytes[at] ^= flip;
    }
}
