#include "media/stand_in.h"

#include "base/invariant.h"
#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/locks.h"
#include "dynamics/pushes.h"
#include "dynamics/sleep.h"
#include "math/angle.h"
#include "state/walk.h"

/* A point that is more reaches than this from a body acts on it as from so far. */
enum { LONGEST_LEVER = 8 };

/* A point counts as at most so many times a body's mass. */
#define HEAVIEST_POINT TAC_WHOLE(1000)

/* A sleeper stays asleep if it is given under this share of `sleep_speed` in a tick. */
enum { UNFELT_SHARE = 16 };

static tac_vec3 over_count(tac_vec3 a, int64_t count)
{
    return (tac_vec3){a.x / count, a.y / count, a.z / count};
}

/* Each is held to twice the top speed, so that any number of them sum in range. */
static void add_twist(tac_twist *total, tac_twist more, const tac_body *body)
{
    total->linear = within_each(add(total->linear, more.linear), all_axes(2 * TAC_MAX_SPEED));
    total->angular =
        within_each(add(total->angular, more.angular), all_axes(mul(2 * TAC_MAX_SPEED, body->inverse_reach)));
}

/* ---- Supports ---- */

static bool comes_before(const tac_contact_state *a, const tac_contact_state *b)
{
    return !b || numbered_key_before(&a->key, a->patch, &b->key, b->patch);
}

static bool rests_at(const tac_contact_point *point)
{
    enum { MILLIMETRE = (1 << TAC_LENGTH_BITS) / 1000 };
    return point->impulse > 0 || point->gap < MILLIMETRE;
}

static void add_supports(tac_stand_in *made, const tac_contact_state *patch, tac_fixed friction)
{
    bool is_a = patch->key.body_a == made->body->state.id;
    tac_vec3 normal = widened_vector(patch->normal, TAC_LENGTH_BITS);
    for (const tac_contact_point *point = patch->points; point < patch->points + patch->point_count; point++)
        if (rests_at(point))
            made->supports[made->support_count++] =
                (tac_prop){scale(widened_vector(is_a ? point->anchor_a : point->anchor_b, TAC_LENGTH_BITS),
                                 made->body->inertia.reach),
                           is_a ? negate(normal) : normal, friction};
}

static bool bears_load(const tac_contact_state *patch)
{
    bool bears = false;
    for (int32_t i = 0; i < patch->point_count; i++)
        bears |= rests_at(&patch->points[i]);
    return bears;
}

/* The two patches with the lowest keys, since the order of the lists depends on history. */
static void find_supports(const tac_world *world, tac_stand_in *made)
{
    const tac_contact_state *patches[2] = {NULL, NULL};
    tac_fixed frictions[2] = {0, 0};
    TAC_EACH_SHAPE (shape, world, made->body)
        TAC_EACH_PAIR (slot, world, shape) {
            const tac_pair *pair = &world->pairs.items[slot];
            const tac_collider *other = &world->shapes.items[pair->shapes[pair->shapes[0] == shape]];
            TAC_EACH_PATCH (each, world, other->body_type != TAC_DYNAMIC ? pair->first_patch : TAC_NONE) {
                const tac_contact_state *patch = &world->manifolds.items[each].contact;
                if (!bears_load(patch) || !comes_before(patch, patches[1]))
                    continue;
                int place = comes_before(patch, patches[0]) ? 0 : 1;
                patches[1] = patches[0];
                frictions[1] = frictions[0];
                patches[place] = patch;
                frictions[place] = square_root(wide_product(
                    other->state.surface.friction, world->shapes.items[shape].state.surface.friction));
            }
        }
    for (int i = 0; i < 2 && patches[i]; i++)
        add_supports(made, patches[i], frictions[i]);
}

/* What a support has given in a substep, over the body's mass. */
typedef struct bearing {
    tac_fixed pressed;
    tac_vec3 held;
} bearing;

static void lean_on(tac_stand_in *body, const tac_prop *support, tac_fixed weight, bearing *so_far)
{
    INVARIANT(body->yields);
    tac_vec3 point = add(body->centre, support->lever);
    tac_vec3 slip = add(body->gained.linear, cross(body->gained.angular, support->lever));
    tac_fixed sinking = -dot(slip, support->normal);
    bearing now = {
        most(so_far->pressed + divide(sinking, tac_stand_in_response(body, point, support->normal)), 0),
        so_far->held};
    slip = add_scaled(slip, support->normal, sinking);
    if (!is_zero(slip))
        now.held = subtract(now.held,
                            divide_each(slip, all_axes(tac_stand_in_response(body, point, normalise(slip)))));
    now.held = limit_length(now.held, mul(support->friction, now.pressed + weight));
    tac_strike_stand_in(
        body, point,
        add_scaled(subtract(now.held, so_far->held), support->normal, now.pressed - so_far->pressed));
    *so_far = now;
}

