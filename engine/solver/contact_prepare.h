/* Between manifolds and rows. Rows are built afresh each tick, so they are never state. */
#pragma once

#include "solver/contact_rows.h"
#include "solver/mover.h"

/* Where the runs of eight that are loaded from a pair put each field. */
enum { NORMAL = 0, SLIDE_IMPULSE = 3, TWIST_IMPULSE = 6, TWIST_LEVER = 7 };
enum { ANCHOR_A = 0, ANCHOR_B = 3, GAP = 6, IMPULSE = 7, POINT_COUNT = 6 };
enum { SURFACE_VELOCITY = 4, ROLLING_RESISTANCE = 7 };
enum { DRIFT, BORNE, SHARE_B, FRICTION, RESTITUTION, TWIST_SCALE_A, TWIST_SCALE_B, GROUNDED };

#define IS_AT(record, first, member, place) \
    (offsetof(record, member) - offsetof(record, first) == sizeof(int32_t) * (place))
_Static_assert(IS_AT(tac_contact_state, normal, twist_lever, TWIST_LEVER) &&
                   IS_AT(tac_contact_state, centre_a, point_count, POINT_COUNT) &&
                   IS_AT(tac_contact_point, anchor_a, impulse, IMPULSE) &&
                   IS_AT(tac_contact_terms, drift, grounded, GROUNDED) &&
                   IS_AT(tac_contact_terms, gaps, rolling_resistance, ROLLING_RESISTANCE),
               "the runs of eight must match the structs");

LANE_INLINE void load_from_pairs(narrow fields[8], const tac_manifold *const pairs[LANES], size_t offset)
{
    const void *addresses[LANES];
    for (int lane = 0; lane < LANES; lane++)
        addresses[lane] = (const char *)pairs[lane] + offset;
    gather(fields, addresses);
}

/* Two tangents with no branch and no root: Duff and others, "Building an Orthonormal Basis, Revisited". */
LANE_INLINE void complete_axes(narrow axis[3][3])
{
    narrow one = every(1 << ARM);
    narrow sign = above(every(0), axis[0][2]) | every(1);
    narrow x = axis[0][0];
    narrow y = axis[0][1];
    narrow factor = reciprocal(sum(one, times(sign, axis[0][2])), ARM);
    narrow x_factor = scaled(x, factor, UNIT);
    narrow xy = scaled(x_factor, y, ARM);
    axis[1][0] = difference(one, scaled(x_factor, x, ARM));
    axis[1][1] = opposite(xy);
    axis[1][2] = opposite(times(sign, x));
    axis[2][0] = opposite(times(sign, xy));
    axis[2][1] = times(sign, difference(one, scaled(scaled(y, factor, UNIT), y, ARM)));
    axis[2][2] = opposite(y);
}

/* Sets one side's arm from its torque. */
LANE_INLINE void set_arm(narrow arm[3], const narrow frame[3][4], const narrow torque[3])
{
    for (int i = 0; i < 3; i++)
        arm[i] = rounded(dot_lanes(frame[i], torque), ARM);
}

/* Returns sA aA.aA + sB aB.aB. */
static narrow set_arms_at(row *of, const block *contacts, const arm_frames *frames, const narrow anchors[8],
                          const narrow direction[3])
{
    narrow torque[3];
    if (contacts->has_a) {
        cross_lanes(torque, anchors + ANCHOR_A, direction);
        set_arm(of->arm_a, frames->a, torque);
    } else {
        memset(of->arm_a, 0, sizeof of->arm_a);
    }
    cross_lanes(torque, anchors + ANCHOR_B, direction);
    set_arm(of->arm_b, frames->b, torque);
    return coupling_of(of, of, contacts->share_b, contacts->has_a, WEIGHT);
}

LANE_INLINE narrow gain_of(narrow weight)
{
    return reciprocal(sum(weight, every(1 << WEIGHT)), WEIGHT);
}

