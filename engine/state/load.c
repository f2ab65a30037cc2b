/* Builds a world from saved objects. They may come from anyone, so everything that a step relies on is
 * checked here. */
#include "events/load.h"
#include "collision/broad/pairs.h"
#include "commands/check.h"
#include "commands/limits.h"
#include "dynamics/body.h"
#include "joints/state.h"
#include "media/load.h"
#include "spaces/spaces.h"
#include "state/checksum.h"
#include "state/data.h"
#include "state/directory.h"
#include "state/geometries.h"
#include "state/load_shapes.h"
#include "state/rows.h"
#include "state/text_heap.h"
#include "state/walk.h"

static tac_status load_settings(tac_world *world, tac_section_reader *section, tac_error *error)
{
    TRY(tac_read_object(section, world, &world->state, error));
    tac_settings settings = tac_settings_default();
    tac_world_settings(world, &settings);
    tac_error cause;
    if (tac_settings_check(&settings, &cause) != TAC_OK)
        return tac_refuse_object(section, cause.field, cause.message, error);
    return TAC_OK;
}

static tac_status read_part(tac_world *world, tac_section_reader *section, tac_id body, uint32_t index,
                            tac_part *part, tac_error *error)
{
    TRY(tac_read_object(section, world, &part->state, error));
    if (part->state.body != body || part->state.index != index)
        return tac_refuse_object(section, "body", "is out of order", error);
    if (!is_unit(part->state.rotation))
        return tac_refuse_object(section, "rotation", "is not of unit length", error);
    return tac_complete_loaded_part(world, section, part, error);
}

/* The field that is wrong, or NULL. */
static const char *fault_of_identity(const tac_world *world, const tac_body_state *body)
{
    if (!tac_may_load_object(world, TAC_OBJECT_BODY, body->id) ||
        world->by_id.count >= world->state.max_bodies)
        return "id";
    if (body->name.length > 0 && tac_find_body(world, (tac_ref){0, text_at(world, body->name)}) != TAC_NONE)
        return "name";
    return body->shape_count > world->state.max_shapes_per_body ? "shape_count" : NULL;
}

static const char *fault_of_motion(const tac_world *world, const tac_body_state *body, const tac_mass *mass)
{
    bool dynamic = body->type == TAC_DYNAMIC;
    bool still = is_zero(body->velocity) && is_zero(body->angular_velocity);
    if (!is_unit(body->rotation))
        return "rotation";
    if (dynamic ? body->mass < TAC_MIN_MASS : body->mass != 0)
        return "mass";
    /* Another physics revision may have rounded the centre differently. */
    if (!is_shorter(subtract(body->local_centre, mass->centre), mass->inertia.reach / 1024 + 1))
        return "local_centre";
    if (!is_shorter(body->angular_velocity, divide(2 * world->state.max_speed, mass->inertia.reach) + 2))
        return "angular_velocity";
    if ((body->asleep && !still) || (!dynamic && still && !body->asleep) ||
        (body->type == TAC_STATIC && !still))
        return "asleep";
    return NULL;
}

