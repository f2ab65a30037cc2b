#include "destruction/breakables.h"

#include "collision/contacts/manifold.h"
#include "destruction/fracture.h"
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
};

const tac_kind tac_breakable_kind = {KIND(breakable, true, 0, 1), .of_body = true};

void tac_note_blow(tac_world *world, const tac_body *body, tac_vec3 impulse, tac_vec3 point)
{
    const tac_breakable_state *row = tac_row_of(world, TAC_KIND_BREAKABLE, body->state.id);
    if (row && wide_dot(impulse, impulse) > wide_product(row->impulse, row->impulse) &&
        wide_dot(impulse, impulse) > wide_dot(row->blow, row->blow))
        tac_put_row(world, TAC_KIND_BREAKABLE,
                    &(tac_breakable_state){row->body, row->impulse, row->pieces, true, point, impulse});
}

static void note_patch(tac_world *world, const tac_body *const bodies[2], const tac_pair *patch)
{
    tac_fixed borne = patch->terms.borne * (INT64_C(1) << (32 - TAC_SPEED_BITS));
    tac_fixed size =
        least(to_fixed_saturated(wide_product(borne, tac_reduced_mass(bodies[0], bodies[1]))), TAC_HUGE / 2);
    tac_vec3 impulse = scale(from_lanes(patch->contact.normal), size);
    const tac_body *marker = bodies[is_dynamic(bodies[1])];
    tac_vec3 anchor = from_lanes(is_dynamic(bodies[1]) ? patch->contact.centre_b : patch->contact.centre_a);
    tac_vec3 point = add_scaled(marker->state.centre, anchor, marker->inertia.reach);
    tac_note_blow(world, bodies[0], negate(impulse), point);
    tac_note_blow(world, bodies[1], impulse, point);
}

void tac_note_blows(tac_world *world)
{
    for (uint32_t i = 0; i < world->active.count && row_count(world, TAC_KIND_BREAKABLE) > 0; i++) {
        const tac_active_pair *active = &world->active.items[i];
        const tac_body *const bodies[2] = {&world->bodies.items[active->bodies[0]],
                                           &world->bodies.items[active->bodies[1]]};
        if (active->point_count > 0 && (tac_row_of(world, TAC_KIND_BREAKABLE, active->key.body_a) ||
                                        tac_row_of(world, TAC_KIND_BREAKABLE, active->key.body_b)))
            TAC_EACH_PATCH (slot, world, active->pair)
                note_patch(world, bodies, &world->pairs.items[slot]);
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

tac_status tac_fracture_broken_bodies(tac_world *world, tac_error *error)
{
    for (const tac_breakable_state *next = first_broken(world); next; next = first_broken(world)) {
        const tac_breakable_state row = *next;
        tac_erase_rows_of(world, TAC_KIND_BREAKABLE, row.body);
        /* A dynamic body has taken the blow already. Any other has only now become able to. */
        tac_vec3 blow = is_dynamic(living_body(world, row.body)) ? TAC_ZERO : row.blow;
        const tac_fracture how = {row.point, row.pieces, (uint32_t)world->state.tick};
        if (tac_fracture_body(world, row.body, &how, blow, NULL) == TAC_ERROR_MEMORY)
            return tac_out_of_memory(error);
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