LANE_INLINE void prepare_points(block *contacts, const tac_manifold *const pairs[LANES],
                                const arm_frames *frames, narrow counts, const narrow gaps[TAC_MAX_POINTS])
{
    int used = 0;
    for (; used < TAC_MAX_POINTS && any(above(counts, every(used))); used++) {
        point_row *point = &contacts->points[used];
        narrow present = above(counts, every(used));
        narrow fields[8];
        load_from_pairs(fields, pairs,
                        offsetof(tac_manifold, contact.points) + (size_t)used * sizeof(tac_contact_point));
        point->row.gain =
            present & gain_of(set_arms_at(&point->row, contacts, frames, fields, contacts->axis[0]));
        point->row.impulse = present & smaller(fields[IMPULSE], every(LARGEST_IMPULSE));
        point->first_gap = point->gap = present & gaps[used];
        for (int k = 0; k < used; k++)
            contacts->couplings[coupling_between(used, k)] =
                sum(coupling_of(&point->row, &contacts->points[k].row, contacts->share_b, contacts->has_a,
                                WEIGHT),
                    every(1 << WEIGHT));
    }
    contacts->points_used = (uint8_t)used;
}

LANE_INLINE void prepare_sliding(block *contacts, const arm_frames *frames, const narrow head[8],
                                 const narrow centre[8], const narrow surface_velocity[3])
{
    /* One gain for both directions, or sliding friction would not point straight against the slip. */
    narrow weight = every(0);
    for (int k = 0; k < 2; k++) {
        row *slide = &contacts->slide[k];
        weight = larger(weight, set_arms_at(slide, contacts, frames, centre, contacts->axis[1 + k]));
        slide->impulse = rounded(dot_lanes(contacts->axis[1 + k], head + SLIDE_IMPULSE), ARM);
        contacts->belt[k] = rounded(dot_lanes(contacts->axis[1 + k], surface_velocity), ARM);
    }
    contacts->slide[0].gain = contacts->slide[1].gain = gain_of(weight);
}

/* A row that only turns. Its speed is that of a rim at the smaller body's reach. */
static narrow set_arms_about(row *of, const block *contacts, const arm_frames *frames, const narrow axis[3],
                             const narrow terms[8])
{
    memset(of->arm_a, 0, sizeof of->arm_a);
    for (int side = !contacts->has_a; side < 2; side++) {
        narrow torque[3];
        for (int i = 0; i < 3; i++)
            torque[i] = scaled(axis[i], terms[TWIST_SCALE_A + side], ARM);
        set_arm(side ? of->arm_b : of->arm_a, side ? frames->b : frames->a, torque);
    }
    return coupling_of(of, of, contacts->share_b, contacts->has_a, WEIGHT);
}

LANE_INLINE void prepare_turning(block *contacts, const tac_manifold *const pairs[LANES],
                                 const arm_frames *frames, const narrow head[8], const narrow terms[8])
{
    narrow rolls = above(contacts->rolling_resistance, every(0));
    narrow twists = rolls | above(head[TWIST_LEVER], every(0));
    contacts->rolls = any(rolls);
    contacts->twists = any(twists);
    contacts->twist.impulse = twists & head[TWIST_IMPULSE];
    if (!any(twists))
        return;
    contacts->twist.gain =
        reciprocal(set_arms_about(&contacts->twist, contacts, frames, contacts->axis[0], terms), WEIGHT);
    contacts->twist_lever = head[TWIST_LEVER];
    if (!any(rolls))
        return;

    narrow impulse[8];
    load_from_pairs(impulse, pairs, offsetof(tac_manifold, contact.roll_impulse));
    narrow weight = every(0);
    for (int k = 0; k < 2; k++) {
        weight = larger(weight,
                        set_arms_about(&contacts->roll[k], contacts, frames, contacts->axis[1 + k], terms));
        contacts->roll[k].impulse = rolls & rounded(dot_lanes(contacts->axis[1 + k], impulse), ARM);
    }
    contacts->roll[0].gain = contacts->roll[1].gain = reciprocal(weight, WEIGHT);
}