static tac_status load_body(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_BODY];
    tac_body_state body;
    TRY(tac_read_object(section, world, &body, error));
    const char *fault = fault_of_identity(world, &body);
    if (fault)
        return tac_refuse_object(section, fault, "is out of order, taken or past a limit", error);

    if (!tac_scratch_reserve(&world->scratch, &world->host, body.shape_count * sizeof(tac_part)) ||
        !tac_reserve_bodies(world, 1, body.shape_count))
        return tac_out_of_memory(error);
    tac_carver carver = carver_of(&world->scratch);
    tac_part *shapes = carve(&carver, body.shape_count, sizeof *shapes);
    for (uint32_t i = 0; i < body.shape_count; i++)
        TRY(read_part(world, &saved->sections[TAC_KIND_SHAPE], body.id, i, &shapes[i], error));

    tac_parts list = {shapes, body.shape_count};
    tac_mass mass;
    tac_error cause;
    if (tac_measure_body((tac_body_type)body.type, list, &mass, &cause) != TAC_OK)
        return tac_refuse_object(section, cause.field, cause.message, error);
    if (body.type == TAC_DYNAMIC && body.stated & TAC_STATED_CENTRE &&
        tac_move_centre(list, body.local_centre, &mass, &cause) != TAC_OK)
        return tac_refuse_object(section, "local_centre", cause.message, error);
    fault = fault_of_motion(world, &body, &mass);
    if (fault)
        return tac_refuse_object(section, fault, "does not fit the rest of the body", error);
    /* Without their contacts, sleepers would not know what holds them up. */
    if (!saved->same_revision && body.type == TAC_DYNAMIC)
        body.asleep = body.still_ticks = 0;
    tac_add_body(world, &body, list, &mass.inertia);
    return TAC_OK;
}

static tac_status load_row(tac_world *world, tac_section_reader *section, tac_kind_number number,
                           tac_error *error)
{
    const tac_kind *kind = section->kind;
    if (!tac_reserve_rows(world, number, section->count - section->index) ||
        !tac_scratch_reserve(&world->scratch, &world->host, kind->size))
        return tac_out_of_memory(error);
    void *row = carver_of(&world->scratch).memory;
    TRY(tac_read_object(section, world, row, error));
    if (tac_find_row(world, number, row).first != row_count(world, number))
        return tac_refuse_object(section, kind->fields[kind->key_count - 1].name, "is out of order", error);
    const tac_body *owner = kind->of_body ? body_with(world, *(const tac_id *)row) : NULL;
    if (kind->of_body && (!owner || kind->barred_types >> owner->state.type & 1))
        return tac_refuse_object(section, kind->fields[0].name, "is no body, or one of the wrong type",
                                 error);
    if (kind->of_medium && !tac_row_of(world, TAC_KIND_MEDIUM, *(const tac_id *)row))
        return tac_refuse_object(section, kind->fields[0].name, "is no medium", error);
    const char *fault = kind->fault_of ? kind->fault_of(world, row) : NULL;
    if (fault)
        return tac_refuse_object(section, fault, "does not fit the rest of the world", error);
    if (number == TAC_KIND_MEDIUM && !tac_insert_store(world, world->stores.count, *(const tac_id *)row))
        return tac_out_of_memory(error);
    if (number == TAC_KIND_ARRAY)
        TRY(tac_load_numbers(world, section, row, error));
    tac_put_row(world, number, row);
    return TAC_OK;
}

static bool datum_follows(const tac_world *world, const tac_datum_state *datum)
{
    if (world->data.count == 0)
        return true;
    const tac_datum_state *last = &world->data.items[world->data.count - 1];
    if (last->owner != datum->owner)
        return last->owner < datum->owner;
    return strcmp(text_at(world, last->key), text_at(world, datum->key)) < 0;
}

static tac_status load_datum(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_DATUM];
    tac_datum_state datum;
    TRY(tac_read_object(section, world, &datum, error));
    if (datum.owner != TAC_NO_ID && find_id(world, datum.owner) == TAC_NONE)
        return tac_refuse_object(section, "owner", "is no body", error);
    if (!datum_follows(world, &datum) || tac_key_count(world, datum.owner) >= world->state.max_keys_per_owner)
        return tac_refuse_object(section, "key", "is out of order or past a limit", error);

    if (!TAC_RESERVE(&world->host, world->data, section->count))
        return tac_out_of_memory(error);
    TAC_PUSH(world->data, datum);
    world->hash_sum += tac_hash_object(world, TAC_KIND_DATUM, &datum);
    return TAC_OK;
}

