/* Saved worlds: whole, damaged, and of other releases. */
#include <stdlib.h>

#include <tactus/internal/revision.h>

#include "engine/support/worlds.h"
#include "state/checksum.h"
#include "state/saved_format.h"
#include "state/walk.h"

static saved_world copy_of(saved_world saved, size_t size)
{
    saved_world copy = {until_test_ends(malloc(size + !size), free), size};
    memcpy(copy.bytes, saved.bytes, size);
    return copy;
}

static void repair_file_hash(saved_world saved)
{
    uint64_t hash = tac_hash_bytes(saved.bytes, saved.size - sizeof hash);
    memcpy(saved.bytes + saved.size - sizeof hash, &hash, sizeof hash);
}

static saved_world with_header_word(saved_world saved, size_t offset, uint32_t word)
{
    saved_world copy = copy_of(saved, saved.size);
    memcpy(copy.bytes + offset, &word, sizeof word);
    repair_file_hash(copy);
    return copy;
}

static saved_world of_another_revision(saved_world saved)
{
    return with_header_word(saved, offsetof(tac_saved_header, physics_revision), TAC_PHYSICS_REVISION + 1);
}

/* A world that loads must step, and then save and load again. */
static tac_status try_loading(saved_world saved)
{
    tac_world *world = NULL;
    tac_error error = {0};
    tac_status status = tac_world_load(saved.bytes, saved.size, NULL, &world, &error);
    if (status != TAC_OK) {
        assert_that(!world && error.message[0] &&
                    (status == TAC_ERROR_DAMAGED || status == TAC_ERROR_VERSION));
        return status;
    }
    for (int tick = 0; tick < 2; tick++)
        assert_that(tac_world_step(world, NULL) != TAC_ERROR_MEMORY);
    assert_that(tac_world_checksum(world) == tac_world_recompute_checksum(world));

    static unsigned char bytes[1 << 18];
    size_t size = tac_world_save(world, bytes, sizeof bytes);
    tac_world_destroy(world);
    assert_that(size <= sizeof bytes);
    assert_ok(tac_world_load(bytes, size, NULL, &world, &error), &error);
    tac_world_destroy(world);
    return TAC_OK;
}

TEST(a_loaded_world_saves_the_same_bytes)
{
    const tac_world *worlds[] = {empty_world(), busy_world()};
    for (uint32_t i = 0; i < COUNT(worlds); i++)
        assert_true(same_bytes(save(worlds[i]), save(load(save(worlds[i])))));
}

TEST(saving_to_a_short_buffer_gives_the_size_and_stays_inside_it)
{
    tac_world *world = busy_world();
    saved_world saved = save(world);
    for (size_t capacity = 0; capacity < saved.size; capacity += 7) {
        memset(saved.bytes, 0xAA, saved.size);
        assert_int_equal(tac_world_save(world, saved.bytes, capacity), saved.size);
        for (size_t at = capacity; at < saved.size; at++)
            assert_that(saved.bytes[at] == 0xAA);
    }
}