/* What forces add to the closing speed in a substep. Two dynamic bodies may be falling together or one may be
 * held up, so only a grounded pair's is known. */
static int64_t pull_on(const tac_manifold *pair, const tac_link *link, const tac_mover_job *movers)
{
    if (!pair->terms.grounded)
        return 0;
    bool moves_b = pair->terms.share_b != 0;
    const int32_t *kick = forces_on(movers, link->records[moves_b] - 1)->kick.parts + TAC_LINEAR;
    int64_t pull = 0;
    for (int i = 0; i < 3; i++)
        pull += (int64_t)kick[i] * pair->contact.normal[i];
    return within(round_off(moves_b ? -pull : pull, ARM), 1 << SPEED);
}

/* The closing speed that a point will have once it has crossed its gap. */
static int32_t speed_at_impact(int32_t closing, int32_t gap, int64_t pull, const tac_solver_terms *terms)
{
    int64_t crossing = most(gap, 0) * terms->substep_rate * (1 << 8) / closing; /* substeps, Q.12 */
    int64_t gained = pull * least(crossing, (int64_t)terms->substeps << 12) >> 12;
    return (int32_t)least(closing + gained, 2 * (int64_t)LARGEST_IMPULSE);
}

LANE_INLINE void prepare_bounce(block *contacts, const tac_manifold *const pairs[LANES],
                                tac_link links[LANES], narrow restitution, const tac_lane_job *job)
{
    contacts->bounces = false;
    narrow bouncy = above(restitution, every(0));
    if (!any(bouncy))
        return;
    records speeds;
    load_records(&speeds, contacts->records, job->speeds);
    narrow linear = sum(along(contacts->axis[0], &speeds), contacts->drift);
    for (int k = 0; k < contacts->points_used; k++) {
        const point_row *point = &contacts->points[k];
        narrow closing = opposite(sum(linear, turning(&point->row, &speeds)));
        closing &= bouncy & above(closing, every(job->terms->bounce_speed));
        for (int lane = 0; lane < LANES; lane++)
            if (lane_of(&closing, lane) > 0) {
                set_lane(&closing, lane,
                         speed_at_impact(lane_of(&closing, lane), lane_of(&point->gap, lane),
                                         pull_on(pairs[lane], &links[lane], job->movers), job->terms));
                contacts->bounces = links[lane].bounces = true;
            }
        contacts->rebound[k] = scaled(restitution, closing, ARM);
        contacts->pressed[k] = every(0);
    }
}

/* Takes the last tick's impulses from `unpushed`, so that the first substep applies them: see kick_movers. */
LANE_INLINE void recall_push(const block *contacts, const tac_lane_job *job, bool has_a)
{
    records bodies;
    load_sides(&bodies, contacts->records, job->movers->unpushed, has_a);
    total_push spin = no_push();
    narrow impulses[3] = {every(0)};
    for (int k = 0; k < 2; k++) {
        impulses[1 + k] = opposite(contacts->slide[k].impulse);
        add_push(&spin, &bodies, contacts, &contacts->slide[k], impulses[1 + k]);
        if (contacts->rolls)
            add_push(&spin, &bodies, contacts, &contacts->roll[k], opposite(contacts->roll[k].impulse));
    }
    if (contacts->twists)
        add_push(&spin, &bodies, contacts, &contacts->twist, opposite(contacts->twist.impulse));
    for (int k = 0; k < contacts->points_used; k++) {
        const row *point = &contacts->points[k].row;
        add_push(&spin, &bodies, contacts, point, opposite(point->impulse));
        impulses[0] = difference(impulses[0], point->impulse);
    }
    apply_push(&bodies, &spin);
    push_along_axes(&bodies, contacts, impulses);
    store_records(&bodies, contacts->records, job->movers->unpushed);
}

