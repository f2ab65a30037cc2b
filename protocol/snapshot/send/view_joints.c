#include "snapshot/send/view.h"

#include <stdlib.h>

/* An anchor is worked out afresh at each update, so it counts as moved only past this: about 1 mm. */
#define LEAST_SHIFT (TAC_ONE / 1024)

static tac_vec3 anchor_in(const tac_view *view, tac_id body, tac_vec3 anchor)
{
    size_t place = TAC_SEARCH_BY_ID(view->bodies, body);
    return body == TAC_NO_ID ? anchor : tac_anchor_in_body(view->bodies.items[place].numbers, anchor);
}

static bool has_shifted(tac_vec3 a, tac_vec3 b)
{
    return llabs(a.x - b.x) > LEAST_SHIFT || llabs(a.y - b.y) > LEAST_SHIFT || llabs(a.z - b.z) > LEAST_SHIFT;
}

static void carry_lost_joint(tac_view *view, tac_view_joint lost, tac_view_joints *merged)
{
    if (!lost.gone)
        view->joints_changed = lost.changed = view->tick;
    lost.gone = true;
    if (tac_view_remembers(view, lost.changed))
        merged->items[merged->count++] = lost;
    else
        free(lost.tie.name);
}

static bool is_same_joint(const tac_view_joint *known, const tac_joint_info *info)
{
    return !known->gone && known->tie.id == info->id && known->tie.bodies[0] == info->body_a &&
           known->tie.bodies[1] == info->body_b;
}

/* `known` is what the view held of it, or NULL. */
static bool carry_joint(tac_view *view, const tac_joint_info *info, const tac_view_joint *known,
                        tac_view_joints *merged)
{
    tac_tie tie = {
        info->id,
        info->type,
        known ? known->tie.name : NULL,
        {info->body_a, info->body_b},
        {anchor_in(view, info->body_a, info->anchor_a), anchor_in(view, info->body_b, info->anchor_b)},
        0};
    if (known && !has_shifted(known->tie.anchors[0], tie.anchors[0]) &&
        !has_shifted(known->tie.anchors[1], tie.anchors[1])) {
        merged->items[merged->count++] = *known;
        return true;
    }
    if (!known && !tac_tie_set_name(&tie, info->name))
        return false;
    tie.hash = tac_hash_tie(&tie);
    view->joints_changed = view->tick;
    merged->items[merged->count++] = (tac_view_joint){tie, view->tick, false};
    return true;
}

bool tac_view_read_joints(tac_view *view, const tac_world *world)
{
    tac_view_joints merged = view->spare_joints;
    if (!TAC_LIST_RESERVE(merged, view->joints.count + tac_world_joint_count(world)))
        return false;
    const tac_view_joint *known = view->joints.items;
    size_t next = 0, count = view->joints.count;
    bool whole = true;
    tac_joint_info info = tac_joint_info_default();
    for (uint32_t i = 0; whole && tac_world_joint_at(world, i, &info); i++) {
        while (next < count && known[next].tie.id <= info.id && !is_same_joint(&known[next], &info))
            carry_lost_joint(view, known[next++], &merged);
        bool is_known = next < count && known[next].tie.id == info.id;
        whole = carry_joint(view, &info, is_known ? &known[next++] : NULL, &merged);
    }
    while (next < count)
        carry_lost_joint(view, known[next++], &merged);

    view->spare_joints = view->joints;
    view->spare_joints.count = 0;
    view->joints = merged;
    return whole;
}
