#include "events/touches.h"

#include "collision/contacts/manifold.h"
#include "commands/limits.h"
#include "events/meetings.h"
#include "events/report.h"
#include "events/watch.h"
#include "joints/loads.h"

/* A blow is over once the shapes close at under one part in this many of the speed at which they met. */
enum { SPENT = 16 };

typedef struct sides {
    const tac_body *bodies[2];
    tac_start before[2], after[2];
    int marker; /* the smaller dynamic body, on whose surface the point is given */
    tac_fixed slop;
    uint32_t tick_rate;
} sides;

/* What one point of a patch, or all of them, did in the tick. */
typedef struct reading {
    tac_vec3 arm; /* from the marker's centre */
    tac_vec3 normal;
    tac_fixed closing_before, closing_after; /* m/s */
    tac_fixed borne;                         /* impulse over reduced mass */
    bool touches;
} reading;

uint32_t tac_most_touches(const tac_world *world)
{
    return world->watched.reporting_shapes > 0 ? world->pairs.count : 0;
}

static uint32_t touch_count(const tac_world *world)
{
    return meeting_count(world) - world->ended_meetings.count - world->watched.overlaps;
}

uint64_t tac_touches_scratch_size(const tac_world *world)
{
    tac_carver carver = {0};
    tac_carve_recall(&carver, touch_count(world));
    return carver.used;
}

static tac_vec3 velocity_at(const tac_start *body, tac_vec3 arm)
{
    return add(body->velocity, limit_length(cross_saturated(body->angular_velocity, arm), TAC_MAX_SPEED));
}

static tac_fixed closing_speed(const tac_start bodies[2], const tac_vec3 arms[2], tac_vec3 normal)
{
    return dot(normal, subtract(velocity_at(&bodies[0], arms[0]), velocity_at(&bodies[1], arms[1])));
}

static reading read_point(const sides *pair, const tac_contact_point *point, tac_vec3 normal)
{
    tac_vec3 arms[2];
    for (int side = 0; side < 2; side++) {
        int own = is_dynamic(pair->bodies[side]) ? side : !side;
        tac_vec3 anchor = from_lanes(side ? point->anchor_b : point->anchor_a);
        arms[side] = add(scale(anchor, pair->bodies[own]->inertia.reach),
                         subtract(pair->before[own].centre, pair->before[side].centre));
    }
    return (reading){.arm = arms[pair->marker],
                     .closing_before = closing_speed(pair->before, arms, normal),
                     .closing_after = closing_speed(pair->after, arms, normal)};
}

/* Points count by how near each was heading to be the deepest, so a box that lands flat is hit in the middle
 * of its face, and one that tips is hit on its edge. */
static reading read_patch(const sides *pair, const tac_manifold *patch)
{
    reading whole = {.normal = from_lanes(patch->contact.normal),
                     .borne = widened(patch->terms.borne, TAC_SPEED_BITS),
                     .touches = patch->terms.borne > 0};
    reading points[TAC_MAX_POINTS];
    tac_fixed depths[TAC_MAX_POINTS];
    tac_fixed deepest = -TAC_HUGE;
    int32_t count = patch->contact.point_count;
    for (int32_t i = 0; i < count; i++) {
        tac_fixed gap = from_lane(patch->terms.gaps[i]);
        points[i] = read_point(pair, &patch->contact.points[i], whole.normal);
        whole.touches |= gap - least(points[i].closing_after, 0) / pair->tick_rate <= pair->slop;
        depths[i] = points[i].closing_before / pair->tick_rate - gap;
        deepest = most(deepest, depths[i]);
    }

    tac_fixed total = 0;
    for (int32_t i = 0; i < count; i++) {
        tac_fixed weight = pair->slop - (deepest - depths[i]);
        if (weight <= 0)
            continue;
        total += weight;
        tac_fixed share = divide(weight, total);
        whole.arm = add_scaled(whole.arm, subtract(points[i].arm, whole.arm), share);
        whole.closing_before += mul(points[i].closing_before - whole.closing_before, share);
        whole.closing_after += mul(points[i].closing_after - whole.closing_after, share);
    }
    return whole;
}

static bool is_blow(const tac_world *world, const reading *patch)
{
    return patch->borne > 0 && patch->closing_before > world->state.hit_speed;
}

/* The patch that was hit, or else that bore most, speaks for the pair, with what all bore along its normal.
 */
