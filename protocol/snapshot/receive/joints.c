#include "snapshot/receive/replica.h"

#include <stdlib.h>

static bool has_bodies(const tac_replica *replica, const tac_tie *tie)
{
    return (tie->bodies[0] == TAC_NO_ID || tac_replica_find(replica, tie->bodies[0])) &&
           tac_replica_find(replica, tie->bodies[1]);
}

void tac_replica_drop_loose_joints(tac_replica *replica)
{
    size_t kept = 0;
    for (size_t i = 0; i < replica->joints.count; i++) {
        if (has_bodies(replica, &replica->joints.items[i]))
            replica->joints.items[kept++] = replica->joints.items[i];
        else
            free(replica->joints.items[i].name);
    }
    replica->joints.count = kept;
}

/* There is room for one more. */
static void store(tac_replica *replica, tac_tie tie)
{
    size_t place = TAC_SEARCH_BY_ID(replica->joints, tie.id);
    tac_tie *at = replica->joints.items + place;
    size_t old = place < replica->joints.count && at->id == tie.id;
    size_t fresh = tie.type != 0 && has_bodies(replica, &tie);
    if (old)
        free(at->name);
    if (old != fresh)
        memmove(at + fresh, at + old, (replica->joints.count - place - old) * sizeof *at);
    replica->joints.count = replica->joints.count + fresh - old;
    if (fresh)
        *at = tie;
    else
        free(tie.name);
}

tac_status tac_replica_take_joints(tac_replica *replica, const tac_node *list, tac_error *error)
{
    tac_status status = TAC_LIST_RESERVE(replica->joints, list->count) ? TAC_OK : tac_out_of_memory(error);
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++) {
        tac_tie tie;
        status = tac_tie_read(&list->items[i], &tie, error);
        if (status != TAC_OK)
            break;
        tie.hash = tac_hash_tie(&tie);
        store(replica, tie);
    }
    return status;
}

static tac_vec3 anchor_of(const tac_replica *replica, const tac_tie *tie, int end)
{
    const tac_replica_body *body = tac_replica_find(replica, tie->bodies[end]);
    if (!body)
        return tie->anchors[end];
    tac_fixed pose[TAC_POSE_WORDS];
    for (int i = 0; i < TAC_POSE_WORDS; i++)
        pose[i] = tac_pose_number(&body->pose, i, replica->precision);
    return tac_anchor_in_world(pose, tie->anchors[end]);
}

bool tac_replica_joint_at(const tac_replica *replica, size_t index, tac_joint_info *info)
{
    if (index >= replica->joints.count)
        return false;
    const tac_tie *tie = &replica->joints.items[index];
    *info = (tac_joint_info){.size = sizeof *info,
                             .type = tie->type,
                             .id = tie->id,
                             .name = tie->name,
                             .body_a = tie->bodies[0],
                             .body_b = tie->bodies[1],
                             .anchor_a = anchor_of(replica, tie, 0),
                             .anchor_b = anchor_of(replica, tie, 1)};
    return true;
}
