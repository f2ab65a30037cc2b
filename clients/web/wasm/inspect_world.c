/* For debug drawing. Each call leaves one value after another in the outbox, with no list around them. */
#include <tactus/convert.h>
#include <tactus/inspect.h>

#include "bridge.h"

static void append_vector(tac_buffer *out, tac_vec3 vector)
{
    const double parts[] = {tac_to_double(vector.x), tac_to_double(vector.y), tac_to_double(vector.z)};
    tac_buffer_append(out, parts, sizeof parts);
}

static void append_contact(void *out, const tac_contact_info *contact)
{
    const double head[] = {(double)contact->body_a, (double)contact->body_b, tac_to_double(contact->gap)};
    tac_buffer_append(out, head, sizeof head);
    append_vector(out, contact->point);
    append_vector(out, contact->normal);
}

/* Nine doubles each: two ids, the gap, the point and the normal. */
WEB_EXPORT void web_world_contacts(const tac_world *world)
{
    tac_world_inspect(world,
                      &(tac_inspector){sizeof(tac_inspector), web_outbox(), .contact = append_contact});
}

static void append_bounds(void *out, tac_id body, tac_vec3 low, tac_vec3 high)
{
    (void)body;
    append_vector(out, low);
    append_vector(out, high);
}

/* Six doubles each. */
WEB_EXPORT void web_world_bounds(const tac_world *world)
{
    tac_world_inspect(world, &(tac_inspector){sizeof(tac_inspector), web_outbox(), .bounds = append_bounds});
}

/* A double each. */
WEB_EXPORT void web_world_dynamic_bodies(const tac_world *world)
{
    tac_buffer *out = web_outbox();
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
        if (body.type == TAC_DYNAMIC)
            tac_buffer_append(out, &(double){(double)body.id}, sizeof(double));
}

static void pack_portal(void *out, const tac_portal_info *portal)
{
    tac_pack_list(out, 5);
    tac_pack_whole(out, portal->host);
    tac_pack_vector(out, TAC_PLAIN, portal->position);
    web_pack_rotation(out, portal->rotation);
    tac_pack_number(out, portal->half_size[0]);
    tac_pack_number(out, portal->half_size[1]);
}

WEB_EXPORT void web_world_portals(const tac_world *world)
{
    tac_world_inspect(world, &(tac_inspector){sizeof(tac_inspector), web_outbox(), .portal = pack_portal});
}

static void pack_field(void *out, const tac_command *field)
{
    tac_record_encode(out, tac_command_schema(), field, TAC_PLAIN, NULL);
}

WEB_EXPORT void web_world_fields(const tac_world *world)
{
    tac_world_inspect(world, &(tac_inspector){sizeof(tac_inspector), web_outbox(), .field = pack_field});
}

/* Poses are in the world. */
WEB_EXPORT void web_world_wheels(const tac_world *world)
{
    tac_buffer *out = web_outbox();
    tac_body_info body = tac_body_info_default();
    tac_wheel_info wheel = {.size = sizeof wheel};
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
        for (uint32_t k = 0; tac_world_wheel_at(world, body.id, k, &wheel); k++) {
            tac_growing_map map = tac_pack_growing_map(out);
            tac_pack_whole(tac_pack_key(map, "body"), body.id);
            tac_pack_vector(tac_pack_key(map, "position"), TAC_PLAIN, wheel.position);
            web_pack_rotation(tac_pack_key(map, "rotation"), wheel.rotation);
            tac_pack_number(tac_pack_key(map, "radius"), wheel.radius);
            tac_pack_number(tac_pack_key(map, "load"), wheel.load);
        }
}

WEB_EXPORT bool web_world_is_character(const tac_world *world, double body)
{
    return tac_world_character(world, web_whole(body),
                               &(tac_character_info){.size = sizeof(tac_character_info)});
}

WEB_EXPORT bool web_world_is_vehicle(const tac_world *world, double body)
{
    return tac_world_wheel_at(world, web_whole(body), 0, &(tac_wheel_info){.size = sizeof(tac_wheel_info)});
}