/* Takes out what would carry the body into its supports, and as much of its sliding as friction can. */
static void lean_on_supports(const tac_world *world, tac_stand_in *body, int64_t rate)
{
    enum { ROUNDS = 8 };
    bearing bearings[TAC_MOST_SUPPORTS] = {0};
    tac_fixed weight = length(world->state.gravity) / rate / body->support_count;
    for (int round = 0; round < ROUNDS; round++)
        for (uint32_t i = 0; i < body->support_count; i++)
            lean_on(body, &body->supports[i], weight, &bearings[i]);
}

static tac_vec3 part_way(tac_vec3 from, tac_vec3 to, tac_fixed share)
{
    return add_scaled(from, subtract(to, from), share);
}

/* What the supports leave of the pressing moves the body and its burden together. */
static void bear_burden(const tac_world *world, tac_stand_in *body, int64_t rate)
{
    tac_twist *const totals[] = {&body->gained, &body->late};
    const tac_twist before[] = {body->gained, body->late};
    for (uint32_t i = 0; i < TAC_COUNT_OF(totals); i++)
        add_twist(totals[i], body->pressing, body->body);
    lean_on_supports(world, body, rate);
    tac_fixed share = divide(TAC_ONE, TAC_ONE + body->burden);
    for (uint32_t i = 0; i < TAC_COUNT_OF(totals); i++)
        *totals[i] = (tac_twist){part_way(before[i].linear, totals[i]->linear, share),
                                 part_way(before[i].angular, totals[i]->angular, share)};
    body->pressing = (tac_twist){0};
    body->burden = 0;
}

/* ---- Its course ---- */

static void turn_by(tac_stand_in *body, tac_vec3 turn)
{
    if (is_zero(turn))
        return;
    body->rotation = tac_renormalise(compose(tac_rotation_by(turn), body->rotation));
    body->principal = tac_axes_of(compose(body->rotation, body->body->inertia.principal));
}

tac_stand_in tac_stand_in_of(const tac_world *world, const tac_body *body)
{
    const tac_body_state *end = &body->state;
    const tac_departure *departure = &world->departures.items[body - world->bodies.items];
    tac_stand_in made = {.body = body,
                         .yields = is_dynamic(body),
                         .moves = is_dynamic(body) || !end->asleep,
                         .locks = locks_of(world, end),
                         .centre = end->centre,
                         .rotation = end->rotation};
    if (!end->asleep && departure->round == world->departure_round) {
        tac_fixed rate = TAC_WHOLE(world->state.tick_rate);
        made.centre = departure->centre;
        made.rotation = departure->rotation;
        made.course =
            (tac_twist){scale(subtract(end->centre, departure->centre), rate),
                        scale(tac_turn_of(compose(end->rotation, inverse(departure->rotation))), rate)};
        made.change = subtract(end->velocity, departure->velocity);
    }
    made.speed = made.course;
    made.principal = tac_axes_of(compose(made.rotation, body->inertia.principal));
    if (made.yields)
        find_supports(world, &made);
    return made;
}

void tac_catch_up_stand_in(const tac_world *world, tac_stand_in *body, uint32_t substeps)
{
    int64_t rate = (int64_t)world->state.tick_rate * substeps;
    if (is_zero(body->gained.linear) && is_zero(body->gained.angular) && is_zero(body->late.linear) &&
        body->burden == 0)
        return;
    if (body->support_count > 0)
        bear_burden(world, body, rate);
    body->centre = add(body->centre, over_count(body->late.linear, rate));
    turn_by(body, over_count(body->late.angular, rate));
    add_twist(&body->strayed,
              (tac_twist){over_count(body->gained.linear, rate), over_count(body->gained.angular, rate)},
              body->body);
    body->late = (tac_twist){0};
}

/* The body's velocity is taken to have changed evenly through the tick. */
void tac_advance_stand_in(const tac_world *world, tac_stand_in *body, uint32_t index, uint32_t substeps)
{
    int64_t rate = (int64_t)world->state.tick_rate * substeps;
    tac_fixed progress = TAC_WHOLE(2 * (int64_t)index + 1 - substeps) / (2 * (int64_t)substeps);
    body->speed =
        (tac_twist){add(add_scaled(body->course.linear, body->change, progress), body->gained.linear),
                    add(body->course.angular, body->gained.angular)};
    body->centre = add(body->centre, over_count(body->speed.linear, rate));
    turn_by(body, over_count(body->speed.angular, rate));
}

