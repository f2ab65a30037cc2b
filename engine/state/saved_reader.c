#include "state/saved_reader.h"

#include "state/checksum.h"
#include "state/saved_format.h"
#include "state/text_heap.h"

static bool take(const char **at, const char *end, void *into, size_t size)
{
    if (size > (size_t)(end - *at))
        return false;
    memcpy(into, *at, size);
    *at += size;
    return true;
}

static tac_status damaged(tac_error *error, const char *field, const char *cause)
{
    return tac_fail(error, TAC_ERROR_DAMAGED, field, "the saved world %s", cause);
}

static tac_status too_new(tac_error *error, const char *field, const char *what, uint32_t number)
{
    return tac_fail(error, TAC_ERROR_VERSION, field,
                    "the saved world has %s %u, which release " TAC_VERSION " does not know; use a later one",
                    what, number);
}

static tac_status read_columns(tac_section_reader *section, uint32_t count, tac_error *error)
{
    const tac_kind *kind = section->kind;
    uint64_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        tac_saved_column column;
        if (!take(&section->at, section->end, &column, sizeof column))
            return damaged(error, kind->name, "ends among its columns");
        uint32_t found = 0;
        while (found < kind->field_count && kind->fields[found].number != column.field)
            found++;
        if (found == kind->field_count)
            return too_new(error, kind->name, "field", column.field);
        const tac_state_field *field = &kind->fields[found];
        if (field->storage != column.storage || field->size != column.size || (seen >> found & 1))
            return damaged(error, kind->name, "has a column twice or in the wrong type");
        seen |= UINT64_C(1) << found;
        section->columns[i] = field;
    }
    return count == kind->field_count ? TAC_OK : damaged(error, kind->name, "lacks a column");
}

static tac_status open_section(const char **at, const char *end, tac_saved_world *saved, tac_error *error)
{
    tac_saved_section head;
    if (!take(at, end, &head, sizeof head) || head.size > (uint64_t)(end - *at))
        return damaged(error, "", "has a section that runs past its end");
    const char *start = *at;
    *at += head.size;
    if (!head.durable && !saved->same_revision)
        return TAC_OK;
    if (head.kind >= TAC_KIND_COUNT)
        return too_new(error, "", "objects of kind", head.kind);

    tac_section_reader *section = &saved->sections[head.kind];
    const tac_kind *kind = section->kind;
    uint64_t smallest = kind->size - kind->text_count * (sizeof(tac_text) - sizeof(uint32_t));
    if (section->at || head.durable != kind->durable || head.object_count == 0 ||
        head.object_count > head.size / smallest)
        return damaged(error, kind->name, "has a section twice, or one that cannot hold its objects");
    section->at = start;
    section->end = *at;
    section->count = head.object_count;
    return read_columns(section, head.column_count, error);
}

tac_status tac_open_saved_world(const void *bytes, size_t size, tac_saved_world *saved, tac_error *error)
{
    const char magic[] = TAC_SAVED_MAGIC;
    tac_saved_header header;
    tac_saved_trailer trailer;
    if (size < sizeof header + sizeof trailer || memcmp(bytes, magic, sizeof magic) != 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, "", "these %U bytes are not a saved world", (uint64_t)size);
    const char *at = (const char *)bytes + sizeof header;
    const char *end = (const char *)bytes + size - sizeof trailer;
    memcpy(&header, bytes, sizeof header);
    memcpy(&trailer, end, sizeof trailer);
    if (tac_hash_bytes(bytes, size - sizeof trailer.file_hash) != trailer.file_hash)
        return damaged(error, "", "has been cut short or altered");
    if (header.format != TAC_SAVED_FORMAT)
        return too_new(error, "", "format", header.format);

    *saved = (tac_saved_world){.same_revision = header.physics_revision == tac_physics_revision(),
                               .checksum = trailer.checksum};
    for (tac_kind_number kind = 0; kind < TAC_KIND_COUNT; kind++)
        saved->sections[kind].kind = tac_kind_of(kind);
    tac_status status = TAC_OK;
    while (at < end && status == TAC_OK)
        status = open_section(&at, end, saved, error);
    return status;
}

tac_status tac_refuse_object(const tac_section_reader *section, const char *field, const char *cause,
                             tac_error *error)
{
    tac_fail(error, TAC_ERROR_DAMAGED, field, "%s, in the saved world", cause);
    tac_error_within_item(error, section->kind->name, (size_t)(section->index - 1));
    return TAC_ERROR_DAMAGED;
}

static bool read_text(tac_section_reader *section, const tac_state_field *field, tac_world *world,
                      void *object)
{
    uint32_t length = 0;
    if (!take(&section->at, section->end, &length, sizeof length) || length < field->min ||
        length > field->max || length > (size_t)(section->end - section->at) ||
        !tac_is_text(section->at, length))
        return false;
    *(tac_text *)((char *)object + field->offset) = tac_keep_text(world, section->at, length);
    section->at += length;
    return true;
}

static bool read_name(tac_section_reader *section, const tac_state_field *field, void *object)
{
    char *name = (char *)object + field->offset;
    if (!take(&section->at, section->end, name, field->size) || name[field->size - 1] != '\0')
        return false;
    size_t length = strlen(name);
    for (size_t i = length; i < field->size; i++)
        if (name[i] != '\0')
            return false;
    return length > 0 && tac_is_text(name, length);
}

static bool read_numbers(tac_section_reader *section, const tac_state_field *field, void *object)
{
    if (!take(&section->at, section->end, (char *)object + field->offset, field->size))
        return false;
    for (uint32_t i = 0; i < field->size / tac_storage_size(field->storage); i++) {
        int64_t number = tac_state_number(field, object, i);
        if (number < field->min || number > field->max)
            return false;
    }
    return true;
}

static bool read_field(tac_section_reader *section, const tac_state_field *field, tac_world *world,
                       void *object)
{
    if (field->storage == TAC_AS_TEXT)
        return read_text(section, field, world, object);
    return field->storage == TAC_AS_NAME ? read_name(section, field, object)
                                         : read_numbers(section, field, object);
}

bool tac_read_bytes(tac_section_reader *section, void *into, size_t size)
{
    return take(&section->at, section->end, into, size);
}

tac_status tac_read_object(tac_section_reader *section, tac_world *world, void *object, tac_error *error)
{
    if (section->index++ >= section->count)
        return tac_refuse_object(section, "", "is missing", error);
    for (uint32_t i = 0; i < section->kind->field_count; i++) {
        const tac_state_field *field = section->columns[i];
        if (!read_field(section, field, world, object))
            return tac_refuse_object(section, field->name, "is cut short or out of range", error);
    }
    return TAC_OK;
}