TEST(any_flipped_bit_is_refused_as_damage)
{
    saved_world saved = save(busy_world());
    for (size_t bit = 0; bit < 8 * saved.size; bit++) {
        saved.bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        assert_int_equal(try_loading(saved), TAC_ERROR_DAMAGED);
        saved.bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
}

TEST(any_cut_is_refused_even_with_a_repaired_file_hash)
{
    saved_world saved = save(busy_world());
    for (size_t size = 0; size < saved.size; size++) {
        saved_world cut = {malloc(size + !size), size};
        assert_that(cut.bytes);
        memcpy(cut.bytes, saved.bytes, size);
        assert_int_equal(try_loading(cut), TAC_ERROR_DAMAGED);
        if (size >= sizeof(uint64_t))
            repair_file_hash(cut);
        assert_int_not_equal(try_loading(cut), TAC_OK);
        free(cut.bytes);
    }
}

TEST(altered_state_with_a_repaired_file_hash_is_refused)
{
    saved_world saved = save(busy_world());
    for (size_t at = sizeof(tac_saved_header); at < saved.size - sizeof(uint64_t); at++) {
        in_case("byte %zu", at);
        saved.bytes[at] ^= 1;
        repair_file_hash(saved);
        assert_that(try_loading(saved) != TAC_OK);
        saved.bytes[at] ^= 1;
    }
}

/* Another revision's checksum cannot be compared, so only the checks of each field stand in the way. */
TEST(altered_state_of_another_revision_is_refused_or_steps_cleanly)
{
    saved_world saved = of_another_revision(save(busy_world()));
    uint32_t loaded = 0;
    for (size_t at = 0; at < saved.size - sizeof(uint64_t); at++) {
        const unsigned char sound = saved.bytes[at];
        const unsigned char spoilt[] = {sound ^ 1, sound ? 0 : 0xFF, (unsigned char)random_bits()};
        for (uint32_t i = 0; i < COUNT(spoilt); i++) {
            in_case("byte %zu set to %u", at, spoilt[i]);
            saved.bytes[at] = spoilt[i];
            repair_file_hash(saved);
            loaded += try_loading(saved) == TAC_OK;
        }
        saved.bytes[at] = sound;
    }
    assert_between(loaded, (real)saved.size / 2, 2.5L * (real)saved.size);
}

TEST(a_rotation_a_little_too_long_is_refused_or_steps_cleanly)
{
    tac_world *world = busy_world();
    for (int steps = 1; steps < 300; steps++) {
        in_case("%d steps too long", steps);
        world->bodies.items[0].state.rotation.w = TAC_ONE + steps;
        tac_status status = try_loading(of_another_revision(save(world)));
        assert_that(steps > 2 || status == TAC_OK);
    }
}

/* Overwrites the first `text` in the save with another of its length. */
static saved_world with_text_replaced(saved_world saved, const char *text, const char *other)
{
    saved_world copy = of_another_revision(saved);
    size_t length = strlen(text);
    size_t at = 0;
    while (memcmp(copy.bytes + at, text, length) != 0)
        assert_that(++at + length <= copy.size);
    memcpy(copy.bytes + at, other, length);
    repair_file_hash(copy);
    return copy;
}

TEST(a_save_that_repeats_a_name_or_a_key_is_refused)
{
    tac_world *world = busy_world();
    SPAWN(world, cube(1), .name = "barrel");
    SPAWN(world, cube(1), .name = "basket");
    apply(world, data_command(TAC_NO_ID, "round", number_value(1)));
    saved_world saved = save(world);
    assert_int_equal(try_loading(with_text_replaced(saved, "basket", "bucket")), TAC_OK);
    assert_int_equal(try_loading(with_text_replaced(saved, "basket", "barrel")), TAC_ERROR_DAMAGED);
    assert_int_equal(try_loading(with_text_replaced(saved, "round", "score")), TAC_ERROR_DAMAGED);
}

/* These are saved by the engine itself, so that both hashes hold. */
TEST(any_contact_within_the_ranges_of_the_table_steps_cleanly)
{
    const tac_kind *kind = tac_kind_of(TAC_KIND_CONTACT);
    const tac_world *sound = busy_world();
    tac_world *world = empty_world();
    uint32_t loaded = 0;
    for (int trial = 0; trial < 1000; trial++) {
        in_case("trial %d", trial);
        assert_that(tac_world_copy(world, sound, NULL) == TAC_OK);
        for (tac_manifold *pair = world->manifolds.items;
             pair < world->manifolds.items + world->manifolds.count; pair++) {
            for (int changes = trial % 40; changes > 0 && pair->contact.point_count > 0; changes--) {
                const tac_state_field *field =
                    &kind->fields[kind->key_count + random_below(kind->field_count - kind->key_count)];
                uint32_t width = tac_storage_size(field->storage);
                size_t offset = field->offset + width * random_below(field->size / width);
                memcpy((char *)&pair->contact + offset, one_in(2) ? &field->min : &field->max, width);
                tac_rehash_manifold(world, pair);
            }
        }
        loaded += try_loading(save(world)) == TAC_OK;
    }
    assert_above(loaded, 25);
}

static void count_object(void *context, const void *object)
{
    (void)object;
    ++*(uint32_t *)context;
}

static uint32_t count_of(const tac_world *world, tac_kind_number kind)
{
    uint32_t count = 0;
    tac_visit_objects(world, kind, count_object, &count);
    return count;
}

TEST(a_world_of_another_revision_loads_without_its_contacts_and_stays_standing)
{
    tac_world *world = busy_world();
    tac_world *loaded = load(of_another_revision(save(world)));
    for (tac_kind_number kind = 0; kind < TAC_KIND_COUNT; kind++) {
        assert_above(count_of(world, kind), 1);
        assert_int_equal(count_of(loaded, kind), kind == TAC_KIND_CONTACT ? 0 : count_of(world, kind));
    }

    step(world, 30);
    step(loaded, 30);
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &info); i++)
        assert_vec_near(look(loaded, info.id).at, vec_of(info.position), 0.02);
}

TEST(sleepers_of_another_revision_wake_when_their_support_goes)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id lowest = spawn_stack(world, 3, 1, 0.6);
    step(world, 120);
    world = load(of_another_revision(save(world)));
    apply(world, command_on(TAC_DESPAWN, lowest));
    step(world, 120);
    assert_near(look(world, lowest + 2).at.y, 1.5, 0.02);
}

TEST(a_later_format_asks_for_a_later_release)
{
    saved_world later =
        with_header_word(save(busy_world()), offsetof(tac_saved_header, format), TAC_SAVED_FORMAT + 1);
    assert_int_equal(try_loading(later), TAC_ERROR_VERSION);
}
