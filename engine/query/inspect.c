#include <tactus/inspect.h>

#include "fields/fields.h"
#include "spaces/spaces.h"
#include "state/directory.h"

static void show_patch(const tac_world *world, const tac_contact_state *patch, const tac_inspector *inspector)
{
    const tac_body *a = living_body(world, patch->key.body_a);
    const tac_body *marker = is_dynamic(a) ? a : living_body(world, patch->key.body_b);
    for (int32_t i = 0; i < patch->point_count; i++) {
        const tac_contact_point *point = &patch->points[i];
        tac_vec3 anchor = widened_vector(marker == a ? point->anchor_a : point->anchor_b, TAC_LENGTH_BITS);
        inspector->contact(
            inspector->context,
            &(tac_contact_info){patch->key.body_a, patch->key.body_b,
                                add_scaled(marker->state.centre, anchor, marker->inertia.reach),
                                widened_vector(patch->normal, TAC_LENGTH_BITS),
                                widened(point->gap, TAC_LENGTH_BITS)});
    }
}

static void show_contacts(const tac_world *world, const tac_inspector *inspector)
{
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        const tac_contact_state *contact = &world->manifolds.items[i].contact;
        if (contact->point_count > 0)
            show_patch(world, contact, inspector);
    }
}

static void show_bounds(const tac_world *world, const tac_inspector *inspector)
{
    for (uint32_t i = 0; i < world->by_id.count; i++) {
        const tac_body *body = &world->bodies.items[world->by_id.items[i]];
        TAC_EACH_SHAPE (slot, world, body) {
            const tac_collider *shape = &world->shapes.items[slot];
            if (shape->solid.type != TAC_PLANE)
                inspector->bounds(inspector->context, body->state.id,
                                  widened_vector(shape->swept.low, 32 - TAC_GRID_SHIFT),
                                  widened_vector(shape->swept.high, 32 - TAC_GRID_SHIFT));
        }
    }
}

static void show_portals(const tac_world *world, const tac_inspector *inspector)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_PORTAL); i++) {
        const tac_portal_state *row = tac_row_at(world, TAC_KIND_PORTAL, i);
        inspector->portal(inspector->context, &(tac_portal_info){row->host,
                                                                 row->position,
                                                                 row->rotation,
                                                                 {row->half_size[0], row->half_size[1]}});
    }
}

static void show_fields(const tac_world *world, const tac_inspector *inspector)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_FIELD); i++) {
        const tac_field_state *row = tac_row_at(world, TAC_KIND_FIELD, i);
        tac_command command = tac_command_default(TAC_SET_FIELD);
        tac_set_field *field = &command.set_field;
        field->name = row->name;
        field->type = (tac_effect)row->type;
        field->position = row->position;
        field->rotation = row->rotation;
        if (row->region == TAC_IN_BOX)
            field->half_extents = row->half_extents;
        if (row->region == TAC_IN_BALL)
            field->radius = row->half_extents.x;
        if (field->type == TAC_POINT_GRAVITY || field->type == TAC_ATTRACTION) {
            field->acceleration = row->acceleration;
            field->at_distance = row->at_distance;
        } else {
            field->velocity = row->velocity;
            field->density = row->density;
            field->drag_coefficient = row->drag_coefficient;
            field->linear_drag = row->linear_drag;
        }
        if (field->type == TAC_ATTRACTION) {
            field->mass = row->mass;
            field->min_mass = row->min_mass;
        }
        inspector->field(inspector->context, &command);
    }
}

void tac_world_inspect(const tac_world *world, const tac_inspector *inspector)
{
    tac_inspector own = tac_inspector_default();
    memcpy(&own, inspector, inspector->size < sizeof own ? inspector->size : sizeof own);
    if (own.contact)
        show_contacts(world, &own);
    if (own.bounds)
        show_bounds(world, &own);
    if (own.portal)
        show_portals(world, &own);
    if (own.field)
        show_fields(world, &own);
}
