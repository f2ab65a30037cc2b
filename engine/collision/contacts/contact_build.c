#include "collision/contacts/contact.h"

#define LONGEST_GAP TAC_WHOLE(64)

/* Friction acts at the middle of the points that bear: those within two slops of the deepest. */
static void place_friction(tac_contact_state *contact, tac_vec3 anchors[2][TAC_MAX_POINTS], int sides,
                           int side, tac_fixed slop)
{
    tac_vec3 centres[2] = {anchors[0][0], anchors[sides - 1][0]};
    if (contact->point_count > 1) {
        int64_t deepest = INT32_MAX;
        for (int32_t i = 0; i < contact->point_count; i++)
            deepest = least(deepest, contact->points[i].gap);
        tac_fixed weights[TAC_MAX_POINTS];
        int64_t total = 0;
        for (int32_t i = 0; i < contact->point_count; i++) {
            weights[i] = most(0, 2 * (int64_t)to_lane(slop) - (contact->points[i].gap - deepest));
            total += weights[i];
        }

        centres[0] = centres[1] = TAC_ZERO;
        for (int32_t i = 0; i < contact->point_count; i++) {
            weights[i] = weights[i] * TAC_ONE / most(total, 1);
            for (int each = 0; each < sides; each++)
                centres[each] = add_scaled(centres[each], anchors[each][i], weights[i]);
        }
        tac_wide spread = 0;
        for (int32_t i = 0; i < contact->point_count; i++) {
            tac_vec3 offset = subtract(anchors[side][i], centres[side]);
            spread += wide_product(dot(offset, offset), weights[i]);
        }
        contact->twist_lever = to_lane(square_root(spread));
    }
    to_lanes(contact->centre_a, centres[0]);
    to_lanes(contact->centre_b, centres[sides - 1]);
}

void tac_build_contact(const tac_sides *pair, const tac_touch *touch, tac_contact_state *contact)
{
    const tac_body_state *a = &pair->bodies[0]->state;
    const tac_body_state *b = &pair->bodies[1]->state;
    *contact =
        (tac_contact_state){.material = touch->material, .built_offset = subtract(b->centre, a->centre)};
    pack_rotation(contact->built_rotation_a, a->rotation);
    pack_rotation(contact->built_rotation_b, b->rotation);
    to_lanes(contact->normal, touch->normal);
    contact->point_count = (int32_t)touch->count;

    /* Against the ground, both sides have the same anchors. */
    int sides = lever_side(pair, 0) == lever_side(pair, 1) ? 1 : 2;
    tac_vec3 anchors[2][TAC_MAX_POINTS];
    for (int side = 0; side < sides; side++) {
        int own = lever_side(pair, side);
        const tac_body *body = pair->bodies[own];
        tac_vec3 offset = subtract(pair->shapes[own]->pose.position, body->state.centre);
        for (uint32_t i = 0; i < touch->count; i++) {
            /* Deep in another shape, a point can lie outside its own. */
            tac_vec3 lever =
                within_each(add(offset, touch->points[i].on[own]), all_axes(body->inertia.reach));
            anchors[side][i] = scale(lever, body->inverse_reach);
            to_lanes(contact->points[i].anchor_b, anchors[side][i]);
            if (side == 0)
                to_lanes(contact->points[i].anchor_a, anchors[side][i]);
        }
    }
    for (uint32_t i = 0; i < touch->count; i++)
        contact->points[i].gap = to_lane(within(touch->points[i].gap, LONGEST_GAP));
    place_friction(contact, anchors, sides, smaller_side(pair),
                   least(pair->shapes[0]->slop, pair->shapes[1]->slop));
}

/* Each old point hands its load to the nearest new one, so the pair's total is kept. */
void tac_carry_impulses(const tac_sides *pair, const tac_contact_state *old, tac_contact_state *contact)
{
    int side = smaller_side(pair);
    memcpy(contact->roll_impulse, old->roll_impulse, sizeof contact->roll_impulse);
    memcpy(contact->slide_impulse, old->slide_impulse, sizeof contact->slide_impulse);
    contact->twist_impulse = old->twist_impulse;
    for (int32_t i = 0; i < old->point_count; i++) {
        const tac_contact_point *from = &old->points[i];
        tac_contact_point *nearest = contact->points;
        tac_fixed shortest = TAC_HUGE;
        for (tac_contact_point *to = contact->points;
             contact->point_count > 1 && to < contact->points + contact->point_count; to++) {
            tac_fixed distance = rough_length(subtract(from_lanes(side ? to->anchor_b : to->anchor_a),
                                                       from_lanes(side ? from->anchor_b : from->anchor_a)));
            if (distance < shortest) {
                shortest = distance;
                nearest = to;
            }
        }
        nearest->impulse = (int32_t)least((int64_t)nearest->impulse + from->impulse, INT32_MAX);
    }
}
