/* What src/engine/engine-world.ts reads of any world. A call about one body takes its name or id in the
 * inbox. */
#include <tactus/convert.h>
#include <tactus/internal/snapshot.h>
#include <tactus/session.h>

#include "bridge.h"

WEB_EXPORT double web_world_tick(const tac_world *world)
{
    return (double)tac_world_tick(world);
}

WEB_EXPORT void web_world_checksum(const tac_world *world)
{
    web_pack_checksum(web_outbox(), tac_world_checksum(world));
}

WEB_EXPORT void web_world_settings(const tac_world *world)
{
    tac_settings settings = tac_settings_default();
    tac_world_settings(world, &settings);
    tac_record_encode(web_outbox(), tac_settings_schema(), &settings, TAC_PLAIN, NULL);
}

WEB_EXPORT uint32_t web_world_tick_rate(const tac_world *world)
{
    tac_settings settings = tac_settings_default();
    tac_world_settings(world, &settings);
    return settings.tick_rate;
}

/* Leaves the four arrays of a Frame in the outbox, one after another, and returns how many bodies there are.
 * The poses are those of the session's last frame, if there is a session. */
WEB_EXPORT uint32_t web_world_frame(const tac_world *world, const tac_session *session)
{
    enum { BYTES_PER_BODY = sizeof(double) + TAC_FLOATS_PER_POSE * sizeof(float) + sizeof(uint32_t) + 1 };
    uint32_t count = tac_world_body_count(world);
    tac_buffer *out = web_outbox();
    double *ids = (void *)tac_buffer_reserve(out, (size_t)count * BYTES_PER_BODY);
    if (!ids)
        return 0;
    out->size = (size_t)count * BYTES_PER_BODY;
    float *poses = (void *)(ids + count);
    uint32_t *revisions = (void *)(poses + (size_t)count * TAC_FLOATS_PER_POSE);
    uint8_t *asleep = (void *)(revisions + count);

    tac_body_info body = tac_body_info_default();
    for (size_t i = 0; tac_world_body_at(world, (uint32_t)i, &body); i++) {
        ids[i] = (double)body.id;
        revisions[i] = body.revision;
        asleep[i] = body.asleep;
        tac_pose_to_floats(&body, poses + i * TAC_FLOATS_PER_POSE);
    }
    if (session)
        tac_session_read_frame(session, NULL, poses, count);
    return count;
}

static bool find_body(const tac_world *world, tac_body_info *body)
{
    tac_node node;
    *body = tac_body_info_default();
    if (!web_parse(&node))
        return false;
    const tac_ref ref = {node.type == TAC_NODE_WHOLE ? node.whole : TAC_NO_ID,
                         node.type == TAC_NODE_TEXT ? node.text : NULL};
    return tac_world_find_body(world, ref, body);
}

WEB_EXPORT void web_world_body(const tac_world *world)
{
    tac_body_info body;
    if (!find_body(world, &body)) {
        tac_pack_nil(web_outbox());
        return;
    }
    tac_growing_map map = tac_pack_growing_map(web_outbox());
    tac_pack_whole(tac_pack_key(map, "id"), body.id);
    if (body.name)
        tac_pack_text(tac_pack_key(map, "name"), body.name);
    tac_pack_text(tac_pack_key(map, "type"), tac_body_type_name(body.type));
    tac_pack_whole(tac_pack_key(map, "revision"), body.revision);
    tac_pack_vector(tac_pack_key(map, "position"), TAC_PLAIN, body.position);
    web_pack_rotation(tac_pack_key(map, "rotation"), body.rotation);
    tac_pack_boolean(tac_pack_key(map, "asleep"), body.asleep);
    tac_pack_vector(tac_pack_key(map, "velocity"), TAC_PLAIN, body.velocity);
    tac_pack_vector(tac_pack_key(map, "angularVelocity"), TAC_PLAIN, body.angular_velocity);
    tac_pack_number(tac_pack_key(map, "mass"), body.mass);
}

WEB_EXPORT void web_world_shapes(const tac_world *world)
{
    tac_body_info body;
    uint32_t count = find_body(world, &body) ? body.shape_count : 0;
    tac_buffer *out = web_outbox();
    tac_pack_list(out, count);
    for (uint32_t i = 0; i < count; i++)
        tac_write_named_shape(out, TAC_PLAIN, world, body.id, i);
}

WEB_EXPORT void web_world_geometry(const tac_world *world, double body, uint32_t index)
{
    tac_shape shape = {.size = sizeof shape};
    tac_buffer *out = web_outbox();
    if (!tac_world_shape_at(world, web_whole(body), index, &shape) || !shape.built ||
        tac_record_encode(out, tac_geometry_schema(), &shape, TAC_PLAIN, NULL) != TAC_OK)
        tac_pack_nil(out);
}

WEB_EXPORT void web_world_joints(const tac_world *world)
{
    tac_buffer *out = web_outbox();
    tac_pack_list(out, tac_world_joint_count(world));
    tac_joint_info joint = tac_joint_info_default();
    for (uint32_t i = 0; tac_world_joint_at(world, i, &joint); i++) {
        tac_growing_map map = tac_pack_growing_map(out);
        tac_pack_whole(tac_pack_key(map, "id"), joint.id);
        if (joint.name)
            tac_pack_text(tac_pack_key(map, "name"), joint.name);
        tac_pack_text(tac_pack_key(map, "type"), tac_joint_type_name(joint.type));
        if (joint.body_a != TAC_NO_ID)
            tac_pack_whole(tac_pack_key(map, "bodyA"), joint.body_a);
        tac_pack_whole(tac_pack_key(map, "bodyB"), joint.body_b);
        tac_pack_vector(tac_pack_key(map, "anchorA"), TAC_PLAIN, joint.anchor_a);
        tac_pack_vector(tac_pack_key(map, "anchorB"), TAC_PLAIN, joint.anchor_b);
        tac_pack_vector(tac_pack_key(map, "axis"), TAC_PLAIN, joint.axis);
        tac_pack_number(tac_pack_key(map, "position"), joint.position);
        tac_pack_vector(tac_pack_key(map, "force"), TAC_PLAIN, joint.force);
        tac_pack_vector(tac_pack_key(map, "torque"), TAC_PLAIN, joint.torque);
    }
}

/* The index of the first datum whose owner is not below this one. */
static uint32_t first_datum(const tac_world *world, tac_id owner)
{
    uint32_t low = 0;
    for (uint32_t high = tac_world_datum_count(world); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        tac_datum datum;
        tac_world_datum_at(world, middle, &datum);
        if (datum.owner < owner)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Pairs of key and value. An empty inbox stands for the world. */
WEB_EXPORT void web_world_data(const tac_world *world)
{
    tac_body_info body = tac_body_info_default();
    bool found = web_inbox().size == 0 || find_body(world, &body);
    uint32_t first = first_datum(world, body.id), end = found ? first_datum(world, body.id + 1) : first;
    tac_buffer *out = web_outbox();
    tac_pack_list(out, end - first);
    tac_datum datum;
    for (uint32_t i = first; i < end && tac_world_datum_at(world, i, &datum); i++) {
        tac_pack_list(out, 2);
        tac_pack_text(out, datum.key);
        tac_value_encode(out, &datum.value, TAC_PLAIN);
    }
}

WEB_EXPORT void web_world_events(const tac_world *world)
{
    tac_buffer *out = web_outbox();
    tac_pack_list(out, tac_world_event_count(world));
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++)
        tac_event_write(out, TAC_PLAIN, &event);
}
