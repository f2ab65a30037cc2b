#include "solver/solve.h"

#include "base/invariant.h"
#include "commands/limits.h"
#include "solver/hard.h"
#include "solver/workspace.h"

/* Contacts are springs of at least 30 Hz, and twice that against the ground. More substeps make them
 * stiffer, up to where the bias would leave its format. */
enum { SOFTEST_HERTZ = 30, STIFFEST_HERTZ = 120, DAMPING_RATIO = 10 };

/* A joint is as stiff as a substep can follow. */
enum { JOINT_DAMPING_RATIO = 2, STIFFEST_JOINT_HERTZ = 500 };

/* A box that lands across a seam bounces off each tile in turn, and needs as many to come off level. */
enum { BOUNCE_PASSES = 8 };

enum { MOVER_GRAIN = 256, BLOCK_GRAIN = 16 };

static tac_spring spring_of(tac_fixed hertz, int damping_ratio, uint32_t substep_rate)
{
    tac_fixed frequency = mul(2 * TAC_PI, hertz);
    tac_fixed per_substep = frequency / substep_rate;
    tac_fixed damping = TAC_WHOLE(2) * damping_ratio + per_substep;
    tac_fixed softness = divide(TAC_ONE, TAC_ONE + mul(per_substep, damping));
    return (tac_spring){(int32_t)round_off(divide(frequency, damping), 16),
                        (int32_t)round_off(softness, 32 - TAC_UNIT_BITS)};
}

static tac_solver_terms terms_of(const tac_world *world)
{
    uint32_t rate = substep_rate(world);
    tac_fixed hertz = least(most(TAC_WHOLE(SOFTEST_HERTZ), TAC_WHOLE(rate) / 8), TAC_WHOLE(STIFFEST_HERTZ));
    return (tac_solver_terms){
        .between_bodies = spring_of(hertz, DAMPING_RATIO, rate),
        .against_ground = spring_of(least(2 * hertz, TAC_WHOLE(rate) / 4), DAMPING_RATIO / 2, rate),
        .substeps = (int32_t)world->state.substeps,
        .substep_rate = (int32_t)rate,
        .substep = (int32_t)(TAC_ONE / rate),
        .of_joints =
            spring_of(least(TAC_WHOLE(rate) / 4, TAC_WHOLE(STIFFEST_JOINT_HERTZ)), JOINT_DAMPING_RATIO, rate),
        .widest_gap = (int32_t)((2 * TAC_MAX_SPEED / rate) >> (32 - TAC_LENGTH_BITS)),
        .bounce_speed = (int32_t)(world->state.bounce_speed >> (32 - TAC_SPEED_BITS))};
}

/* A group on its way through a tick. */
typedef struct group_run {
    const tac_world *world;
    const tac_solver_terms *terms;
    tac_flight *flights;
    bool shared; /* between threads, colour by colour; otherwise it is one thread's own */
    const tac_group *group;
    const tac_kernel *kernel;
    bool locked; /* some body may not move along some axis */
    tac_workspace space;
} group_run;

static void run(const group_run *state, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    if (state->shared)
        run_parallel(state->world, task, job, count, grain);
    else if (count > 0)
        task(job, 0, count);
}

static tac_lane_job job_from(const group_run *state, const tac_lanes *lanes, uint32_t first_lane)
{
    const tac_mover_job *movers = &state->space.movers;
    return (tac_lane_job){lanes->blocks + first_lane * lanes->lane_size,
                          lanes->items + first_lane,
                          movers->speeds,
                          movers->moves,
                          movers->frames,
                          state->terms,
                          &state->space.joint_job};
}

static void run_lanes(const group_run *state, const tac_lanes *lanes, tac_task *portable, tac_task *task,
                      bool by_colour)
{
    const uint32_t *first_lane = lanes->colouring.first_lane;
    tac_lane_job job = job_from(state, lanes, first_lane[TAC_UNCOLOURED]);
    portable(&job, 0, first_lane[TAC_UNCOLOURED + 1] - first_lane[TAC_UNCOLOURED]);
    uint32_t stride = by_colour ? 1 : TAC_COLOUR_COUNT;
    for (uint32_t colour = 0; colour < TAC_COLOUR_COUNT; colour += stride) {
        job = job_from(state, lanes, first_lane[colour]);
        run(state, task, &job, (first_lane[colour + stride] - first_lane[colour]) / state->kernel->lanes,
            BLOCK_GRAIN);
    }
}

