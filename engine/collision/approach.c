/* A contact made ahead of time is a plane that the solver will not let the pair cross. The plane between
 * two shapes as they stand now may cut across a path that would really have missed, and has the wrong
 * slant for one that hits. So shapes that close fast are first advanced to where they meet. */
#include "collision/approach.h"

#include "collision/colliders.h"

enum { MOST_ADVANCES = 6 };

/* Past this, spin is left to the next tick: the solver's lengths end at 128 m. */
#define LONGEST_SWING TAC_WHOLE(8)

static tac_pose pose_in(const tac_collider *frame, const tac_collider *other)
{
    const tac_axes *axes = &frame->pose.axes;
    tac_pose pose;
    pose.position = into_frame(axes, subtract(other->pose.position, frame->pose.position));
    for (int i = 0; i < 3; i++)
        pose.axes.axis[i] =
            part(other->solid.core, i) > 0 ? into_frame(axes, other->pose.axes.axis[i]) : TAC_ZERO;
    return pose;
}

static tac_fixed swing_between(const tac_collider *a, const tac_collider *b, tac_vec3 offset)
{
    /* A plane's own swing is for a lever of 1 m. */
    tac_fixed own =
        a->solid.type == TAC_PLANE ? mul(a->swing, rough_length(offset) + b->core_reach) : a->swing;
    return least(own + b->swing, LONGEST_SWING);
}

/* Shapes at one point could part in any direction. If all took the same, a heap of them would shoot out in
 * a line, each pushing off the last. So each body is taken to stand a hair off in a direction of its own. */
static tac_vec3 scatter_of(const tac_collider *collider)
{
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = collider->state.body * golden_ratio;
    bits = (bits ^ bits >> 32) * golden_ratio;
    return (tac_vec3){(tac_fixed)(bits >> 48) << 16, (tac_fixed)(bits >> 32 & 0xFFFF) << 16,
                      (tac_fixed)(bits >> 16 & 0xFFFF) << 16};
}

/* Moves B along `travel` until it reaches A or is seen to miss, and leaves the patch found there.
 * Returns the part of the travel that was used. */
static tac_fixed advance(tac_encounter *encounter, tac_vec3 travel, tac_patch *patch)
{
    tac_vec3 start = encounter->b_in_a.position;
    tac_fixed used = 0;
    for (int advances = 0;; advances++) {
        tac_find_patch(encounter, patch);
        if (patch->separation > encounter->margin || patch->separation <= encounter->slop / 4 ||
            advances == MOST_ADVANCES)
            return used;
        tac_fixed closing = -dot(patch->normal, travel);
        if (mul(closing, TAC_ONE - used) <= patch->separation)
            return used;
        used += divide(patch->separation - encounter->slop / 8, closing);
        encounter->b_in_a.position = add_scaled(start, travel, used);
    }
}

void tac_find_touch(const tac_collider *first, const tac_collider *second, tac_fixed fall, tac_touch *touch)
{
    int side_a = first->solid.type < second->solid.type;
    const tac_collider *a = side_a ? second : first;
    const tac_collider *b = side_a ? first : second;
    tac_encounter encounter = {&a->solid, &b->solid, pose_in(a, b), 0, least(a->slop, b->slop)};
    if (is_zero(encounter.b_in_a.position))
        encounter.b_in_a.position = scale(subtract(scatter_of(b), scatter_of(a)), encounter.slop / 64);
    tac_vec3 travel = into_frame(&a->pose.axes, subtract(b->travel, a->travel));
    tac_fixed near =
        TAC_MARGIN_IN_SLOPS * encounter.slop + fall + swing_between(a, b, encounter.b_in_a.position);
    encounter.margin = near + rough_length(travel);

    tac_patch patch;
    tac_fixed used = advance(&encounter, travel, &patch);
    touch->count = 0;
    if (patch.count == 0)
        return;

    tac_fixed closing = -dot(patch.normal, travel);
    tac_fixed closed = mul(most(closing, 0), used); /* after a miss they are parting */
    tac_vec3 normal = out_of_frame(&a->pose.axes, patch.normal);
    tac_vec3 b_from_a = out_of_frame(&a->pose.axes, encounter.b_in_a.position);
    touch->normal = side_a ? negate(normal) : normal;
    for (uint32_t i = 0; i < patch.count; i++) {
        tac_fixed gap = patch.points[i].gap;
        if (gap > near + most(closing - closed, 0))
            continue;
        tac_vec3 on_b = out_of_frame(&a->pose.axes, patch.points[i].on_b);
        touch->points[touch->count].on[side_a] = add_scaled(on_b, normal, -gap);
        touch->points[touch->count].on[!side_a] = subtract(on_b, b_from_a);
        touch->points[touch->count++].gap = gap + closed;
    }
}
