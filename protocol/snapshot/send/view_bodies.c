#include "snapshot/send/view.h"

#include <math.h>
#include <tactus/convert.h>
#include <tactus/internal/reach.h>

/* Metres by which a body may outrun its speed, as when it is pushed out of another. */
#define LONGEST_SHOVE 1.0

static double reach_of_body(const tac_world *world, tac_id body)
{
    double reach = 0;
    tac_shape shape = {.size = sizeof shape};
    for (uint32_t i = 0; tac_world_shape_at(world, body, i, &shape); i++)
        reach = fmax(reach, tac_shape_reach(&shape));
    return reach;
}

static tac_view_body body_of(const tac_body_info *info)
{
    const tac_vec3 *p = &info->position, *centre = &info->centre_of_mass;
    const tac_quat *q = &info->rotation;
    tac_view_body body = {
        .outline = {info->id, {tac_to_double(p->x), tac_to_double(p->y), tac_to_double(p->z)}, 0},
        .revision = info->revision,
        .numbers = {p->x, p->y, p->z, q->x, q->y, q->z, q->w},
        .asleep = info->asleep};
    if (!info->asleep) {
        tac_vec3 arm = {p->x - centre->x, p->y - centre->y, p->z - centre->z};
        body.speed = tac_magnitude(info->velocity);
        if ((arm.x | arm.y | arm.z) != 0)
            body.speed += tac_magnitude(info->angular_velocity) * tac_magnitude(arm);
    }
    return body;
}

static void carry_over(const tac_view_body *known, uint64_t tick, double seconds_passed, tac_view_body *body)
{
    body->outline.reach = known->outline.reach;
    body->jumped = known->jumped;
    if (memcmp(known->numbers, body->numbers, sizeof body->numbers) == 0) {
        if (known->asleep == body->asleep && known->revision == body->revision)
            body->changed = known->changed;
        return;
    }
    const tac_fixed *from = known->numbers, *to = body->numbers;
    if (tac_magnitude((tac_vec3){to[0] - from[0], to[1] - from[1], to[2] - from[2]}) >
        (known->speed + body->speed) * seconds_passed + LONGEST_SHOVE)
        body->jumped = tick;
}

bool tac_view_read_bodies(tac_view *view, const tac_world *world, double seconds_passed)
{
    tac_view_bodies merged = view->spare_bodies;
    if (!TAC_LIST_RESERVE(merged, tac_world_body_count(world)))
        return false;
    const tac_view_body *known = view->bodies.items;
    size_t next = 0;
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &info); i++) {
        while (next < view->bodies.count && known[next].outline.id < info.id)
            next++;
        bool is_known = next < view->bodies.count && known[next].outline.id == info.id;
        tac_view_body *body = &merged.items[merged.count++];
        *body = body_of(&info);
        body->changed = view->updates;
        if (is_known)
            carry_over(&known[next], view->tick, seconds_passed, body);
        if (!is_known || known[next].revision != info.revision)
            body->outline.reach = reach_of_body(world, info.id);
    }
    view->spare_bodies = view->bodies;
    view->spare_bodies.count = 0;
    view->bodies = merged;
    return true;
}