static void run_pass(group_run *state, tac_pass pass)
{
    /* Colours lie end to end, so one thread, or a pass that writes no speeds, takes them all at once. */
    bool writes = pass != TAC_PASS_PREPARE && pass != TAC_PASS_STORE;
    for (tac_link_kind kind = state->group->joint_count > 0 ? TAC_BALLS : TAC_CONTACTS; kind < TAC_LINK_KINDS;
         kind++)
        run_lanes(state, &state->space.lanes[kind], tac_portable_kernel()->passes[kind][pass],
                  state->kernel->passes[kind][pass], state->shared && writes);
    if (state->locked && writes)
        run(state, tac_hold_locks, &state->space.movers, state->group->body_count, MOVER_GRAIN);
}

/* Two dynamic bodies may be falling together or one may be held up, so only a grounded pair's is known. */
static int32_t pull_on(const tac_pair *pair, const tac_mover_job *movers)
{
    if (!pair->terms.grounded)
        return 0;
    bool moves_b = pair->terms.share_b != 0;
    const int32_t *normal = pair->contact.normal;
    const tac_mover *mover = &movers->movers[(moves_b ? pair->terms.record_b : pair->terms.record_a) - 1];
    tac_fixed pull = dot(mover->kick[0], (tac_vec3){normal[0], normal[1], normal[2]}); /* Q.24 */
    return (int32_t)within(round_off(moves_b ? -pull : pull, TAC_LENGTH_BITS - TAC_SPEED_BITS),
                           1 << TAC_SPEED_BITS);
}

/* Tells each pair where its bodies' records are, and starts a guide for each that needs one. Returns
 * whether any pair can bounce. */
static bool connect_contacts(const tac_world *world, const tac_group *group, const tac_mover_job *movers)
{
    uint32_t next_mover = group->body_count;
    bool bouncy = false;
    for (uint32_t i = 0; i < group->contact_count; i++) {
        tac_link contact = group->contacts[i];
        tac_pair *pair = &world->pairs.items[contact.item];
        for (int side = 0; side < 2; side++) {
            if (contact.records[side] != TAC_GUIDED)
                continue;
            const tac_body *kinematic = &world->bodies.items[world->shapes.items[pair->shapes[side]].body];
            tac_start_guide(movers, next_mover, kinematic,
                            &world->bodies.items[group->bodies[contact.records[!side] - 1]]);
            contact.records[side] = ++next_mover;
        }
        pair->terms.record_a = (int32_t)contact.records[0];
        pair->terms.record_b = (int32_t)contact.records[1];
        if (pair->terms.restitution > 0) {
            pair->terms.pull = pull_on(pair, movers);
            bouncy = true;
        }
    }
    return bouncy;
}

static void colour_lanes(const group_run *state, tac_lanes *lanes, tac_link_list list)
{
    memset(lanes->colours, 0,
           (state->group->body_count + state->group->guide_count + 1) * sizeof *lanes->colours);
    lanes->colouring =
        tac_colour_links(&list, state->kernel->lanes, lanes->colours, state->space.bins, lanes->items);
}

/* Returns whether any contact can bounce. */
static bool start_group(group_run *state)
{
    const tac_world *world = state->world;
    const tac_group *group = state->group;
    tac_workspace *space = &state->space;
    tac_mover_job *movers = &space->movers;
    movers->world = space->joint_job.world = world;
    movers->bodies = group->bodies;
    movers->flights = state->flights;
    INVARIANT(movers->moves);
    movers->speeds[TAC_GROUND] = movers->moves[TAC_GROUND] = (tac_body_record){0};
    movers->frames[TAC_GROUND] = movers->inverse_frames[TAC_GROUND] = movers->attitudes[TAC_GROUND] =
        (tac_arm_frame){0};
    space->joint_job.group = group;
    space->joint_job.movers = movers;
    space->joint_job.spring = state->terms->of_joints;

    run(state, tac_start_joints, &space->joint_job, group->joint_count, MOVER_GRAIN);
    colour_lanes(state, &space->lanes[TAC_CONTACTS],
                 (tac_link_list){group->contacts, group->contact_count, (char *)world->pairs.items,
                                 sizeof(tac_pair), false});
    for (tac_link_kind kind = TAC_BALLS; kind <= TAC_JOINTS; kind++)
        colour_lanes(state, &space->lanes[kind],
                     (tac_link_list){group->joints, group->joint_count, (char *)space->joint_job.terms,
                                     sizeof(tac_joint_terms), kind == TAC_BALLS});
    for (uint32_t record = 1; record <= group->body_count && group->joint_count > 0; record++)
        space->lanes[TAC_JOINTS].colours[record] |= space->lanes[TAC_BALLS].colours[record];
    run(state, tac_start_movers, movers, group->body_count, MOVER_GRAIN);
    state->locked = false;
    for (uint32_t i = 0; i < group->body_count; i++)
        state->locked |= (movers->movers[i].locks & TAC_LINEAR_AXES) != 0;
    return connect_contacts(world, group, movers);
}

