/* A kept manifold holds its normal and its levers still in the world, and only its gaps follow the
 * bodies. That saves the narrow phase, and also keeps tall stacks of soft contacts from buckling. The idea
 * is Erin Catto's contact recycling, from Box2D and Box3D. */
#include "collision/contacts/contact.h"

/* The body's turn since the manifold was built, in radians, to first order. */
static tac_vec3 turned_since(const tac_body *body, const int32_t built[4])
{
    int32_t now[4];
    pack_rotation(now, body->state.rotation);
    if (memcmp(now, built, sizeof now) == 0)
        return TAC_ZERO;
    if (!is_dynamic(body))
        return all_axes(TAC_ONE); /* too far: its levers may be of any length */

    tac_vec3 turn;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        *part_of(&turn, i) = ((int64_t)now[i] * built[3] - (int64_t)now[3] * built[i] +
                              (int64_t)now[k] * built[j] - (int64_t)now[j] * built[k]) >>
                             (2 * TAC_UNIT_BITS - 32 - 1);
    }
    /* A quaternion and its negative are one rotation. */
    int64_t alike = 0;
    for (int i = 0; i < 4; i++)
        alike += (int64_t)now[i] * built[i];
    return alike < 0 ? negate(turn) : turn;
}

/* `lever` is under 16 m, so the products stay under 2^60. */
static int64_t dot_with_anchor(tac_vec3 lever, const int32_t anchor[3])
{
    return lever.x * anchor[0] + lever.y * anchor[1] + lever.z * anchor[2];
}

/* How far the pair may slip and tilt. It is less where the normal moves, on a curved surface, and where the
 * points are a choice among many, on a hull. */
static tac_fixed leeway_of(const tac_sides *pair, tac_fixed margin, tac_fixed reach)
{
    tac_fixed leeway = least(margin, reach / 16);
    for (int side = 0; side < 2; side++)
        if (pair->shapes[side]->solid.type < TAC_BOX || pair->shapes[side]->solid.type == TAC_CYLINDER ||
            pair->shapes[side]->solid.type == TAC_HULL)
            return leeway / 4;
    return leeway;
}

bool tac_follow_contact(const tac_sides *pair, const tac_contact_state *contact, int32_t gaps[TAC_MAX_POINTS])
{
    /* No point that was left out for being past the margin can come to touch within the margin. */
    tac_fixed margin = margin_between(pair->shapes[0], pair->shapes[1]);
    tac_fixed reach = reach_of(pair, smaller_side(pair));
    tac_fixed leeway = leeway_of(pair, margin, reach);
    tac_fixed swing = pair->shapes[0]->swing + pair->shapes[1]->swing;
    tac_fixed travel = rough_length(subtract(pair->shapes[1]->travel, pair->shapes[0]->travel));
    if (swing >= leeway || swing + travel >= margin)
        return false;

    /* Gaps follow a turn to first order, which leaves out about its square times the lever. */
    tac_vec3 turns[2] = {turned_since(pair->bodies[0], contact->built_rotation_a),
                         turned_since(pair->bodies[1], contact->built_rotation_b)};
    tac_fixed tilt = mul(rough_length(subtract(turns[1], turns[0])), reach) + swing;
    tac_vec3 arcs[2];
    for (int side = 0; side < 2; side++) {
        arcs[side] = scale(turns[side], reach_of(pair, side));
        if (mul(rough_length(turns[side]), rough_length(arcs[side])) >= leeway)
            return false;
    }

    tac_vec3 normal = from_lanes(contact->normal);
    tac_vec3 shift = subtract(subtract(pair->bodies[1]->state.centre, pair->bodies[0]->state.centre),
                              contact->built_offset);
    tac_vec3 slip = add(shift, subtract(cross(arcs[1], from_lanes(contact->centre_b)),
                                        cross(arcs[0], from_lanes(contact->centre_a))));
    if (rough_length(slip) + tilt + travel >= margin || rough_length(cross(slip, normal)) + tilt >= leeway)
        return false;

    tac_vec3 lever_a = cross(normal, arcs[0]);
    tac_vec3 lever_b = cross(normal, arcs[1]);
    int64_t parted = dot_with_anchor(shift, contact->normal);
    for (int32_t i = 0; i < contact->point_count; i++) {
        const tac_contact_point *point = &contact->points[i];
        int64_t change =
            parted + dot_with_anchor(lever_b, point->anchor_b) - dot_with_anchor(lever_a, point->anchor_a);
        gaps[i] = point->gap + (int32_t)round_off(change, 32);
    }
    return true;
}
