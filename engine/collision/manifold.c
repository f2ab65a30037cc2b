/* A kept manifold holds its normal and its levers still in the world, and only its gaps follow the
 * bodies. That saves the narrow phase, and also keeps tall stacks of soft contacts from buckling. The idea
 * is Erin Catto's contact recycling, from Box2D and Box3D. */
#include "collision/manifold.h"

#include "collision/approach.h"
#include "collision/colliders.h"

enum { TO_LENGTH = 32 - TAC_LENGTH_BITS, TO_UNIT = 32 - TAC_UNIT_BITS };

#define LONGEST_GAP TAC_WHOLE(64)

/* Impulses carry over to a new manifold whose normal is within this cosine of the old one's. */
#define SAME_NORMAL TAC_FRACTION(8, 10)

/* The pair's two sides. */
typedef struct sides {
    const tac_collider *shapes[2];
    const tac_body *bodies[2];
} sides;

/* A body that is not dynamic may be of any size, so it borrows its partner's levers. */
static int lever_side(const sides *pair, int side)
{
    return is_dynamic(pair->bodies[side]) ? side : !side;
}

static tac_fixed reach_of(const sides *pair, int side)
{
    return pair->bodies[lever_side(pair, side)]->inertia.reach;
}

static int smaller_side(const sides *pair)
{
    return reach_of(pair, 1) < reach_of(pair, 0);
}

static int32_t to_lane(tac_fixed value)
{
    return (int32_t)round_off(value, TO_LENGTH);
}

static void to_lanes(int32_t lanes[3], tac_vec3 vector)
{
    lanes[0] = to_lane(vector.x);
    lanes[1] = to_lane(vector.y);
    lanes[2] = to_lane(vector.z);
}

static tac_vec3 from_lanes(const int32_t lanes[3], int shift)
{
    int64_t factor = INT64_C(1) << shift;
    return (tac_vec3){lanes[0] * factor, lanes[1] * factor, lanes[2] * factor};
}

static void pack_rotation(int32_t packed[4], tac_quat rotation)
{
    packed[0] = (int32_t)round_off(rotation.x, TO_UNIT);
    packed[1] = (int32_t)round_off(rotation.y, TO_UNIT);
    packed[2] = (int32_t)round_off(rotation.z, TO_UNIT);
    packed[3] = (int32_t)round_off(rotation.w, TO_UNIT);
}

static void fill_materials(const sides *pair, tac_contact_terms *terms)
{
    const tac_surface *a = &pair->shapes[0]->state.surface;
    const tac_surface *b = &pair->shapes[1]->state.surface;
    tac_fixed mass_a = pair->bodies[0]->state.mass;
    tac_fixed mass_b = pair->bodies[1]->state.mass;
    terms->grounded = mass_a == 0 || mass_b == 0 ? -1 : 0;
    if (terms->grounded)
        terms->share_b = mass_a == 0 ? 1 << TAC_UNIT_BITS : 0;
    else
        terms->share_b = (int32_t)round_off(divide(mass_a / 2, mass_a / 2 + mass_b / 2), TO_UNIT);
    terms->friction = to_lane(
        a->friction == b->friction ? a->friction : square_root(wide_product(a->friction, b->friction)));
    terms->restitution = to_lane(most(a->restitution, b->restitution));

    tac_fixed smaller = reach_of(pair, smaller_side(pair));
    terms->twist_scale_a = to_lane(mul(smaller, pair->bodies[lever_side(pair, 0)]->inverse_reach));
    terms->twist_scale_b = to_lane(mul(smaller, pair->bodies[lever_side(pair, 1)]->inverse_reach));
}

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

static tac_fixed slop_of(const sides *pair)
{
    return least(pair->shapes[0]->slop, pair->shapes[1]->slop);
}

/* How far the pair may slip and tilt on its manifold. A curved surface, whose normal moves, gets less. */
static tac_fixed leeway_of(const sides *pair, tac_fixed reach)
{
    tac_fixed leeway = least(TAC_MARGIN_IN_SLOPS * slop_of(pair), reach / 16);
    return pair->shapes[0]->solid.radius > 0 || pair->shapes[1]->solid.radius > 0 ? leeway / 4 : leeway;
}

/* Gives the gaps as the bodies stand now. Returns false if the pair has drifted, or is about to, too far
 * for its manifold. */