static void solve_globally(const group_run *state, bool soft)
{
    const tac_workspace *space = &state->space;
    tac_solve_hard_island(&(tac_hard_job){&space->movers, job_from(state, &space->lanes[TAC_CONTACTS], 0),
                                          job_from(state, &space->lanes[TAC_JOINTS], 0), state->group,
                                          space->hard},
                          soft);
}

static void take_substep(group_run *state)
{
    const tac_group *group = state->group;
    uint32_t mover_count = group->body_count + group->guide_count;
    run(state, tac_kick_movers, &state->space.movers, mover_count, MOVER_GRAIN);
    if (group->hard) {
        solve_globally(state, true);
    } else {
        run_pass(state, TAC_PASS_WARM_START);
        run_pass(state, TAC_PASS_SOLVE);
    }
    run(state, tac_advance_movers, &state->space.movers, mover_count, MOVER_GRAIN);
    state->space.joint_job.substeps_taken++;
    if (group->hard)
        solve_globally(state, false);
    else
        run_pass(state, TAC_PASS_RELAX);
}

static void solve_group(group_run *state, const tac_group *group, tac_carver memory)
{
    state->group = group;
    state->kernel = group->hard ? tac_portable_kernel() : state->world->kernel;
    state->space = tac_carve_workspace(&memory, group);
    bool bouncy = start_group(state);
    run_pass(state, TAC_PASS_PREPARE);
    for (uint32_t substep = 0; substep < state->world->state.substeps; substep++)
        take_substep(state);
    run_pass(state, TAC_PASS_STORE);
    run(state, tac_finish_joints, &state->space.joint_job, group->joint_count, MOVER_GRAIN);
    for (int pass = 0; bouncy && pass < BOUNCE_PASSES; pass++)
        run_pass(state, TAC_PASS_BOUNCE);
    run(state, tac_finish_movers, &state->space.movers, group->body_count, MOVER_GRAIN);
}

typedef struct groups_job {
    group_run state;
    const tac_group *groups;
    tac_carver memory;
} groups_job;

/* A range's workspaces lie end to end, so each of its groups can use the first, which stays in cache. */
static void solve_small_groups(void *context, uint32_t begin, uint32_t end)
{
    const groups_job *job = context;
    group_run state = job->state;
    tac_carver memory = job->memory;
    memory.used += job->groups[begin].workspace;
    for (uint32_t i = begin; i < end; i++)
        solve_group(&state, &job->groups[i], memory);
}

void tac_solve_islands(tac_world *world, const tac_islands *islands, tac_carver memory)
{
    tac_solver_terms terms = terms_of(world);
    uint64_t used = 0;
    for (tac_group *group = islands->groups; group < islands->groups + islands->small_count; group++) {
        group->workspace = used;
        used += tac_size_of_workspace(group);
    }
    group_run state = {.world = world, .terms = &terms, .flights = islands->flights};
    groups_job job = {state, islands->groups, memory};
    run_parallel(world, solve_small_groups, &job, islands->small_count, 1);

    state.shared = world->host.parallel_for != NULL;
    for (uint32_t i = islands->small_count; i < islands->group_count; i++)
        solve_group(&state, &islands->groups[i], memory);

    /* Last, because the guides start from where these began the tick. */
    for (uint32_t i = 0; i < world->awake.count; i++)
        if (islands->members[i].bodies == 0)
            tac_advance_kinematic(world, &world->bodies.items[world->awake.items[i]], &islands->flights[i]);
}
