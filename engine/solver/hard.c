/* From the blocks of a hard island to one system of rows, and back. */
#define TAC_PORTABLE_LANES
#include "solver/hard.h"

#include "base/invariant.h"
#include "dynamics/hardness.h"
#include "dynamics/locks.h"
#include "joints/loads.h"
#include "solver/contact_rows.h"
#include "solver/hard_system.h"
#include "solver/joint_rows.h"

enum { ROWS_PER_CONTACT = TAC_MAX_POINTS + 5 };

/* Rows are rigid but for this: bearing the whole island, one gives way at this share of the speed that
 * gravity adds in a substep. Without it, the four points of a face would have no single solution. */
#define GIVE (TAC_ONE / 16)
#define LEAST_GIVE (TAC_ONE >> 22)
#define LEAST_WEIGHT (TAC_ONE >> 24)
#define LEAST_DIAGONAL (TAC_ONE >> 14)

/* In m/s, of a joint's row: see close_error. */
#define SLIGHT_PUSH (TAC_ONE / 16)
enum { MOST_STRAIN = 128 };

/* The share of an overlap that a substep takes away. */
enum { OVERLAP_DIVISOR = 4 };

typedef struct island {
    const tac_hard_job *job;
    bool soft;
    tac_hard_system system;
    tac_hard_speed *mobilities; /* by record: the share of an impulse's effect that each part takes */
    const tac_body *heaviest;
    tac_wide whole_mass;
} island;

/* What the rows of one contact or joint have in common. */
typedef struct pairing {
    uint32_t records[2];
    tac_fixed weight, give;
    tac_hard_speed responses[2]; /* each side's share times its mobility */
} pairing;

static void carve_island(island *hard, tac_carver *carver, const tac_group *group)
{
    tac_hard_system *system = &hard->system;
    system->record_count = group->body_count + group->guide_count + 1;
    system->speeds = carve(carver, system->record_count, sizeof(tac_hard_speed));
    system->changes = carve(carver, system->record_count, sizeof(tac_hard_speed));
    hard->mobilities = carve(carver, system->record_count, sizeof(tac_hard_speed));
    uint64_t rows =
        (uint64_t)group->contact_count * ROWS_PER_CONTACT + (uint64_t)group->joint_count * group->joint_rows;
    system->rows = carve(carver, rows, sizeof(tac_hard_row));
    system->free_rows = carve(carver, rows + 1, sizeof(tac_hard_row *));
}

uint64_t tac_hard_island_size(const tac_group *group)
{
    island hard;
    tac_carver carver = {0};
    carve_island(&hard, &carver, group);
    return carver.used;
}

static int32_t to_speed_lane(tac_fixed value, tac_fixed limit)
{
    return (int32_t)round_off(within(value, limit), 32 - SPEED);
}

/* NULL for the ground and for a guide. */
static const tac_body *body_at(const island *hard, uint32_t record)
{
    const tac_group *group = hard->job->group;
    bool is_body = record != TAC_GROUND && record <= group->body_count;
    return is_body ? &hard->job->movers->world->bodies.items[group->bodies[record - 1]] : NULL;
}

static pairing pairing_of(const island *hard, const narrow indices[2])
{
    pairing pair = {.records = {(uint32_t)indices[0], (uint32_t)indices[1]}};
    const tac_body *ends[2] = {body_at(hard, pair.records[0]), body_at(hard, pair.records[1])};
    tac_fixed mass = tac_reduced_mass(ends[0], ends[1]);
    for (int side = 0; side < 2; side++) {
        tac_fixed share = ends[side] ? divide(mass, ends[side]->state.mass) : 0;
        for (int half = 0; half < 2; half++)
            pair.responses[side].parts[half] = scale(hard->mobilities[pair.records[side]].parts[half], share);
    }
    INVARIANT(hard->heaviest && hard->whole_mass > 0);
    pair.weight = most(divide(mass, hard->heaviest->state.mass), LEAST_WEIGHT);
    pair.give = most((tac_fixed)(wide_product(mass, GIVE) / hard->whole_mass), LEAST_GIVE);
    return pair;
}

