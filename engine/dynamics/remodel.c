#include "dynamics/remodel.h"

#include "collision/broad/colliders.h"
#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "events/meetings.h"
#include "events/watch.h"
#include "state/columns.h"

static const tac_state_field shelved_mass[] = {
    COLUMN(tac_shelved_mass_state, 1, body, UINT64, AN_ID),
    COLUMN(tac_shelved_mass_state, 2, mass, FIXED, TAC_MIN_MASS, TAC_MAX_MASS),
    COLUMN(tac_shelved_mass_state, 3, centre, FIXED, EITHER_WAY(3 * TAC_MAX_POSITION)),
};

const tac_kind tac_shelved_mass_kind = {KIND(shelved_mass, true, 0, 1), .of_body = true,
                                        .barred_types = 1 << TAC_DYNAMIC};

tac_shelved_mass_state tac_stated_mass_of(const tac_world *world, const tac_body_state *body)
{
    const tac_shelved_mass_state *shelved = tac_row_of(world, TAC_KIND_SHELVED_MASS, body->id);
    tac_shelved_mass_state stated =
        shelved ? *shelved : (tac_shelved_mass_state){body->id, body->mass, body->local_centre};
    bool known = shelved || body->type == TAC_DYNAMIC;
    if (!known || !(body->stated & TAC_STATED_MASS))
        stated.mass = TAC_ABSENT;
    if (!known || !(body->stated & TAC_STATED_CENTRE))
        stated.centre.x = TAC_ABSENT;
    return stated;
}

static void restate(const tac_world *world, tac_body_state *body, const tac_remodelling *into)
{
    tac_vec3 origin = origin_of(body);
    const tac_body_state before = *body;
    body->type = into->type;
    body->mass = into->mass.mass;
    body->local_centre = into->mass.centre;
    body->shape_count = into->shapes.count;
    body->revision++;
    body->has_legs &= into->type == TAC_DYNAMIC;
    set_origin(body, origin);
    body->velocity = velocity_of_point(&before, body->centre);
    if (into->type == TAC_STATIC)
        body->velocity = body->angular_velocity = TAC_ZERO;
    if (into->type != TAC_DYNAMIC)
        body->doorway = body->doorway_speed = 0;
    tac_limit_speeds(world, body, into->mass.inertia.reach);
    body->asleep = into->type != TAC_DYNAMIC && !is_moving(body);
}

void tac_remodel_body(tac_world *world, uint32_t slot, const tac_remodelling *into)
{
    tac_body *body = &world->bodies.items[slot];
    tac_body_state *state = &body->state;
    tac_wake_around(world, slot);
    tac_unwatch_body(world, slot);
    tac_remove_colliders(world, body);
    if (is_dynamic(body) && into->type != TAC_DYNAMIC &&
        state->stated & (TAC_STATED_MASS | TAC_STATED_CENTRE))
        tac_put_row(world, TAC_KIND_SHELVED_MASS,
                    &(tac_shelved_mass_state){state->id, state->mass, state->local_centre});

    restate(world, state, into);
    tac_erase_barred_rows(world, state);
    tac_give_shapes(world, slot, into->shapes, &into->mass.inertia);
    tac_end_stale_touches(world, slot, into->kept_shapes);
    world->joints_are_stale |= body->first_joint != TAC_NONE;
    if (!is_dynamic(body))
        tac_wake_overlapping(world, slot);
}
