/* One way to read bodies and data, from the lockstep world if there is one and else from the replica. */
#include <tactus/convert.h>
#include <tactus/internal/sized.h>

#include "session/session.h"

bool tac_session_is_joined(const tac_session *session)
{
    return session->issuer != 0 && session->phase != TAC_SESSION_CLOSED;
}

bool tac_session_is_closed(const tac_session *session)
{
    return session->phase == TAC_SESSION_CLOSED;
}

tac_mode tac_session_mode(const tac_session *session)
{
    return session->mode;
}

uint32_t tac_session_tick_rate(const tac_session *session)
{
    return session->tick_rate;
}

uint32_t tac_session_issuer(const tac_session *session)
{
    return session->issuer;
}

tac_id tac_session_next_id(const tac_session *session)
{
    return session->next_id;
}

uint64_t tac_session_tick(const tac_session *session)
{
    return session->tick;
}

uint64_t tac_session_bytes_received(const tac_session *session)
{
    return session->bytes_received;
}

const tac_world *tac_session_world(const tac_session *session)
{
    return session->world;
}

uint32_t tac_session_body_count(const tac_session *session)
{
    return session->world ? tac_world_body_count(tac_session_predicted_world(session))
                          : (uint32_t)session->watcher.replica.bodies.count;
}

static bool describe(const tac_replica *replica, const tac_replica_body *body, tac_body_info *info)
{
    if (!body)
        return false;
    tac_fixed numbers[TAC_POSE_WORDS];
    for (int i = 0; i < TAC_POSE_WORDS; i++)
        numbers[i] = tac_pose_number(&body->pose, i, replica->precision);
    tac_body_info known = {.size = sizeof known,
                           .type = body->description.type,
                           .id = body->pose.id,
                           .name = body->description.name,
                           .position = {numbers[0], numbers[1], numbers[2]},
                           .rotation = {numbers[3], numbers[4], numbers[5], numbers[6]},
                           .shape_count = body->description.shape_count,
                           .asleep = body->pose.asleep,
                           .revision = body->description.revision};
    tac_copy_sized(info, &known);
    return true;
}

bool tac_session_body_at(const tac_session *session, uint32_t index, tac_body_info *info)
{
    if (session->world)
        return tac_world_body_at(tac_session_predicted_world(session), index, info);
    const tac_replica *replica = &session->watcher.replica;
    return index < replica->bodies.count && describe(replica, &replica->bodies.items[index], info);
}

static const tac_replica_body *find_named(const tac_replica *replica, const char *name)
{
    for (size_t i = 0; i < replica->bodies.count; i++)
        if (replica->bodies.items[i].description.name &&
            strcmp(replica->bodies.items[i].description.name, name) == 0)
            return &replica->bodies.items[i];
    return NULL;
}

bool tac_session_find_body(const tac_session *session, tac_ref body, tac_body_info *info)
{
    if (session->world)
        return tac_world_find_body(tac_session_predicted_world(session), body, info);
    const tac_replica *replica = &session->watcher.replica;
    return describe(replica, body.name ? find_named(replica, body.name) : tac_replica_find(replica, body.id),
                    info);
}

bool tac_session_shape_at(const tac_session *session, tac_id body, uint32_t index, tac_shape *shape)
{
    if (session->world)
        return tac_world_shape_at(tac_session_predicted_world(session), body, index, shape);
    const tac_replica_body *found = tac_replica_find(&session->watcher.replica, body);
    if (!found || index >= found->description.shape_count)
        return false;
    tac_copy_sized(shape, &found->description.shapes[index]);
    return true;
}

uint32_t tac_session_joint_count(const tac_session *session)
{
    return session->world ? tac_world_joint_count(tac_session_predicted_world(session))
                          : (uint32_t)session->watcher.replica.joints.count;
}

bool tac_session_joint_at(const tac_session *session, uint32_t index, tac_joint_info *info)
{
    if (session->world)
        return tac_world_joint_at(tac_session_predicted_world(session), index, info);
    tac_joint_info known;
    if (!tac_replica_joint_at(&session->watcher.replica, index, &known))
        return false;
    tac_copy_sized(info, &known);
    return true;
}

bool tac_session_datum_at(const tac_session *session, uint32_t index, tac_datum *datum)
{
    if (session->world)
        return tac_world_datum_at(tac_session_predicted_world(session), index, datum);
    if (index >= session->watcher.replica.data.count)
        return false;
    *datum = session->watcher.replica.data.items[index].datum;
    return true;
}

tac_value tac_session_data(const tac_session *session, tac_id owner, const char *key)
{
    if (session->world)
        return tac_world_data(tac_session_predicted_world(session), owner, key);
    size_t index = 0;
    if (!tac_replica_find_datum(&session->watcher.replica, &(tac_datum){.owner = owner, .key = key}, &index))
        return (tac_value){.type = TAC_VALUE_NONE};
    return session->watcher.replica.data.items[index].datum.value;
}

void tac_pose_to_floats(const tac_body_info *body, float pose[TAC_FLOATS_PER_POSE])
{
    const tac_fixed numbers[TAC_FLOATS_PER_POSE] = {body->position.x, body->position.y, body->position.z,
                                                    body->rotation.x, body->rotation.y, body->rotation.z,
                                                    body->rotation.w};
    for (int i = 0; i < TAC_FLOATS_PER_POSE; i++)
        pose[i] = (float)tac_to_double(numbers[i]);
}

uint32_t tac_session_read_poses(const tac_session *session, tac_id *ids, float *poses, uint32_t capacity)
{
    tac_body_info body = tac_body_info_default();
    uint32_t count = 0;
    for (; count < capacity && tac_session_body_at(session, count, &body); count++) {
        tac_pose_to_floats(&body, poses + (size_t)count * TAC_FLOATS_PER_POSE);
        if (ids)
            ids[count] = body.id;
    }
    return count;
}