/* A taut joint is a stiff spring against the turning of its bodies, and a taut rope against their moving
 * across it. Where a substep could not follow that spring, the body answers as if it were heavier. The idea
 * is from Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics". */
static void add_stiffness(const island *hard, const joint_block *joints, const tac_joint_terms *terms)
{
    const tac_body *ends[2] = {body_at(hard, (uint32_t)joints->records[0]),
                               body_at(hard, (uint32_t)joints->records[1])};
    tac_fixed mass = tac_reduced_mass(ends[0], ends[1]);
    tac_fixed pull = length(widened_vector(joints->total, SPEED)) / hard->job->joints.terms->substep_rate;
    const tac_joint_state *joint = &terms->joint->state;
    for (int side = 0; side < 2; side++) {
        const tac_body *body = ends[side];
        if (!body)
            continue;
        tac_vec3 *stiffness = hard->mobilities[joints->records[side]].parts;
        tac_fixed felt = mul(pull, divide(mass, body->state.mass));
        tac_fixed moment = mul(felt, least(length(terms->local_levers[side]), 2 * body->inertia.reach));
        tac_vec3 inverse = body->inverse_gyration;
        stiffness[1] = add(stiffness[1], scale_each(scale(inverse, moment), inverse));
        if (keeps_distance(joint))
            stiffness[0] =
                add(stiffness[0], all_axes(divide(felt, most(joint->length, body->inertia.reach))));
    }
}

static uint32_t mass_ratio_of(const island *hard)
{
    const tac_world *world = hard->job->movers->world;
    tac_wide light_mass = 0;
    int64_t light_count = 0;
    for (uint32_t record = 1; record <= hard->job->group->body_count; record++) {
        const tac_body *body = body_at(hard, record);
        if (tac_outweighs(world, hard->heaviest, body)) {
            light_mass += body->state.mass;
            light_count++;
        }
    }
    return light_count > 0
               ? (uint32_t)least(saturate(wide_product(hard->heaviest->state.mass, light_count) / light_mass),
                                 UINT32_MAX)
               : 0;
}

static void load_bodies(island *hard)
{
    const tac_hard_job *job = hard->job;
    for (uint32_t record = 0; record < hard->system.record_count; record++) {
        const int32_t *parts = job->movers->speeds[record].parts;
        hard->system.speeds[record] = (tac_hard_speed){
            {widened_vector(parts + TAC_LINEAR, SPEED), widened_vector(parts + TAC_SPIN, SPEED)}};
        hard->mobilities[record] = (tac_hard_speed){0};
        const tac_body *body = body_at(hard, record);
        if (body && (!hard->heaviest || body->state.mass > hard->heaviest->state.mass))
            hard->heaviest = body;
        hard->system.fastest = most(hard->system.fastest, body ? largest_part(body->state.velocity) : 0);
        hard->whole_mass += body ? body->state.mass : 0;
    }
    for (uint32_t i = 0; i < job->group->joint_count; i++)
        add_stiffness(hard, joint_block_at(&job->joints, i), item_in(&job->joints, i));
    for (uint32_t record = 1; record <= job->group->body_count; record++) {
        tac_vec3 *parts = hard->mobilities[record].parts;
        for (int i = 0; i < 6; i++) {
            tac_fixed *value = part_of(&parts[i / 3], i % 3);
            *value = *value > TAC_ONE ? divide(TAC_ONE, *value) : TAC_ONE;
        }
        parts[0] = without_axes(parts[0], job->movers->outsets[record - 1].locks);
    }
}

