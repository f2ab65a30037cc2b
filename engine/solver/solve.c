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

/* Fewer would leave most of sixteen lanes empty. */
enum { FEW_LINKS = 48 };

/* In bodies or joints that are worked on one by one, in movers in the lanes, and in blocks. */
enum { GRAIN = 128, MOVER_GRAIN = 512, BLOCK_GRAIN = 8 };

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
        .bounce_speed = (int32_t)(world->state.bounce_speed >> (32 - TAC_SPEED_BITS)),
        .top_speed = (int32_t)(world->state.max_speed >> (32 - TAC_SPEED_BITS))};
}

/* A group on its way through a tick. */
typedef struct group_run {
    const tac_world *world;
    const tac_solver_terms *terms;
    tac_flight *flights;
    bool large; /* it is shared between any threads, colour by colour; otherwise it is one thread's own */
    const tac_group *group;
    const tac_kernel *kernel, *narrow; /* for its links, and for its movers */
    tac_workspace space;
} group_run;

static void run(const group_run *state, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    if (state->large)
        run_parallel(state->world, task, job, count, grain);
    else if (count > 0)
        task(job, 0, count);
}

static tac_lane_job job_from(const group_run *state, const tac_lanes *lanes, uint32_t first_lane)
{
    const tac_mover_job *movers = &state->space.movers;
    return (tac_lane_job){.blocks = lanes->blocks + first_lane * lanes->lane_size,
                          .links = lanes->links + first_lane,
                          .items = lanes->items,
                          .item_size = lanes->item_size,
                          .speeds = movers->speeds,
                          .moves = movers->moves,
                          .frames = movers->frames,
                          .terms = state->terms,
                          .movers = movers,
                          .joints = &state->space.joint_job,
                          .streams = state->large,
                          .is_last = state->space.joint_job.substeps_taken == state->world->state.substeps};
}

static uint32_t lane_count(const tac_lanes *lanes)
{
    return lanes->colouring.first_lane[TAC_UNCOLOURED + 1];
}

static void run_lanes(const group_run *state, tac_link_kind kind, tac_pass pass)
{
    const tac_lanes *lanes = &state->space.lanes[kind];
    const uint32_t *first_lane = lanes->colouring.first_lane;
    if (lane_count(lanes) > first_lane[TAC_UNCOLOURED]) {
        tac_lane_job job = job_from(state, lanes, first_lane[TAC_UNCOLOURED]);
        tac_portable_kernel()->passes[kind][pass](&job, 0, lane_count(lanes) - first_lane[TAC_UNCOLOURED]);
    }
    /* Colours lie end to end, so one thread, or a pass that writes to no body, takes them all at once. */
    bool writes = pass != TAC_PASS_STORE && (pass != TAC_PASS_PREPARE || kind != TAC_JOINTS);
    uint32_t stride = writes && state->large && state->world->host.parallel_for ? 1 : TAC_COLOUR_COUNT;
    for (uint32_t colour = 0; colour < TAC_COLOUR_COUNT; colour += stride) {
        uint32_t count = first_lane[colour + stride] - first_lane[colour];
        if (count == 0)
            continue;
        tac_lane_job job = job_from(state, lanes, first_lane[colour]);
        run(state, state->kernel->passes[kind][pass], &job, count / state->kernel->lanes, BLOCK_GRAIN);
    }
}

static void run_movers(group_run *state, tac_task *task)
{
    run(state, task, &state->space.movers, state->group->body_count + state->group->guide_count, MOVER_GRAIN);
}

static void hold_locks(group_run *state)
{
    if (state->group->locked)
        run(state, tac_hold_locks, &state->space.movers, state->group->body_count, MOVER_GRAIN);
}

static void swap_pushes(group_run *state)
{
    if (state->space.movers.warm && lane_count(&state->space.lanes[TAC_JOINTS]) > 0)
        run_movers(state, state->narrow->swap_pushes);
}

/* The solve pass or the relax pass. */
static void sweep_links(group_run *state, tac_pass pass)
{
    swap_pushes(state);
    if (pass == TAC_PASS_SOLVE) {
        run_lanes(state, TAC_JOINTS, TAC_PASS_WARM_START);
        hold_locks(state);
    }
    run_lanes(state, TAC_JOINTS, pass);
    swap_pushes(state);
    run_lanes(state, TAC_BALLS, pass);
    run_lanes(state, TAC_CONTACTS, pass);
    hold_locks(state);
}

/* Gives a guide to each contact that needs one. */
static void start_guides(const group_run *state)
{
    const tac_world *world = state->world;
    const tac_group *group = state->group;
    const tac_lanes *lanes = &state->space.lanes[TAC_CONTACTS];
    uint32_t next_mover = group->body_count;
    for (tac_link *contact = lanes->links; next_mover < group->body_count + group->guide_count; contact++)
        for (int side = 0; side < 2; side++) {
            if (contact->records[side] != TAC_GUIDED)
                continue;
            uint32_t ground = world->manifolds.items[contact->item].ground;
            tac_start_guide(&state->space.movers, next_mover, &world->bodies.items[ground],
                            &world->bodies.items[group->bodies[contact->records[!side] - 1]]);
            contact->records[side] = ++next_mover;
        }
}