static reading read_pair(const tac_world *world, const sides *pair, const tac_active_pair *active)
{
    reading leader = {0};
    tac_vec3 borne = TAC_ZERO;
    for (uint32_t i = 0, slot = active->first_patch; i < active->patch_count; i++) {
        reading patch = read_patch(pair, &world->manifolds.items[slot]);
        bool blow = is_blow(world, &patch);
        if (!leader.touches || (blow == is_blow(world, &leader) ? patch.borne > leader.borne : blow))
            leader = patch;
        borne = add_scaled(borne, patch.normal, patch.borne);
        slot = world->manifolds.items[slot].next_patch;
    }
    leader.borne = leader.borne > 0 ? most(leader.borne, dot(borne, leader.normal)) : 0;
    return leader;
}

static sides sides_of(const tac_world *world, const tac_active_pair *active)
{
    const tac_collider *shapes = world->shapes.items;
    sides pair = {.slop = least(shapes[active->shapes[0]].slop, shapes[active->shapes[1]].slop),
                  .tick_rate = world->state.tick_rate};
    for (int side = 0; side < 2; side++) {
        pair.bodies[side] = &world->bodies.items[active->bodies[side]];
        pair.before[side] = start_of(world, pair.bodies[side]);
        pair.after[side] = start_from(&pair.bodies[side]->state);
    }
    const tac_body *a = pair.bodies[0];
    const tac_body *b = pair.bodies[1];
    pair.marker = !is_dynamic(a) || (is_dynamic(b) && b->inertia.reach < a->inertia.reach);
    return pair;
}

/* The solver can spread a blow over two ticks: it slows a body to land on the surface, and then stops it.
 * Such a hit is owed until the second, so that it is reported once and with its whole impulse. */
static void follow_touch(tac_world *world, const tac_active_pair *active, const tac_recall *recall)
{
    sides pair = sides_of(world, active);
    reading read = read_pair(world, &pair, active);
    if (!read.touches || !(took_part(world, pair.bodies[0]) || took_part(world, pair.bodies[1])))
        return;

    tac_recalled *known = tac_find_recalled(recall, &active->key);
    tac_meeting_state state = {.key = active->key,
                               .type = TAC_MEETING_TOUCH,
                               .point = add(pair.after[pair.marker].centre, read.arm),
                               .normal = read.normal};
    tac_meeting_state last = known ? world->meetings.items[known->meeting].state : state;
    tac_fixed impulse =
        to_fixed_saturated(wide_product(read.borne, tac_reduced_mass(pair.bodies[0], pair.bodies[1])));
    bool blow = last.hit_speed == 0 && is_blow(world, &read);
    if (blow && read.closing_after > read.closing_before / SPENT) {
        state.hit_speed = read.closing_before;
        state.hit_impulse = impulse;
    }

    uint32_t slot = known ? known->meeting : tac_add_meeting(world, &state);
    if (known) {
        known->goes_on = true;
        tac_rewrite_meeting(world, slot, &state);
    } else {
        tac_report_meeting(world, TAC_EVENT_CONTACT_BEGIN, slot)->impulse = impulse;
    }
    if (last.hit_speed > 0 || (blow && state.hit_speed == 0)) {
        tac_kept_event *hit = tac_report_meeting(world, TAC_EVENT_CONTACT_HIT, slot);
        hit->speed = blow ? read.closing_before : last.hit_speed;
        hit->impulse = least(last.hit_impulse + impulse, TAC_HUGE);
    }
}

void tac_report_touches(tac_world *world)
{
    if (world->watched.reporting_shapes == 0 && touch_count(world) == 0)
        return;
    tac_carver carver = carver_of(&world->scratch);
    tac_recall recall = tac_carve_recall(&carver, touch_count(world));
    tac_recall_meetings(world, TAC_MEETING_TOUCH, &recall);

    const tac_collider *shapes = world->shapes.items;
    for (uint32_t i = 0; i < world->active.count; i++) {
        const tac_active_pair *active = &world->active.items[i];
        if (active->patch_count > 0 &&
            (shapes[active->shapes[0]].state.events || shapes[active->shapes[1]].state.events))
            follow_touch(world, active, &recall);
    }
    for (uint32_t i = 0; i < recall.count; i++)
        if (!recall.items[i].goes_on)
            tac_close_meeting(world, recall.items[i].meeting);
}
