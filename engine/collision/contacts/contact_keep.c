/* A kept manifold holds its normal and its levers still in the world, and only its gaps follow the
 * bodies. That saves the narrow phase, and also keeps tall stacks of soft contacts from buckling. The idea
 * is Erin Catto's contact recycling, from Box2D and Box3D. */
#include "collision/contacts/contact.h"
#include "math/narrow.h"

/* Fraction bits of a turn, which is under 4 radians however it is measured. */
enum { TURN_BITS = 28 };

/* The body's turn since the manifold was built, to first order. */
static inline tac_vec3 turned_since(const tac_body *body, const int32_t built[4])
{
    int32_t now[4];
    pack_rotation(now, body->state.rotation);
    if (!is_dynamic(body)) /* any turn is too far: its levers may be of any length */
        return memcmp(now, built, sizeof now) == 0 ? TAC_ZERO : all_axes(INT64_C(1) << TURN_BITS);

    tac_vec3 from = vector_of(built), to = vector_of(now);
    tac_vec3 turn =
        add(subtract(exact_scale(to, built[3]), exact_scale(from, now[3])), exact_cross(from, to));
    turn = rounded_off(turn, 2 * TAC_UNIT_BITS - TURN_BITS - 1);
    /* A quaternion and its negative are one rotation. */
    return exact_dot(from, to) + (int64_t)now[3] * built[3] < 0 ? negate(turn) : turn;
}

/* A turn times a reach in Q7.24, as a length in Q32.32. */
static int64_t arc_of(int64_t turn, int64_t reach)
{
    return turn * reach >> (TURN_BITS + TAC_LENGTH_BITS - 32);
}

/* Of a length under 16 m and an anchor or normal, so the products stay under 2^61. */
static tac_vec3 cross_with(tac_vec3 length, const int32_t unit[3])
{
    return shortened(exact_cross(length, vector_of(unit)), TAC_LENGTH_BITS);
}

/* How far the pair may slip and tilt. It is less where the normal moves, on a curved surface, and where the
 * points are a choice among many, on a hull that has filled every place. */
static tac_fixed leeway_of(const tac_sides *pair, const tac_contact_state *contact, tac_fixed margin,
                           tac_fixed reach)
{
    tac_fixed leeway = least(margin, reach / 16);
    for (int side = 0; side < 2; side++) {
        const tac_solid *solid = &pair->shapes[side]->solid;
        if (solid->radius > 0 || bend_of_core(solid) > 0 ||
            (solid->type == TAC_HULL && contact->point_count == TAC_MAX_POINTS))
            return leeway / 4;
    }
    return leeway;
}

bool tac_follow_contact(const tac_sides *pair, const tac_contact_state *contact, int32_t gaps[TAC_MAX_POINTS])
{
    /* No point that was left out for being past the margin can come to touch within the margin. */
    tac_fixed margin = margin_between(pair->shapes[0], pair->shapes[1]);
    tac_fixed reach = reach_of(pair, smaller_side(pair));
    tac_fixed leeway = leeway_of(pair, contact, margin, reach);
    tac_fixed swing = pair->shapes[0]->swing + pair->shapes[1]->swing;
    tac_fixed travel = rough_length(subtract(pair->shapes[1]->travel, pair->shapes[0]->travel));
    if (swing >= leeway || swing + travel >= margin)
        return false;

    const tac_vec3 turns[2] = {turned_since(pair->bodies[0], contact->built_rotation_a),
                               turned_since(pair->bodies[1], contact->built_rotation_b)};
    tac_fixed tilt =
        arc_of(rough_length(subtract(turns[1], turns[0])), reach >> (32 - TAC_LENGTH_BITS)) + swing;
    if (tilt >= leeway)
        return false;

    tac_vec3 shift = subtract(subtract(pair->bodies[1]->state.centre, pair->bodies[0]->state.centre),
                              contact->built_offset);
    tac_vec3 slip = shift, levers[2] = {TAC_ZERO, TAC_ZERO};
    for (int side = 0; side < 2; side++) {
        tac_vec3 turn = turns[side];
        if (is_zero(turn))
            continue;
        /* Gaps follow a turn to first order, which leaves out about its square times the lever. */
        int64_t lever = reach_of(pair, side) >> (32 - TAC_LENGTH_BITS), angle = rough_length(turn);
        if (arc_of(angle * angle >> TURN_BITS, lever) >= leeway)
            return false;
        tac_vec3 arc = {arc_of(turn.x, lever), arc_of(turn.y, lever), arc_of(turn.z, lever)};
        slip = side ? add(slip, cross_with(arc, contact->centre_b))
                    : subtract(slip, cross_with(arc, contact->centre_a));
        levers[side] = cross_with(arc, contact->normal);
    }
    if (rough_length(slip) + tilt + travel >= margin ||
        rough_length(cross_with(slip, contact->normal)) + tilt >= leeway)
        return false;

    int64_t parted = exact_dot(shift, vector_of(contact->normal));
    for (int32_t i = 0; i < contact->point_count; i++) {
        const tac_contact_point *point = &contact->points[i];
        int64_t change = parted + exact_dot(levers[0], vector_of(point->anchor_a)) -
                         exact_dot(levers[1], vector_of(point->anchor_b));
        gaps[i] = point->gap + (int32_t)round_off(change, 32);
    }
    return true;
}