/* It starts rigid, unbounded and asking for a speed of 0. `axis` is NULL if it only turns. */
static tac_hard_row *add_row(island *hard, const pairing *pair, const narrow *axis, row *of)
{
    tac_hard_row *added = &hard->system.rows[hard->system.row_count++];
    /* Member by member, since clearing all of a row would take as long as the rest. */
    added->has_axis = axis != NULL;
    added->axis = axis ? widened_vector(axis, ARM) : TAC_ZERO;
    added->weight = pair->weight;
    added->give = pair->give;
    added->bound = TAC_HARD_IMPULSE;
    added->impulse = widened(of->impulse, SPEED);
    added->kept = &of->impulse;
    added->diagonal = added->low = added->high = added->bias = added->push = 0;
    added->is_spring = added->paired = false;
    added->load_count = 0;
    for (int side = 0; side < 2; side++) {
        added->records[side] = pair->records[side];
        added->arms[side] = widened_vector(side ? of->arm_b : of->arm_a, ARM);
        for (int half = axis ? 0 : 1; half < 2 && pair->records[side] != TAC_GROUND; half++) {
            tac_vec3 direction = half ? added->arms[side] : added->axis;
            tac_vec3 response = scale_each(direction, pair->responses[side].parts[half]);
            added->diagonal += dot(direction, response);
            added->responses[side].parts[half] = side ? response : negate(response);
        }
    }
    added->gain = divide(TAC_ONE, most(added->diagonal + added->give, LEAST_DIAGONAL));
    /* After the move, only a change of impulse gives way, so that a body at rest is left at rest. */
    if (hard->soft)
        tac_apply_hard_row(added, added->impulse, hard->system.speeds);
    else
        added->bias = -mul(added->give, added->impulse);
    return added;
}

static void add_point(island *hard, const pairing *pair, block *contacts, point_row *point)
{
    int64_t rate = hard->job->contacts.terms->substep_rate;
    tac_hard_row *added = add_row(hard, pair, contacts->axis[0], &point->row);
    tac_fixed gap = widened(point->gap, ARM);
    added->low = -most(gap, 0) * rate - widened(contacts->drift, SPEED);
    added->high = TAC_HARD_OPEN;
    if (hard->soft)
        added->bias = most(least(gap, 0) * rate / OVERLAP_DIVISOR, -widened(FASTEST_PUSH, SPEED));
    else if (point->gap > TOUCHING && added->impulse == 0)
        added->bound = 0;
}

static void bind_to_load(tac_hard_row *first, uint32_t count, tac_run load, tac_fixed grip)
{
    first->paired = count == 2;
    first->first_load = load.first;
    first->load_count = load.count;
    first->grip = grip;
    /* One gain for both directions, or sliding friction would not point straight against the slip. */
    if (first->paired)
        for (int k = 0; k < 2; k++) {
            first[k].diagonal = most(first[0].diagonal, first[1].diagonal);
            first[k].gain = least(first[0].gain, first[1].gain);
        }
}

static void add_contact(island *hard, block *contacts)
{
    const pairing pair = pairing_of(hard, contacts->records);
    const tac_run load = {hard->system.row_count, contacts->points_used};
    for (int k = 0; k < contacts->points_used; k++)
        add_point(hard, &pair, contacts, &contacts->points[k]);
    tac_fixed friction = widened(contacts->friction, ARM);
    tac_fixed rolling = widened(contacts->rolling_resistance, ARM);
    if (contacts->twists)
        bind_to_load(add_row(hard, &pair, NULL, &contacts->twist), 1, load,
                     mul(friction, widened(contacts->twist_lever, ARM)) + rolling);
    if (contacts->rolls) {
        tac_hard_row *first = add_row(hard, &pair, NULL, &contacts->roll[0]);
        add_row(hard, &pair, NULL, &contacts->roll[1]);
        bind_to_load(first, 2, load, rolling);
    }
    tac_hard_row *first = &hard->system.rows[hard->system.row_count];
    for (int k = 0; k < 2; k++) {
        tac_hard_row *slide = add_row(hard, &pair, contacts->axis[1 + k], &contacts->slide[k]);
        slide->low = slide->high = widened(contacts->belt[k], SPEED);
    }
    bind_to_load(first, 2, load, friction);
}

/* Joints that cannot all hold would strain against each other without end. So closing an error may add only
 * so much to a row's impulse, and after the move a row with an error drops whatever strain cancels out. */