static bool follow_kept(const sides *pair, const tac_contact_state *contact, int32_t gaps[])
{
    /* No point that was left out for being past the margin can come to touch within the margin. */
    tac_fixed margin = TAC_MARGIN_IN_SLOPS * slop_of(pair);
    tac_fixed reach = reach_of(pair, smaller_side(pair));
    tac_fixed leeway = leeway_of(pair, reach);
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

    tac_vec3 normal = from_lanes(contact->normal, TO_LENGTH);
    tac_vec3 shift = subtract(subtract(pair->bodies[1]->state.centre, pair->bodies[0]->state.centre),
                              contact->built_offset);
    tac_vec3 slip = add(shift, subtract(cross(arcs[1], from_lanes(contact->centre_b, TO_LENGTH)),
                                        cross(arcs[0], from_lanes(contact->centre_a, TO_LENGTH))));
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

/* Each old point hands its load to the nearest new one, so the pair's total is kept. */
static void carry_impulses(const tac_contact_state *old, tac_contact_state *contact, int side)
{
    if (old->point_count == 0 ||
        dot(from_lanes(old->normal, TO_LENGTH), from_lanes(contact->normal, TO_LENGTH)) < SAME_NORMAL)
        return;
    memcpy(contact->slide_impulse, old->slide_impulse, sizeof contact->slide_impulse);
    contact->twist_impulse = contact->point_count > 1 ? old->twist_impulse : 0;
    for (int32_t i = 0; i < old->point_count; i++) {
        const tac_contact_point *from = &old->points[i];
        tac_contact_point *nearest = contact->points;
        tac_fixed shortest = TAC_HUGE;
        for (tac_contact_point *to = contact->points; to < contact->points + contact->point_count; to++) {
            tac_fixed distance =
                rough_length(subtract(from_lanes(side ? to->anchor_b : to->anchor_a, 0),
                                      from_lanes(side ? from->anchor_b : from->anchor_a, 0)));
            if (distance < shortest) {
                shortest = distance;
                nearest = to;
            }
        }
        nearest->impulse = (int32_t)least((int64_t)nearest->impulse + from->impulse, INT32_MAX);
    }
}

/* Friction acts at the middle of the points that bear: those within two slops of the deepest. */
static void place_friction(tac_contact_state *contact, tac_vec3 anchors[2][TAC_MAX_POINTS], int side,
                           tac_fixed slop)
{
    tac_vec3 centres[2] = {anchors[0][0], anchors[1][0]};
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
            weights[i] = weights[i] * TAC_ONE / total;
            centres[0] = add_scaled(centres[0], anchors[0][i], weights[i]);
            centres[1] = add_scaled(centres[1], anchors[1][i], weights[i]);
        }
        tac_wide spread = 0;
        for (int32_t i = 0; i < contact->point_count; i++) {
            tac_vec3 offset = subtract(anchors[side][i], centres[side]);
            spread += wide_product(dot(offset, offset), weights[i]);
        }
        contact->twist_lever = to_lane(square_root(spread));
    }
    to_lanes(contact->centre_a, centres[0]);
    to_lanes(contact->centre_b, centres[1]);
}

static void build(const sides *pair, const tac_touch *touch, tac_contact_state *contact)
{
    const tac_body_state *a = &pair->bodies[0]->state;
    const tac_body_state *b = &pair->bodies[1]->state;
    contact->built_offset = subtract(b->centre, a->centre);
    pack_rotation(contact->built_rotation_a, a->rotation);
    pack_rotation(contact->built_rotation_b, b->rotation);
    to_lanes(contact->normal, touch->normal);
    contact->point_count = (int32_t)touch->count;

    tac_vec3 anchors[2][TAC_MAX_POINTS];
    for (int side = 0; side < 2; side++) {
        int own = lever_side(pair, side);
        const tac_body *body = pair->bodies[own];
        tac_vec3 offset = subtract(pair->shapes[own]->pose.position, body->state.centre);
        for (uint32_t i = 0; i < touch->count; i++) {
            /* Deep in another shape, a point can lie outside its own. */
            tac_vec3 lever =
                within_each(add(offset, touch->points[i].on[own]), all_axes(body->inertia.reach));
            anchors[side][i] = scale(lever, body->inverse_reach);
            to_lanes(side ? contact->points[i].anchor_b : contact->points[i].anchor_a, anchors[side][i]);
        }
    }
    for (uint32_t i = 0; i < touch->count; i++)
        contact->points[i].gap = to_lane(within(touch->points[i].gap, LONGEST_GAP));
    place_friction(contact, anchors, smaller_side(pair), slop_of(pair));
}

void tac_clear_manifold(tac_pair *pair)
{
    pair->contact.point_count = 0;
}

uint32_t tac_update_manifold(const tac_world *world, const tac_active_pair *active, tac_fixed fall)
{
    tac_pair *pair = &world->pairs.items[active->pair];
    sides both = {{&world->shapes.items[active->shapes[0]], &world->shapes.items[active->shapes[1]]},
                  {&world->bodies.items[active->bodies[0]], &world->bodies.items[active->bodies[1]]}};
    if (active->point_count == 0 || !follow_kept(&both, &pair->contact, pair->terms.gaps)) {
        tac_touch touch;
        tac_find_touch(both.shapes[0], both.shapes[1], fall, &touch);
        if (touch.count == 0) {
            if (active->point_count > 0)
                tac_clear_manifold(pair);
            return 0;
        }
        tac_contact_state built = {.key = active->key};
        build(&both, &touch, &built);
        carry_impulses(&pair->contact, &built, smaller_side(&both));
        pair->contact = built;
        for (uint32_t i = 0; i < touch.count; i++)
            pair->terms.gaps[i] = built.points[i].gap;
    }
    if (!pair->has_terms)
        fill_materials(&both, &pair->terms);
    pair->has_terms = true;
    return (uint32_t)pair->contact.point_count;
}
