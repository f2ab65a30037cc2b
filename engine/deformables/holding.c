#include "deformables/holding.h"

#include "deformables/tethers.h"
#include "state/directory.h"

enum { GRAIN = 256 };

/* Points are tethered to a dynamic body only if it has this many times their mass, since it feels them
 * afterwards. */
enum { STEADY_RATIO = 8 };

tac_holding tac_carve_holding(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    tac_holding holding = {.pins = pins_of(world, medium)};
    holding.holds = carve(carver, holding.pins.count, sizeof *holding.holds);
    holding.places = carve(carver, holding.pins.count, 4 * sizeof(int32_t));
    holding.untugged = carve(carver, point_count_of(medium), 4 * sizeof(int32_t));
    holding.tugs = carve(carver, holding.pins.count, sizeof *holding.tugs);
    return holding;
}

static tac_vec3 anchor_of(const tac_pin_state *pin, const tac_stand_in *holder)
{
    if (!holder)
        return pin->anchor;
    return add(holder->centre,
               rotate(holder->rotation, subtract(pin->anchor, holder->body->state.local_centre)));
}

static bool yields(const tac_hold *hold)
{
    return hold->holder && hold->holder->yields;
}

void tac_start_holding(tac_deformation *run, tac_holding *holding)
{
    for (uint32_t i = 0; i < holding->pins.count; i++) {
        const tac_pin_state *pin = &holding->pins.items[i];
        tac_hold *hold = &holding->holds[i];
        hold->holder = pin->holder ? tac_stand_in_among(run->world, &run->obstacles,
                                                        living_body(run->world, pin->holder))
                                   : NULL;
        hold->start =
            subtract(in_world(run, slot_of(run->points, (uint32_t)pin->point)), anchor_of(pin, hold->holder));
        slot_of(run->points, (uint32_t)pin->point)[3] = slot_of(run->before, (uint32_t)pin->point)[3] =
            yields(hold) ? 0 : ~(int32_t)pin->point;
    }
}

static tac_vec3 present_place(const tac_deformation *run, const tac_hold *hold)
{
    return yields(hold)
               ? add_scaled(hold->place, tac_stand_in_late_velocity(hold->holder, hold->place), run->substep)
               : hold->place;
}

/* A tether between two pins acts on their holders, so that a light rope can bear a heavy crate. */
static void tether_holders(const tac_deformation *run, const tac_hold *hold, const tac_hold *other,
                           tac_fixed longest)
{
    tac_vec3 span = subtract(present_place(run, other), present_place(run, hold));
    if (is_shorter(span, longest))
        return;
    tac_vec3 direction = normalise(span);
    tac_fixed speed = least(dot(span, direction) - longest, TAC_LONGEST_EDGE) * run->rate;
    tac_fixed response = tac_stand_in_response(hold->holder, hold->place, direction);
    if (yields(other))
        speed = tac_share_with_stand_in(other->holder, other->place, direction, speed,
                                        divide(hold->holder->body->state.mass, response));
    tac_strike_stand_in(hold->holder, hold->place, scale(direction, divide(speed, response)));
}

static void tether_pins(const tac_deformation *run, const tac_holding *holding, tac_tethers *tethers)
{
    for (uint32_t i = 0; i < holding->pins.count; i++) {
        uint32_t point = (uint32_t)holding->pins.items[i].point;
        int32_t inverse = *tether_number(tethers, point, TAC_TETHER_INVERSE);
        if (yields(&holding->holds[i]) && inverse > 0)
            tether_holders(run, &holding->holds[i],
                           &holding->holds[*tether_number(tethers, point, TAC_TETHER_PIN)],
                           (INT64_C(1) << 52) / inverse);
    }
}

/* Gives a dynamic holder the momentum that its tethers took from the points. */
static void tug_back(const tac_deformation *run, const tac_holding *holding, tac_tethers *tethers,
                     tac_stand_in *holder)
{
    memset(holding->tugs, 0, holding->pins.count * sizeof *holding->tugs);
    for (uint32_t i = 0; i < run->count; i++) {
        tac_vec3 *tug = &holding->tugs[*tether_number(tethers, i, TAC_TETHER_PIN)];
        *tug = add(*tug, subtract(widened_vector(slot_of(holding->untugged, i), TAC_LENGTH_BITS),
                                  widened_vector(slot_of(run->points, i), TAC_LENGTH_BITS)));
    }
    tac_fixed ratio =
        divide_wide(wide_product(run->point_mass, TAC_WHOLE(run->rate)), holder->body->state.mass);
    for (uint32_t i = 0; i < holding->pins.count; i++)
        if (!is_zero(holding->tugs[i]))
            tac_strike_stand_in(holder, holding->holds[i].place, scale(holding->tugs[i], ratio));
}

static void tether_points(const tac_deformation *run, const tac_holding *holding, tac_tethers *tethers)
{
    const tac_hold *first = &holding->holds[tethers->first_pin];
    if (yields(first) && first->holder->body->state.mass < STEADY_RATIO * run->own.mass)
        return;
    if (yields(first))
        memcpy(holding->untugged, run->points, (size_t)run->count * 4 * sizeof(int32_t));
    tac_block_job job = {
        .blocks = (const tac_block_row *)tethers->blocks, .points = run->points, .before = holding->places};
    run_parallel(run->world, run->kernel->tethers, &job, run->blocks, GRAIN);
    if (yields(first))
        tug_back(run, holding, tethers, first->holder);
}

void tac_pull_tethers(const tac_deformation *run, const tac_holding *holding)
{
    tac_fixed left = TAC_WHOLE(run->own.substeps - run->obstacles.taken) / run->own.substeps;
    for (uint32_t i = 0; i < holding->pins.count; i++) {
        tac_hold *hold = &holding->holds[i];
        hold->place = add_scaled(anchor_of(&holding->pins.items[i], hold->holder), hold->start,
                                 yields(hold) ? 0 : left);
    }
    for (uint32_t i = 0; tethers_at(run->medium, i); i++)
        tether_pins(run, holding, tethers_at(run->medium, i));
    for (uint32_t i = 0; i < holding->pins.count; i++) {
        put_in_medium(run, slot_of(holding->places, i), present_place(run, &holding->holds[i]));
        slot_of(holding->places, i)[3] = 0;
        if (!yields(&holding->holds[i]))
            put_in_medium(run, slot_of(run->points, (uint32_t)holding->pins.items[i].point),
                          holding->holds[i].place);
    }
    for (uint32_t i = 0; tethers_at(run->medium, i); i++)
        tether_points(run, holding, tethers_at(run->medium, i));
}

void tac_hold_pins(const tac_deformation *run, const tac_holding *holding)
{
    for (uint32_t i = 0; i < holding->pins.count; i++) {
        const tac_hold *hold = &holding->holds[i];
        int32_t *point = slot_of(run->points, (uint32_t)holding->pins.items[i].point);
        tac_vec3 place = present_place(run, hold);
        tac_vec3 miss = subtract(place, in_world(run, point));
        if (yields(hold) && !is_zero(miss)) {
            tac_vec3 direction = normalise(miss);
            place = add_scaled(
                in_world(run, point), direction,
                share_move(run, hold->holder, hold->place, direction, dot(miss, direction), run->point_mass));
        }
        put_in_medium(run, point, place);
    }
}