static void close_error(const island *hard, tac_hard_row *joint, tac_fixed push)
{
    if (!hard->soft) {
        joint->bias = magnitude(push) > SLIGHT_PUSH ? 0 : joint->bias;
        return;
    }
    tac_fixed slack = most(magnitude(push) - SLIGHT_PUSH, 0) / MOST_STRAIN;
    joint->bias = push - mul(slack, joint->impulse);
    joint->give += slack;
    joint->gain = divide(TAC_ONE, most(joint->diagonal + joint->give, LEAST_DIAGONAL));
}

static void add_joint(island *hard, joint_block *joints)
{
    const pairing pair = pairing_of(hard, joints->records);
    for (joint_row *of = joints->rows; of < joints->rows + joints->rows_used; of++) {
        bool is_spring = has_flag(of, TAC_ROW_SPRING);
        if (of->bound == 0 || (is_spring && !hard->soft))
            continue;
        tac_hard_row *added = add_row(hard, &pair, of->axis, &of->row);
        added->low = widened(of->low, SPEED);
        added->high = widened(of->high, SPEED);
        if (of->bound < LARGEST_IMPULSE)
            added->bound = widened(of->bound, SPEED);
        added->is_spring = is_spring;
        if (is_spring) {
            added->gain = widened(of->row.gain, UNIT);
            added->diagonal = TAC_ONE;
            added->push = widened(of->push, SPEED);
        } else {
            close_error(hard, added, widened(of->push, SPEED));
        }
    }
}

/* If an impulse is too large to be kept, all are scaled down together. On a light body they nearly cancel,
 * and what was left of cutting only some would throw it off at great speed. */
static tac_fixed share_to_keep(const tac_hard_system *system)
{
    tac_fixed limit = widened(LARGEST_IMPULSE, SPEED), largest = 0;
    for (const tac_hard_row *each = system->rows; each < system->rows + system->row_count; each++)
        largest = most(largest, magnitude(each->impulse));
    return largest > limit ? divide(limit, largest) : TAC_ONE;
}

static void store_island(const island *hard)
{
    const tac_hard_system *system = &hard->system;
    tac_fixed share = share_to_keep(system);
    for (const tac_hard_row *each = system->rows; each < system->rows + system->row_count; each++)
        *each->kept = to_speed_lane(mul(each->impulse, share), widened(LARGEST_IMPULSE, SPEED));
    for (uint32_t record = 1; record <= hard->job->group->body_count; record++)
        for (int i = 0; i < 6; i++)
            hard->job->movers->speeds[record].parts[(i < 3 ? TAC_LINEAR : TAC_SPIN) + i % 3] =
                to_speed_lane(part(system->speeds[record].parts[i / 3], i % 3), TAC_WHOLE(1000));
}

void tac_solve_hard_island(const tac_hard_job *job, bool soft)
{
    const tac_group *group = job->group;
    block *contacts = job->contacts.blocks;
    island hard = {.job = job, .soft = soft};
    carve_island(&hard, &(tac_carver){job->memory, 0, true}, group);
    load_bodies(&hard);
    hard.system.mass_ratio = mass_ratio_of(&hard);
    for (uint32_t i = 0; i < group->joint_count; i++) {
        if (!soft)
            rebuild_joint_rows(&job->joints, i);
        add_joint(&hard, joint_block_at(&job->joints, i));
    }
    for (uint32_t i = 0; i < group->contact_count; i++) {
        if (!soft)
            measure_gaps(&contacts[i], &job->contacts, true);
        add_contact(&hard, &contacts[i]);
    }
    tac_solve_hard_system(&hard.system, job->movers->world->state.hard_iterations);
    store_island(&hard);

    for (uint32_t i = 0; i < group->joint_count && !soft; i++)
        note_joint_load(joint_block_at(&job->joints, i), job->joints.terms);
    for (block *each = contacts; each < contacts + group->contact_count; each++) {
        if (!soft)
            note_load(each);
        for (int k = 0; k < each->points_used && each->bounces; k++)
            each->pressed[k] |= each->points[k].row.impulse;
    }
}
