/* The state table, and the checksum and diff that follow it. */
#include "engine/support/worlds.h"
#include "state/checksum.h"
#include "state/walk.h"

TEST(the_table_tiles_each_state_struct_exactly)
{
    for (tac_kind_number number = 0; number < TAC_KIND_COUNT; number++) {
        const tac_kind *kind = tac_kind_of(number);
        in_case("kind %u, in engine/state/kinds.c", (uint32_t)number);
        assert_that(kind);
        uint32_t end = 0;
        uint64_t numbers_seen = 0;
        for (uint32_t i = 0; i < kind->field_count; i++) {
            const tac_state_field *field = &kind->fields[i];
            in_case("%s.%s", kind->name, field->name);
            assert_that(field->offset == end && field->size % tac_storage_size(field->storage) == 0);
            assert_that((field->storage == TAC_AS_TEXT) == (i >= kind->field_count - kind->text_count));
            assert_that(field->number < 64 && !(numbers_seen >> field->number & 1));
            numbers_seen |= UINT64_C(1) << field->number;
            end += field->size;
        }
        assert_that(end == kind->size);
    }
}

static void keep_last(void *context, const void *object)
{
    *(const void **)context = object;
}

/* Every byte of the field, or of its text, in turn. */
static void check_field_is_covered(tac_world *world, const tac_world *original, const tac_kind *kind,
                                   const tac_state_field *field, char *object)
{
    bool is_text = field->storage == TAC_AS_TEXT;
    char *bytes = is_text ? world->text.items + state_text(field, object).offset : object + field->offset;
    uint32_t size = is_text ? state_text(field, object).length : field->size;
    assert_that(size > 0);
    for (uint32_t i = 0; i < size; i++) {
        bytes[i] ^= 8;
        tac_error difference;
        assert_that(tac_world_recompute_checksum(world) != tac_world_checksum(original));
        assert_that(tac_world_diff(original, world, &difference) == TAC_ERROR_DESYNC);
        assert_that(strncmp(difference.field, kind->name, strlen(kind->name)) == 0);
        assert_that(field < kind->fields + kind->key_count || strstr(difference.field, field->name));
        bytes[i] ^= 8;
    }
}

TEST(every_byte_of_state_reaches_the_checksum_and_the_diff)
{
    tac_world *world = busy_world();
    SPAWN(world, cube(1), .id = TAC_MAX_ID, .name = "last");
    const tac_world *original = load(save(world));
    for (tac_kind_number number = 0; number < TAC_KIND_COUNT; number++) {
        const tac_kind *kind = tac_kind_of(number);
        void *object = NULL;
        tac_visit_objects(world, number, keep_last, &object);
        in_case("a %s, in busy_world", kind->name);
        assert_that(object);
        for (uint32_t i = 0; i < kind->field_count; i++) {
            in_case("%s.%s", kind->name, kind->fields[i].name);
            check_field_is_covered(world, original, kind, &kind->fields[i], object);
        }
    }
    assert_same_state(original, world);
}

TEST(one_step_of_position_changes_every_later_checksum)
{
    tac_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = grounded_world(tac_settings_default());
        SPAWN(worlds[i], sphere(0.5), .at = V(1 + i * STEP, 3, 0));
    }
    for (int tick = 0; tick < 150; tick++) {
        uint64_t before = tac_world_checksum(worlds[0]);
        assert_int_not_equal(before, tac_world_checksum(worlds[1]));
        step(worlds[0], 1);
        step(worlds[1], 1);
        assert_int_not_equal(before, tac_world_checksum(worlds[0]));
    }
}

static uint64_t checksum_with_data(const char *key, const char *text, const char *other_text)
{
    tac_world *world = empty_world();
    apply(world, data_command(TAC_NO_ID, key, text_value(text)));
    apply(world, data_command(TAC_NO_ID, "other", text_value(other_text)));
    return tac_world_checksum(world);
}

TEST(texts_that_trade_places_change_the_checksum)
{
    uint64_t plain = checksum_with_data("ab", "c", "d");
    assert_int_not_equal(plain, checksum_with_data("a", "bc", "d"));
    assert_int_not_equal(plain, checksum_with_data("c", "ab", "d"));
    assert_int_not_equal(plain, checksum_with_data("ab", "d", "c"));
    assert_int_not_equal(plain, checksum_with_data("abc", "", "d"));
}

TEST(a_text_hashes_otherwise_in_each_field_even_if_the_rest_are_empty)
{
    tac_world *world = empty_world();
    apply(world, data_command(TAC_NO_ID, "key", text_value("text")));
    tac_datum_state datum = world->data.items[0];
    datum.text = (tac_text){0};
    const uint64_t as_key = tac_hash_object(world, TAC_KIND_DATUM, &datum);
    datum.text = datum.key;
    datum.key = (tac_text){0};
    assert_int_not_equal(as_key, tac_hash_object(world, TAC_KIND_DATUM, &datum));
}

static void check_diff(const tac_world *a, const tac_world *b, const char *field, const char *message)
{
    tac_error difference;
    assert_int_equal(tac_world_diff(a, b, &difference), TAC_ERROR_DESYNC);
    assert_string_equal(difference.field, field);
    assert_string_equal(difference.message, message);
    assert_int_equal(tac_world_diff(a, b, NULL), TAC_ERROR_DESYNC);
}

TEST(a_diff_names_the_first_object_and_field_with_both_values)
{
    tac_world *a = grounded_world(weightless());
    SPAWN(a, cube(1), .at = V(0, 5, 0));
    SPAWN(a, cube(1), .at = V(0, 9, 0));
    tac_world *b = load(save(a));
    apply(b, data_command(3, "team", text_value("red")));
    check_diff(a, b, "datum(3)", "is only in the second world");
    apply(a, data_command(3, "team", text_value("blue")));
    check_diff(a, b, "datum(3).text", "\"blue\" against \"red\"");
    apply(b, velocity_command(3, V(0, -1.5, 0)));
    check_diff(a, b, "body(3).velocity", "0, 0, 0 against 0, -1.5, 0");
    apply(b, command_on(TAC_DESPAWN, 2));
    check_diff(a, b, "body(2)", "is only in the first world");
    check_diff(b, a, "body(2)", "is only in the second world");
    step(a, 1);
    check_diff(a, b, "world.tick", "1 against 0");
}