static tac_status load_contact(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_CONTACT];
    tac_contact_state contact;
    TRY(tac_read_object(section, world, &contact, error));
    uint32_t a = tac_find_shape(world, contact.key.body_a, contact.key.shape_a);
    uint32_t b = tac_find_shape(world, contact.key.body_b, contact.key.shape_b);
    if (a == TAC_NONE || b == TAC_NONE || !may_pair(&world->shapes.items[a], &world->shapes.items[b]))
        return tac_refuse_object(section, "key", "names shapes that cannot touch", error);
    if (contact.key.body_a > contact.key.body_b ||
        contact.material >= tac_material_count(&world->shapes.items[a], &world->shapes.items[b]))
        return tac_refuse_object(section, "key", "does not fit its shapes", error);

    if (!tac_reserve_pairs(world, 1, TAC_MAX_PATCHES))
        return tac_out_of_memory(error);
    uint32_t slot = tac_restore_patch(world, a, b, contact.patch);
    if (slot == TAC_NONE)
        return tac_refuse_object(section, "patch", "is there twice, or out of order", error);
    world->manifolds.items[slot].contact = contact;
    tac_rehash_manifold(world, &world->manifolds.items[slot]);
    return TAC_OK;
}

static tac_status load_objects(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    typedef tac_status loader(tac_world *, tac_saved_world *, tac_error *);
    static loader *const loaders[TAC_KIND_COUNT] = {[TAC_KIND_GEOMETRY] = tac_load_geometry,
                                                    [TAC_KIND_GEOMETRY_NAME] = tac_load_geometry_name,
                                                    [TAC_KIND_MATERIAL] = tac_load_material,
                                                    [TAC_KIND_CHANNEL] = tac_load_channel,
                                                    [TAC_KIND_PROFILE] = tac_load_profile,
                                                    [TAC_KIND_BODY] = load_body,
                                                    [TAC_KIND_DATUM] = load_datum,
                                                    [TAC_KIND_CONTACT] = load_contact,
                                                    [TAC_KIND_MEETING] = tac_load_meeting,
                                                    [TAC_KIND_JOINT] = tac_load_joint,
                                                    [TAC_KIND_JOINT_IMPULSE] = tac_load_joint_impulse};

    TRY(load_settings(world, &saved->sections[TAC_KIND_WORLD], error));
    for (tac_kind_number kind = 0; kind < TAC_KIND_COUNT; kind++) {
        tac_section_reader *section = &saved->sections[kind];
        if (section->kind->text_count > 0 && section->at &&
            !tac_reserve_text(world, (uint64_t)(section->end - section->at)))
            return tac_out_of_memory(error);
        while (loaders[kind] && section->index < section->count)
            TRY(loaders[kind](world, saved, error));
        while ((int)kind >= TAC_FIRST_ROW_KIND && section->index < section->count)
            TRY(load_row(world, section, kind, error));
        if (section->index++ < section->count)
            return tac_refuse_object(section, "", "belongs to nothing", error);
        if (section->at != section->end)
            return tac_refuse_object(section, "", "is made of stray bytes", error);
    }
    TRY(tac_complete_loaded_joints(world, error));
    TRY(tac_check_loaded_passengers(world, error));
    TRY(tac_complete_loaded_media(world, error));
    if (tac_has_unused_geometry(world))
        return tac_fail(error, TAC_ERROR_DAMAGED, "geometry", "the saved world has one that nothing uses");
    if (saved->same_revision && tac_world_checksum(world) != saved->checksum)
        return tac_fail(error, TAC_ERROR_DAMAGED, "checksum",
                        "the saved world does not match its own checksum");
    return TAC_OK;
}

tac_status tac_world_load(const void *bytes, size_t size, const tac_host *host, tac_world **world,
                          tac_error *error)
{
    *world = NULL;
    tac_saved_world saved;
    TRY(tac_open_saved_world(bytes, size, &saved, error));
    TRY(tac_world_create(NULL, host, world, error));
    tac_status status = load_objects(*world, &saved, error);
    if (status != TAC_OK) {
        tac_world_destroy(*world);
        *world = NULL;
    }
    return status;
}
