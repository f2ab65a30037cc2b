/* Names the first object and field in which two worlds differ. */
#include "base/text.h"
#include "media/arrays.h"
#include "state/text_heap.h"
#include "state/walk.h"

enum { VALUE_TEXT_SIZE = 128, LONGEST_QUOTE = 64 };

/* An object with the world that holds its texts. */
typedef struct side {
    const tac_world *world;
    const void *object;
} side;

/* NULL for a field of numbers. */
static const char *text_of(const tac_state_field *field, side of)
{
    if (field->storage == TAC_AS_NAME)
        return (const char *)of.object + field->offset;
    return field->storage == TAC_AS_TEXT ? text_at(of.world, state_text(field, of.object)) : NULL;
}

static bool key_is_lower(const tac_state_field *field, side a, side b)
{
    if (field->storage == TAC_AS_NAME)
        return strcmp(text_of(field, a), text_of(field, b)) < 0;
    return (uint64_t)tac_state_number(field, a.object, 0) < (uint64_t)tac_state_number(field, b.object, 0);
}

static bool same_field(const tac_state_field *field, side a, side b)
{
    if (field->storage == TAC_AS_TEXT)
        return strcmp(text_of(field, a), text_of(field, b)) == 0;
    return memcmp((const char *)a.object + field->offset, (const char *)b.object + field->offset,
                  field->size) == 0;
}

static void write_value(tac_writer *writer, const tac_state_field *field, side of)
{
    if (text_of(field, of)) {
        tac_write_char(writer, '"');
        tac_write_text(writer, text_of(field, of), LONGEST_QUOTE);
        tac_write_char(writer, '"');
        return;
    }
    for (uint32_t i = 0; i < field->size / tac_storage_size(field->storage); i++) {
        int64_t number = tac_state_number(field, of.object, i);
        tac_write_text(writer, i > 0 ? ", " : "", SIZE_MAX);
        if (field->storage == TAC_AS_FIXED || field->storage == TAC_AS_INT32)
            tac_write_fixed(writer, field->storage == TAC_AS_FIXED ? number : TAC_WHOLE(number));
        else
            tac_write_whole(writer, (uint64_t)number);
    }
}

/* Such as "body(7)" or "contact(1, 7, 0, 0)". */
static void write_object(tac_writer *writer, const tac_kind *kind, side of)
{
    tac_write_text(writer, kind->name, SIZE_MAX);
    for (uint32_t i = 0; i < kind->key_count; i++) {
        tac_write_text(writer, i == 0 ? "(" : ", ", SIZE_MAX);
        write_value(writer, &kind->fields[i], of);
    }
    if (kind->key_count > 0)
        tac_write_char(writer, ')');
}

static tac_status report_unmatched(const tac_kind *kind, side only, const char *which, tac_error *error)
{
    char place[VALUE_TEXT_SIZE];
    tac_writer writer = tac_writer_on(place, sizeof place);
    write_object(&writer, kind, only);
    return tac_fail(error, TAC_ERROR_DESYNC, place, "is only in the %s world", which);
}

static tac_status compare_objects(const tac_kind *kind, side a, side b, tac_error *error)
{
    uint32_t i = 0;
    while (i < kind->field_count && same_field(&kind->fields[i], a, b))
        i++;
    if (i == kind->field_count)
        return TAC_OK;

    /* The lists are sorted, so the object with the lower key is the one that the other list lacks. */
    const tac_state_field *field = &kind->fields[i];
    if (i < kind->key_count)
        return key_is_lower(field, a, b) ? report_unmatched(kind, a, "first", error)
                                         : report_unmatched(kind, b, "second", error);

    if (kind == &tac_array_kind)
        TRY(tac_diff_numbers(a.world, b.world, a.object, error));

    char texts[3][VALUE_TEXT_SIZE];
    tac_writer writer = tac_writer_on(texts[0], VALUE_TEXT_SIZE);
    write_value(&writer, field, a);
    writer = tac_writer_on(texts[1], VALUE_TEXT_SIZE);
    write_value(&writer, field, b);
    writer = tac_writer_on(texts[2], VALUE_TEXT_SIZE);
    write_object(&writer, kind, a);
    tac_fail(error, TAC_ERROR_DESYNC, field->name, "%s against %s", texts[0], texts[1]);
    tac_error_within(error, texts[2]);
    return TAC_ERROR_DESYNC;
}

static tac_status compare_lists(const tac_kind *kind, const tac_world *const worlds[2],
                                const tac_objects lists[2], tac_error *error)
{
    tac_status status = TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && (i < lists[0].count || i < lists[1].count); i++) {
        if (i == lists[1].count)
            return report_unmatched(kind, (side){worlds[0], lists[0].items[i]}, "first", error);
        if (i == lists[0].count)
            return report_unmatched(kind, (side){worlds[1], lists[1].items[i]}, "second", error);
        status = compare_objects(kind, (side){worlds[0], lists[0].items[i]},
                                 (side){worlds[1], lists[1].items[i]}, error);
    }
    return status;
}

tac_status tac_world_diff(const tac_world *a, const tac_world *b, tac_error *difference)
{
    const tac_world *const worlds[2] = {a, b};
    tac_objects lists[2] = {{0}, {0}};
    tac_status status = TAC_OK;
    for (tac_kind_number kind = 0; kind < TAC_KIND_COUNT && status == TAC_OK; kind++)
        status = tac_list_objects(a, kind, &lists[0]) && tac_list_objects(b, kind, &lists[1])
                     ? compare_lists(tac_kind_of(kind), worlds, lists, difference)
                     : tac_out_of_memory(difference);
    TAC_RELEASE(&a->host, lists[0]);
    TAC_RELEASE(&b->host, lists[1]);
    return status;
}