void tac_settle_stand_in(tac_world *world, const tac_stand_in *body)
{
    uint32_t slot = (uint32_t)(body->body - world->bodies.items);
    tac_body_state *state = &world->bodies.items[slot].state;
    const tac_twist given = body->gained;
    tac_fixed felt = rough_length(given.linear) + mul(rough_length(given.angular), body->body->inertia.reach);
    if (state->asleep ? felt <= world->state.sleep_speed / UNFELT_SHARE
                      : felt == 0 && is_zero(body->strayed.linear))
        return;
    tac_wake_island(world, slot);

    tac_vec3 turn = body->strayed.angular;
    state->centre = add(state->centre, body->strayed.linear);
    if (!is_zero(turn))
        state->rotation = tac_renormalise(compose(tac_rotation_by(turn), state->rotation));
    state->velocity = add(state->velocity, given.linear);
    state->angular_velocity = add(state->angular_velocity, given.angular);
    tac_refresh_body(world, slot);
}

/* ---- Pushing it ---- */

static tac_vec3 lever_to(const tac_stand_in *body, tac_vec3 point)
{
    return limit_length(subtract(point, body->centre), LONGEST_LEVER * body->body->inertia.reach);
}

static tac_vec3 velocity_at(const tac_stand_in *body, const tac_twist *speed, tac_vec3 point)
{
    if (is_zero(speed->angular))
        return speed->linear;
    return add(speed->linear, within_each(cross_saturated(speed->angular, subtract(point, body->centre)),
                                          all_axes(TAC_MAX_SPEED)));
}

tac_vec3 tac_stand_in_velocity(const tac_stand_in *body, tac_vec3 point)
{
    return velocity_at(body, &body->speed, point);
}

tac_vec3 tac_stand_in_late_velocity(const tac_stand_in *body, tac_vec3 point)
{
    return velocity_at(body, &body->late, point);
}

tac_fixed tac_stand_in_response(const tac_stand_in *body, tac_vec3 point, tac_vec3 direction)
{
    tac_vec3 spin;
    return body->yields
               ? tac_response_at(body->body, &body->principal, lever_to(body, point), direction, &spin)
               : 0;
}

/* From an angular impulse over the body's mass. */
static tac_vec3 spin_from(const tac_stand_in *body, tac_vec3 moment)
{
    tac_vec3 inverse_gyration = body->body->inverse_gyration;
    tac_vec3 rim = within_each(scale_each(into_frame(&body->principal, moment), inverse_gyration),
                               all_axes(2 * TAC_MAX_SPEED));
    rim = tac_unlocked_spin(body->body, &body->principal, body->locks, rim);
    return out_of_frame(&body->principal, scale_each(rim, inverse_gyration));
}

static tac_twist twist_from(const tac_stand_in *body, tac_vec3 point, tac_vec3 velocity)
{
    velocity = within_each(velocity, all_axes(2 * TAC_MAX_SPEED));
    return (tac_twist){without_axes(velocity, body->locks),
                       spin_from(body, cross(lever_to(body, point), velocity))};
}

void tac_strike_stand_in(tac_stand_in *body, tac_vec3 point, tac_vec3 velocity)
{
    if (!body->yields)
        return;
    const tac_twist given = twist_from(body, point, velocity);
    add_twist(&body->gained, given, body->body);
    add_twist(&body->late, given, body->body);
    add_twist(&body->speed, given, body->body);
}

tac_fixed tac_share_with_stand_in(tac_stand_in *body, tac_vec3 point, tac_vec3 direction, tac_fixed speed,
                                  tac_fixed mass)
{
    if (!body->yields)
        return speed;
    tac_fixed ratio = least(divide(mass, body->body->state.mass), HEAVIEST_POINT);
    tac_fixed own = divide(speed, TAC_ONE + mul(ratio, tac_stand_in_response(body, point, direction)));
    tac_strike_stand_in(body, point, scale(direction, -mul(own, ratio)));
    return own;
}

tac_fixed tac_press_stand_in(tac_stand_in *body, tac_vec3 point, tac_vec3 direction, tac_fixed speed,
                             tac_fixed mass)
{
    if (body->support_count == 0)
        return tac_share_with_stand_in(body, point, direction, speed, mass);
    tac_fixed ratio = least(divide(mass, body->body->state.mass), HEAVIEST_POINT);
    add_twist(&body->pressing, twist_from(body, point, scale(direction, -mul(speed, ratio))), body->body);
    body->burden =
        least(body->burden + mul(ratio, tac_stand_in_response(body, point, direction)), TAC_MAX_MASS);
    return speed;
}
