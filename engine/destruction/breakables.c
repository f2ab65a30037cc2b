#include "destruction/breakables.h"

#include "base/invariant.h"
#include "collision/contacts/manifold.h"
#include "destruction/fracture.h"
#include "dynamics/body.h"
#include "events/watch.h"
#include "fields/commands.h"
#include "joints/loads.h"
#include "state/columns.h"
#include "state/directory.h"

#define BREAKABLE(...) COLUMN(tac_breakable_state, __VA_ARGS__)
static const tac_state_field breakable[] = {
    BREAKABLE(1, body, UINT64, AN_ID),
    BREAKABLE(2, impulse, FIXED, 1, TAC_WHOLE(1000000000)),
    BREAKABLE(3, pieces, UINT32, 2, TAC_MAX_PIECES),
    BREAKABLE(4, broken, UINT32, 0, 1),
    BREAKABLE(5, point, FIXED, EITHER_WAY(16 * TAC_MAX_POSITION)),
    BREAKABLE(6, blow, FIXED, EITHER_WAY(TAC_HUGE)),
    BREAKABLE(7, blast_position, FIXED, EITHER_WAY(TAC_MAX_POSITION)),
    BREAKABLE(8, blast_radius, FIXED, 0, TAC_MAX_BLAST_RADIUS),
    BREAKABLE(9, blast_impulse, FIXED, EITHER_WAY(TAC_MAX_BLAST_IMPULSE)),
    BREAKABLE(10, blast_speed, FIXED, EITHER_WAY(TAC_MAX_SPEED)),
};

const tac_kind tac_breakable_kind = {KIND(breakable, true, 0, 1), .of_body = true};

bool tac_note_blast(tac_world *world, const tac_body *body, const tac_explode *blast, tac_fixed impulse,
                    tac_vec3 point)
{
    const tac_breakable_state *row = tac_row_of(world, TAC_KIND_BREAKABLE, body->state.id);
    if (!row || row->broken || impulse <= row->impulse)
        return false;
    tac_put_row(world, TAC_KIND_BREAKABLE,
                &(tac_breakable_state){row->body, row->impulse, row->pieces, true, point, TAC_ZERO,
                                       blast->position, blast->radius, blast->impulse, blast->speed});
    return true;
}

/* The solver stopped the striker against a body that could not move. Its footing gave way at its breaking
 * impulse, so the two share the rest as free bodies would. Returns the part that goes to the pieces. */
static tac_fixed give_way(tac_world *world, const tac_body *broken, tac_body *striker, tac_fixed excess)
{
    tac_fixed mass = striker->state.mass / 2;
    tac_fixed returned = mul(excess, divide(mass, mass + tac_mass_when_broken(world, broken) / 2));
    const tac_start before = start_of(world, striker);
    tac_body_state *state = &striker->state;
    state->velocity = add_scaled(state->velocity, subtract(before.velocity, state->velocity), returned);
    state->angular_velocity = add_scaled(
        state->angular_velocity, subtract(before.angular_velocity, state->angular_velocity), returned);
    tac_limit_speeds(world, state, striker->inertia.reach);
    return excess - returned;
}

/* What one body got from a contact: the hardest of its patches. */
typedef struct blow {
    tac_fixed size;
    tac_vec3 direction, point;
} blow;

/* On body B. */
static blow hardest_blow(const tac_world *world, const tac_active_pair *active, tac_body *const bodies[2])
{
    blow hardest = {0};
    const tac_body *marker = bodies[is_dynamic(bodies[1])];
    TAC_EACH_PATCH (slot, world, active->first_patch) {
        const tac_manifold *patch = &world->manifolds.items[slot];
        tac_fixed borne = widened(patch->terms.borne, TAC_SPEED_BITS);
        tac_fixed size = least(
            to_fixed_saturated(wide_product(borne, tac_reduced_mass(bodies[0], bodies[1]))), TAC_HUGE / 2);
        tac_vec3 anchor =
            from_lanes(is_dynamic(bodies[1]) ? patch->contact.centre_b : patch->contact.centre_a);
        if (size > hardest.size)
            hardest = (blow){size, from_lanes(patch->contact.normal),
                             add_scaled(marker->state.centre, anchor, marker->inertia.reach)};
    }
    return hardest;
}

