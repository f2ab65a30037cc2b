/* A blast pushes each shape away from it, at the shape's nearest point. Nothing shelters a body from it. */
#include "collision/narrow/gap.h"
#include "destruction/breakables.h"
#include "destruction/fracture.h"
#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/sleep.h"
#include "fields/commands.h"
#include "fields/fluids.h"
#include "geometry/facets.h"
#include "media/commands.h"

/* What a blast does to one shape. */
typedef struct exposure {
    tac_fixed strength; /* 1 at the blast, and 0 at its radius */
    tac_vec3 point, direction, impulse;
} exposure;

static exposure expose(const tac_explode *blast, const tac_collider *shape)
{
    const tac_pose *pose = &shape->pose;
    const tac_pose centre = {into_frame(&pose->axes, subtract(blast->position, pose->position)),
                             tac_axes_of(TAC_UNTURNED)};
    tac_gap gap = tac_find_gap(&shape->solid, &(tac_solid){.type = TAC_SPHERE}, &centre, blast->radius);
    if (gap.distance >= blast->radius)
        return (exposure){0};
    tac_fixed distance = most(gap.distance, 0);
    tac_vec3 away = is_zero(centre.position) ? into_frame(&pose->axes, along_axis(1, TAC_ONE))
                                             : normalise(negate(centre.position));
    exposure met = {.strength = TAC_ONE - divide(distance, blast->radius),
                    .point = add_scaled(blast->position, out_of_frame(&pose->axes, gap.normal), -distance),
                    .direction = out_of_frame(&pose->axes, away)};
    tac_fixed size = to_fixed_saturated(
        wide_product(mul(blast->impulse, met.strength), tac_frontal_area(&shape->solid, away)));
    met.impulse = scale(met.direction, size);
    return met;
}

static exposure exposure_of(const tac_explode *blast, const tac_body *body, const tac_collider *shape)
{
    return takes_up_room(body, shape) && can_be_cut(&shape->solid) ? expose(blast, shape) : (exposure){0};
}

static exposure stronger(exposure one, exposure other)
{
    return other.strength > one.strength ? other : one;
}

static bool breaks(tac_world *world, const tac_body *body, const tac_explode *blast)
{
    if (!tac_row_of(world, TAC_KIND_BREAKABLE, body->state.id))
        return false;
    exposure nearest = {0};
    tac_fixed total = 0;
    TAC_EACH_SHAPE (each, world, body) {
        exposure met = exposure_of(blast, body, &world->shapes.items[each]);
        nearest = stronger(nearest, met);
        total = least(total + least(length(within_each(met.impulse, all_axes(TAC_HUGE / 4))), TAC_HUGE / 4),
                      TAC_HUGE / 4);
    }
    tac_fixed speed = magnitude(mul(blast->speed, nearest.strength));
    total += least(to_fixed_saturated(wide_product(speed, tac_mass_when_broken(world, body))), TAC_HUGE / 2);
    return nearest.strength > 0 && tac_note_blast(world, body, blast, total, nearest.point);
}

void tac_blast_body(tac_world *world, uint32_t slot, const tac_explode *blast)
{
    tac_body *body = &world->bodies.items[slot];
    if (breaks(world, body, blast) || !is_dynamic(body))
        return;
    exposure nearest = {0};
    TAC_EACH_SHAPE (each, world, body) {
        exposure met = exposure_of(blast, body, &world->shapes.items[each]);
        nearest = stronger(nearest, met);
        if (met.strength > 0) {
            tac_strike(world, body, tac_velocity_from(body, met.impulse), met.point);
            tac_limit_speeds(world, &body->state, body->inertia.reach);
        }
    }
    if (nearest.strength == 0)
        return;
    tac_wake_around(world, slot);
    tac_strike(world, body, scale(nearest.direction, mul(blast->speed, nearest.strength)),
               body->state.centre);
    tac_refresh_body(world, slot);
}

static void explode(tac_world *world, const tac_planned *step)
{
    const tac_explode *blast = &step->command.explode;
    for (uint32_t i = 0; i < world->by_id.count; i++) {
        const tac_body *body = &world->bodies.items[world->by_id.items[i]];
        if (is_shorter(subtract(body->state.centre, blast->position), blast->radius + body->inertia.reach) &&
            (is_dynamic(body) || tac_row_of(world, TAC_KIND_BREAKABLE, body->state.id)))
            tac_blast_body(world, world->by_id.items[i], blast);
    }
    tac_blast_media(world, blast);
}

static tac_status check_explode(const tac_command *command, tac_error *error)
{
    if (command->explode.impulse != 0 || command->explode.speed != 0)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "impulse", "is 0, and so is speed; give one of them");
}

const tac_op_rules tac_explode_rules = {.check = check_explode, .apply = explode, .foresees = true};