/* The part of a pair that the solver reads and writes. */
LANE_INLINE void fetch_pairs(const tac_lane_job *job, uint32_t index, uint32_t end)
{
    const size_t first = offsetof(tac_manifold, contact.normal);
    fetch_items(job, index, end, first, sizeof(tac_manifold) - first);
}

static void prepare_contacts(void *context, uint32_t begin, uint32_t end)
{
    static const tac_manifold no_pair;
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        block *contacts = (block *)job->blocks + i;
        tac_link *links = job->links + (size_t)i * LANES;
        fetch_pairs(job, i + 1, end);
        const tac_manifold *pairs[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            const tac_manifold *pair = item_in(job, (size_t)i * LANES + (size_t)lane);
            pairs[lane] = pair ? pair : &no_pair;
        }

        narrow terms[8];
        narrow gaps[8];
        narrow head[8];
        narrow centre[8];
        load_from_pairs(gaps, pairs, offsetof(tac_manifold, terms.gaps));
        load_from_pairs(terms, pairs, offsetof(tac_manifold, terms));
        load_from_pairs(head, pairs, offsetof(tac_manifold, contact.normal));
        load_from_pairs(centre, pairs, offsetof(tac_manifold, contact.centre_a));
        load_links(contacts->records, job, i);
        contacts->has_a = any(contacts->records[0]);
        contacts->share_b = terms[SHARE_B];
        contacts->grounded = terms[GROUNDED];
        contacts->friction = terms[FRICTION];
        contacts->rolling_resistance = gaps[ROLLING_RESISTANCE];
        contacts->borne = contacts->drifted = every(0);
        contacts->drift = terms[DRIFT];
        for (int k = 0; k < 3; k++)
            contacts->axis[0][k] = head[NORMAL + k];
        complete_axes(contacts->axis);

        arm_frames frames;
        if (contacts->has_a)
            load_frame(frames.a, job->frames, &contacts->records[0]);
        load_frame(frames.b, job->frames, &contacts->records[1]);
        prepare_points(contacts, pairs, &frames, centre[POINT_COUNT], gaps);
        prepare_sliding(contacts, &frames, head, centre, gaps + SURFACE_VELOCITY);
        prepare_turning(contacts, pairs, &frames, head, terms);
        prepare_bounce(contacts, pairs, links, terms[RESTITUTION], job);
        if (contacts->has_a)
            recall_push(contacts, job, true);
        else
            recall_push(contacts, job, false);
    }
}

LANE_INLINE void join_tangents(narrow joined[3], const block *contacts, const row rows[2])
{
    for (int k = 0; k < 3; k++)
        joined[k] = rounded(plus(product(contacts->axis[1][k], rows[0].impulse),
                                 product(contacts->axis[2][k], rows[1].impulse)),
                            ARM);
}

static void store_contacts(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        const block *contacts = (const block *)job->blocks + i;
        narrow slide[3];
        narrow roll[3] = {0};
        join_tangents(slide, contacts, contacts->slide);
        if (contacts->rolls)
            join_tangents(roll, contacts, contacts->roll);
        for (int lane = 0; lane < LANES; lane++) {
            tac_manifold *pair = item_in(job, (size_t)i * LANES + (size_t)lane);
            if (!pair)
                break;
            tac_contact_state *contact = &pair->contact;
            for (int k = 0; k < 3; k++) {
                contact->slide_impulse[k] = lane_of(&slide[k], lane);
                contact->roll_impulse[k] = lane_of(&roll[k], lane);
            }
            contact->twist_impulse = lane_of(&contacts->twist.impulse, lane);
            for (int k = 0; k < contact->point_count; k++)
                contact->points[k].impulse = lane_of(&contacts->points[k].row.impulse, lane);
            pair->terms.borne = lane_of(&contacts->borne, lane);
        }
    }
}