static void note_blow(tac_world *world, const tac_body *body, tac_body *striker, blow met)
{
    const tac_breakable_state *row = tac_row_of(world, TAC_KIND_BREAKABLE, body->state.id);
    if (!row || met.size <= row->impulse)
        return;
    INVARIANT(row->impulse > 0 && met.size > 0);
    tac_breakable_state broken = *row;
    if (!broken.broken)
        broken.point = met.point;
    broken.broken = true;
    /* A dynamic body has taken the blow already. */
    if (!is_dynamic(body)) {
        tac_fixed kept = give_way(world, body, striker, TAC_ONE - divide(row->impulse, met.size));
        broken.blow =
            within_each(add_scaled(broken.blow, met.direction, mul(met.size, kept)), all_axes(TAC_HUGE / 4));
    }
    tac_put_row(world, TAC_KIND_BREAKABLE, &broken);
}

void tac_note_blows(tac_world *world)
{
    for (uint32_t i = 0; i < world->active.count && row_count(world, TAC_KIND_BREAKABLE) > 0; i++) {
        const tac_active_pair *active = &world->active.items[i];
        if (active->point_count == 0 || (!tac_row_of(world, TAC_KIND_BREAKABLE, active->key.body_a) &&
                                         !tac_row_of(world, TAC_KIND_BREAKABLE, active->key.body_b)))
            continue;
        tac_body *const bodies[2] = {&world->bodies.items[active->bodies[0]],
                                     &world->bodies.items[active->bodies[1]]};
        blow met = hardest_blow(world, active, bodies);
        note_blow(world, bodies[1], bodies[0], met);
        met.direction = negate(met.direction);
        note_blow(world, bodies[0], bodies[1], met);
    }
}

static const tac_breakable_state *first_broken(const tac_world *world)
{
    const tac_breakable_state *rows =
        row_count(world, TAC_KIND_BREAKABLE) > 0 ? tac_row_at(world, TAC_KIND_BREAKABLE, 0) : NULL;
    for (uint32_t i = 0; rows && i < row_count(world, TAC_KIND_BREAKABLE); i++)
        if (rows[i].broken)
            return &rows[i];
    return NULL;
}

bool tac_has_broken_bodies(const tac_world *world)
{
    return first_broken(world) != NULL;
}

/* On the pieces made since the count was `fragments`, or on the body if it stayed whole. */
static void pass_on_blast(tac_world *world, const tac_breakable_state *row, uint64_t fragments)
{
    const tac_explode blast = {.position = row->blast_position,
                               .radius = row->blast_radius,
                               .impulse = row->blast_impulse,
                               .speed = row->blast_speed};
    if (body_with(world, row->body))
        tac_blast_body(world, find_id(world, row->body), &blast);
    while (fragments++ < world->state.fragments) {
        tac_id piece = tac_make_id(TAC_MAX_ISSUER, (uint32_t)fragments);
        if (body_with(world, piece))
            tac_blast_body(world, find_id(world, piece), &blast);
    }
}

tac_status tac_fracture_broken_bodies(tac_world *world, tac_error *error)
{
    for (const tac_breakable_state *next = first_broken(world); next; next = first_broken(world)) {
        const tac_breakable_state row = *next;
        tac_erase_rows_of(world, TAC_KIND_BREAKABLE, row.body);
        uint64_t fragments = world->state.fragments;
        const tac_fracture how = {row.point, row.pieces, (uint32_t)world->state.tick};
        if (tac_fracture_body(world, row.body, &how, row.blow, NULL) == TAC_ERROR_MEMORY)
            return tac_out_of_memory(error);
        if (row.blast_radius > 0)
            pass_on_blast(world, &row, fragments);
    }
    return TAC_OK;
}

static tac_status fracture(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    *made = TAC_NO_ID;
    return tac_fracture_body(world, command->body.id, &command->fracture, TAC_ZERO, error);
}

static tac_status plan_set_breakable(tac_plan *plan, tac_planned *step, tac_error *error)
{
    plan->rows[TAC_KIND_BREAKABLE]++;
    return step->command.set_breakable.impulse > 0
               ? tac_check_cuttable(plan->world, living_body(plan->world, step->body), error)
               : TAC_OK;
}

static void set_breakable(tac_world *world, const tac_planned *step)
{
    const tac_set_breakable *set = &step->command.set_breakable;
    tac_erase_rows_of(world, TAC_KIND_BREAKABLE, step->body);
    if (set->impulse > 0)
        tac_put_row(
            world, TAC_KIND_BREAKABLE,
            &(tac_breakable_state){.body = step->body, .impulse = set->impulse, .pieces = set->pieces});
}

const tac_op_rules tac_fracture_rules = {.perform = fracture};
const tac_op_rules tac_set_breakable_rules = {.plan = plan_set_breakable, .apply = set_breakable};
