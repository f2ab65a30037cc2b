#include "geometry/source.h"
#include "media/arrays.h"
#include "state/checksum.h"
#include "state/saved_format.h"
#include "state/text_heap.h"
#include "state/walk.h"

/* Counts every byte, and writes those that fit. */
typedef struct output {
    char *bytes;
    size_t capacity, size;
} output;

static void put(output *out, const void *bytes, size_t size)
{
    if (out->bytes && size > 0 && out->size <= out->capacity && size <= out->capacity - out->size)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_object(output *out, const tac_world *world, const tac_kind *kind, const void *object)
{
    put(out, object, kind->size - kind->text_count * sizeof(tac_text));
    for (uint32_t i = kind->field_count - kind->text_count; i < kind->field_count; i++) {
        tac_text text = state_text(&kind->fields[i], object);
        put(out, &text.length, sizeof text.length);
        put(out, text_at(world, text), text.length);
    }
}

static void put_source(output *out, const tac_geometry_source *source)
{
    const tac_saved_source head = {source->type,      source->point_count, source->triangle_count,
                                   source->rows,      source->columns,     source->materials != NULL,
                                   source->spacing_x, source->spacing_z};
    const tac_source_sizes sizes = tac_size_source(source);
    put(out, &head, sizeof head);
    put(out, source->points, sizes.points);
    put(out, source->heights, sizes.heights);
    put(out, source->triangles, sizes.triangles);
    put(out, source->materials, sizes.materials);
}

static void put_numbers(output *out, const tac_buffer *numbers)
{
    put(out, numbers->items, numbers->count * sizeof *numbers->items);
}

static void put_section(output *out, const tac_world *world, tac_kind_number number,
                        const tac_objects *objects)
{
    const tac_kind *kind = tac_kind_of(number);
    tac_saved_section section = {(uint16_t)number, kind->durable, kind->field_count, objects->count, 0};
    output start = *out;
    put(out, &section, sizeof section);
    for (uint32_t i = 0; i < kind->field_count; i++) {
        const tac_state_field *field = &kind->fields[i];
        tac_saved_column column = {(uint8_t)field->number, (uint8_t)field->storage, (uint16_t)field->size};
        put(out, &column, sizeof column);
    }
    for (uint32_t i = 0; i < objects->count; i++) {
        put_object(out, world, kind, objects->items[i]);
        if (number == TAC_KIND_GEOMETRY)
            put_source(out, &world->geometries.items[i].geometry->source);
        if (number == TAC_KIND_ARRAY)
            put_numbers(out, tac_buffer_of(world, objects->items[i]));
    }
    section.size = out->size - start.size - sizeof section;
    put(&start, &section, sizeof section);
}

size_t tac_world_save(const tac_world *world, void *bytes, size_t capacity)
{
    output out = {bytes, capacity, 0};
    const tac_saved_header header = {TAC_SAVED_MAGIC, TAC_SAVED_FORMAT, tac_physics_revision()};
    put(&out, &header, sizeof header);

    tac_objects objects = {0};
    bool listed = true;
    for (tac_kind_number kind = 0; kind < TAC_KIND_COUNT && listed; kind++) {
        listed = tac_list_objects(world, kind, &objects);
        if (objects.count > 0)
            put_section(&out, world, kind, &objects);
    }
    TAC_RELEASE(&world->host, objects);
    if (!listed)
        return 0;

    tac_saved_trailer trailer = {tac_world_checksum(world), 0};
    put(&out, &trailer.checksum, sizeof trailer.checksum);
    if (bytes && out.size <= capacity)
        trailer.file_hash = tac_hash_bytes(bytes, out.size);
    put(&out, &trailer.file_hash, sizeof trailer.file_hash);
    return out.size;
}