static void colour_lanes(group_run *state, tac_link_kind kind, void *items, size_t item_size)
{
    const tac_group *group = state->group;
    tac_lanes *lanes = &state->space.lanes[kind];
    lanes->items = items;
    lanes->item_size = item_size;
    memset(lanes->colours, 0, (group->body_count + group->guide_count + 1) * sizeof *lanes->colours);
    const tac_link_list list = kind == TAC_CONTACTS
                                   ? (tac_link_list){group->contacts, group->contact_count, false}
                                   : (tac_link_list){group->joints, group->joint_count, kind == TAC_BALLS};
    if (list.count > 0)
        lanes->colouring =
            tac_colour_links(&list, state->kernel->lanes, lanes->colours, state->space.bins, lanes->links);
}

static void start_group(group_run *state)
{
    const tac_world *world = state->world;
    const tac_group *group = state->group;
    tac_workspace *space = &state->space;
    tac_mover_job *movers = &space->movers;
    movers->world = space->joint_job.world = world;
    movers->terms = state->terms;
    movers->bodies = group->bodies;
    movers->flights = state->flights;
    movers->has_joints = group->joint_count > 0;
    INVARIANT(movers->moves);
    movers->speeds[TAC_GROUND] = movers->unpushed[TAC_GROUND] = movers->moves[TAC_GROUND] =
        (tac_body_record){0};
    movers->frames[TAC_GROUND] = movers->inverse_frames[TAC_GROUND] = (tac_arm_frame){0};
    movers->rotations[TAC_GROUND] = (tac_packed_rotation){0};
    tac_start_fall(movers);
    space->joint_job.group = group;
    space->joint_job.movers = movers;
    space->joint_job.spring = state->terms->of_joints;

    run(state, tac_start_joints, &space->joint_job, group->joint_count, GRAIN);
    colour_lanes(state, TAC_CONTACTS, world->manifolds.items, sizeof(tac_manifold));
    colour_lanes(state, TAC_BALLS, space->joint_job.balls, sizeof(tac_ball_terms));
    colour_lanes(state, TAC_JOINTS, space->joint_job.terms, sizeof(tac_joint_terms));
    movers->warm = !group->hard && group->contact_count + lane_count(&space->lanes[TAC_BALLS]) > 0;
    run(state, tac_start_movers, movers, group->body_count, GRAIN);
    start_guides(state);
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
    run_movers(state, state->narrow->kick);
    if (state->group->hard)
        solve_globally(state, true);
    else
        sweep_links(state, TAC_PASS_SOLVE);
    run_movers(state, state->narrow->advance);
    state->space.joint_job.substeps_taken++;
    if (state->group->hard)
        solve_globally(state, false);
    else
        sweep_links(state, TAC_PASS_RELAX);
}

static void bounce(group_run *state)
{
    const tac_lanes *contacts = &state->space.lanes[TAC_CONTACTS];
    bool bounces = state->group->bouncy_joints;
    for (uint32_t lane = 0; lane < lane_count(contacts) && !bounces; lane++)
        bounces = contacts->links[lane].bounces;
    for (int pass = 0; bounces && pass < BOUNCE_PASSES; pass++) {
        for (tac_link_kind kind = state->group->bouncy_joints ? TAC_JOINTS : TAC_CONTACTS;
             kind < TAC_LINK_KINDS; kind++)
            run_lanes(state, kind, TAC_PASS_BOUNCE);
        hold_locks(state);
    }
}

static void solve_group(group_run *state, const tac_group *group, tac_carver memory)
{
    state->group = group;
    const tac_kernel *widest = state->world->kernel;
    state->narrow = widest->narrower ? widest->narrower() : widest;
    state->kernel = group->contact_count + group->joint_count < FEW_LINKS ? state->narrow : widest;
    if (group->hard)
        state->kernel = tac_portable_kernel();
    state->space = tac_carve_workspace(&memory, group);
    start_group(state);
    for (tac_link_kind kind = TAC_JOINTS; kind < TAC_LINK_KINDS; kind++)
        run_lanes(state, kind, TAC_PASS_PREPARE);
    for (uint32_t substep = 0; substep < state->world->state.substeps; substep++)
        take_substep(state);
    for (tac_link_kind kind = TAC_JOINTS; group->hard && kind < TAC_LINK_KINDS; kind++)
        run_lanes(state, kind, TAC_PASS_STORE);
    bounce(state);
    run(state, tac_finish_movers, &state->space.movers, group->body_count, GRAIN);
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

    state.large = true;
    for (uint32_t i = islands->small_count; i < islands->group_count; i++)
        solve_group(&state, &islands->groups[i], memory);

    /* Last, because the guides start from where these began the tick. */
    for (uint32_t i = 0; i < world->awake.count; i++)
        if (islands->members[i].bodies == 0)
            tac_advance_kinematic(world, &world->bodies.items[world->awake.items[i]], &islands->flights[i]);
}
