#include "solver/solve.h"

#include "commands/limits.h"
#include "solver/colours.h"
#include "solver/mover.h"

/* Contacts are springs of at least 30 Hz, and twice that against the ground. More substeps make them
 * stiffer, up to where the bias would leave its format. */
enum { SOFTEST_HERTZ = 30, STIFFEST_HERTZ = 120, DAMPING_RATIO = 10 };

/* A box that lands across a seam bounces off each tile in turn, and needs as many to come off level. */
enum { BOUNCE_PASSES = 8 };

enum { MOVER_GRAIN = 256, BLOCK_GRAIN = 16 };

/* One group's working memory. */
typedef struct workspace {
    tac_mover_job movers;
    uint32_t *colours;
    uint8_t *bins;
    tac_pair **pairs;
    char *blocks;
} workspace;

enum { WORKSPACE_PARTS = 8 };

static workspace carve_workspace(tac_carver *carver, uint64_t movers, uint64_t contacts)
{
    uint64_t lanes = contacts + (uint64_t)TAC_COLOUR_COUNT * (TAC_MOST_LANES - 1);
    workspace space = {0};
    space.movers.movers = carve(carver, movers, sizeof(tac_mover));
    space.movers.speeds = carve(carver, movers + 1, sizeof(tac_body_record));
    space.movers.moves = carve(carver, movers + 1, sizeof(tac_body_record));
    space.movers.frames = carve(carver, movers + 1, sizeof(tac_arm_frame));
    space.movers.colours = space.colours = carve(carver, movers + 1, sizeof(uint32_t));
    space.bins = carve(carver, contacts, sizeof(uint8_t));
    space.pairs = carve(carver, lanes, sizeof(tac_pair *));
    space.blocks = carve(carver, lanes, TAC_BYTES_PER_LANE);
    return space;
}

static uint64_t size_of_workspace(uint64_t movers, uint64_t contacts)
{
    tac_carver carver = {0};
    carve_workspace(&carver, movers, contacts);
    return carver.used;
}

uint64_t tac_workspace_size(uint64_t bodies, uint64_t contacts)
{
    uint64_t per_group = size_of_workspace(0, 0) + (uint64_t)WORKSPACE_PARTS * TAC_CACHE_LINE;
    return size_of_workspace(bodies + contacts, contacts) + tac_most_groups(bodies, contacts) * per_group;
}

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
    uint32_t rate = world->state.tick_rate * world->state.substeps;
    tac_fixed hertz = least(most(TAC_WHOLE(SOFTEST_HERTZ), TAC_WHOLE(rate) / 8), TAC_WHOLE(STIFFEST_HERTZ));
    return (tac_solver_terms){.between_bodies = spring_of(hertz, DAMPING_RATIO, rate),
                              .against_ground =
                                  spring_of(least(2 * hertz, TAC_WHOLE(rate) / 4), DAMPING_RATIO / 2, rate),
                              .substeps = (int32_t)world->state.substeps,
                              .substep_rate = (int32_t)rate,
                              .widest_gap = (int32_t)((2 * TAC_MAX_SPEED / rate) >> (32 - TAC_LENGTH_BITS)),
                              .bounce_speed = (int32_t)(world->state.bounce_speed >> (32 - TAC_SPEED_BITS))};
}

/* A group on its way through a tick. */
typedef struct group_run {
    const tac_world *world;
    const tac_solver_terms *terms;
    tac_flight *flights;
    bool shared; /* between threads, colour by colour; otherwise it is one thread's own */
    workspace space;
    tac_colouring colouring;
} group_run;

static void run(const group_run *group, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    if (group->shared)
        run_parallel(group->world, task, job, count, grain);
    else if (count > 0)
        task(job, 0, count);
}

static tac_lane_job job_from(const group_run *group, uint32_t colour)
{
    const workspace *space = &group->space;
    size_t lane = group->colouring.first_lane[colour];
    return (tac_lane_job){space->blocks + lane * TAC_BYTES_PER_LANE,
                          space->pairs + lane,
                          space->movers.speeds,
                          space->movers.moves,
                          space->movers.frames,
                          group->terms};
}

static void run_pass(const group_run *group, tac_pass pass)
{
    const uint32_t *first_lane = group->colouring.first_lane;
    tac_lane_job job = job_from(group, TAC_UNCOLOURED);
    tac_portable_kernel()->passes[pass](&job, 0, first_lane[TAC_UNCOLOURED + 1] - first_lane[TAC_UNCOLOURED]);

    /* Colours lie end to end, so one thread, or a pass that writes no speeds, takes them all at once. */
    const tac_kernel *kernel = group->world->kernel;
    bool by_colour = group->shared && pass != TAC_PASS_PREPARE && pass != TAC_PASS_STORE;
    uint32_t stride = by_colour ? 1 : TAC_COLOUR_COUNT;
    for (uint32_t colour = 0; colour < TAC_COLOUR_COUNT; colour += stride) {
        job = job_from(group, colour);
        run(group, kernel->passes[pass], &job,
            (first_lane[colour + stride] - first_lane[colour]) / kernel->lanes, BLOCK_GRAIN);
    }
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
        tac_group_contact contact = group->contacts[i];
        tac_pair *pair = &world->pairs.items[contact.pair];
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

static void solve_group(group_run *state, const tac_group *group, tac_carver memory)
{
    tac_carver carver = {memory.memory, memory.used, true};
    const tac_world *world = state->world;
    uint32_t mover_count = group->body_count + group->guide_count;
    workspace *space = &state->space;
    *space = carve_workspace(&carver, mover_count, group->contact_count);
    tac_mover_job *movers = &space->movers;
    movers->world = world;
    movers->bodies = group->bodies;
    movers->flights = state->flights;
    movers->speeds[TAC_GROUND] = movers->moves[TAC_GROUND] = (tac_body_record){0};
    movers->frames[TAC_GROUND] = (tac_arm_frame){0};

    state->colouring =
        tac_colour_group(world, group, world->kernel->lanes, space->colours, space->bins, space->pairs);
    run(state, tac_start_movers, movers, group->body_count, MOVER_GRAIN);
    bool bouncy = connect_contacts(world, group, movers);
    run_pass(state, TAC_PASS_PREPARE);
    for (uint32_t substep = 0; substep < world->state.substeps; substep++) {
        run(state, tac_kick_movers, movers, mover_count, MOVER_GRAIN);
        run_pass(state, TAC_PASS_WARM_START);
        run_pass(state, TAC_PASS_SOLVE);
        run(state, tac_advance_movers, movers, mover_count, MOVER_GRAIN);
        run_pass(state, TAC_PASS_RELAX);
    }
    run_pass(state, TAC_PASS_STORE);
    for (int pass = 0; bouncy && pass < BOUNCE_PASSES; pass++)
        run_pass(state, TAC_PASS_BOUNCE);
    run(state, tac_finish_movers, movers, group->body_count, MOVER_GRAIN);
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
        used += size_of_workspace(group->body_count + group->guide_count, group->contact_count);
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
