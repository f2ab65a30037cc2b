#include "collision/contacts/manifold.h"

#include "collision/contacts/clearance.h"
#include "collision/contacts/contact.h"
#include "collision/contacts/surface.h"
#include "collision/kept_apart.h"
#include "spaces/spaces.h"

/* Impulses carry over to a new patch whose normal is within this cosine of an old one's. */
#define SAME_NORMAL TAC_FRACTION(8, 10)

#define FASTEST_SURFACE TAC_WHOLE(500)

/* To the body under it, a body counts as lighter, and the more so the squarer it stands on it. */
static tac_fixed felt_mass(const tac_world *world, const tac_sides *pair, const tac_contact_state *contact,
                           int side)
{
    tac_fixed mass = pair->bodies[side]->state.mass;
    if (world->state.mass_decay == TAC_ONE || is_zero(world->state.gravity))
        return mass;
    tac_fixed downward = dot(from_lanes(contact->normal), normalise(world->state.gravity));
    tac_fixed on_top = most(0, side == 0 ? downward : -downward);
    return mul(mass, TAC_ONE - mul(TAC_ONE - world->state.mass_decay, mul(on_top, on_top)));
}

static void fill_shares(const tac_world *world, const tac_sides *pair, tac_manifold *patch)
{
    tac_contact_terms *terms = &patch->terms;
    tac_fixed mass_a = felt_mass(world, pair, &patch->contact, 0);
    tac_fixed mass_b = felt_mass(world, pair, &patch->contact, 1);
    patch->ground = pair->shapes[is_dynamic(pair->bodies[0])]->body;
    terms->grounded = mass_a == 0 || mass_b == 0 ? -1 : 0;
    if (terms->grounded)
        terms->share_b = mass_a == 0 ? 1 << TAC_UNIT_BITS : 0;
    else
        terms->share_b = (int32_t)round_off(divide(mass_a / 2, mass_a / 2 + mass_b / 2), 32 - TAC_UNIT_BITS);

    tac_fixed smaller = reach_of(pair, smaller_side(pair));
    terms->twist_scale_a = to_lane(mul(smaller, pair->bodies[lever_side(pair, 0)]->inverse_reach));
    terms->twist_scale_b = to_lane(mul(smaller, pair->bodies[lever_side(pair, 1)]->inverse_reach));
}

/* Each tick, since a surface's velocity turns with its shape. */
static void fill_terms(const tac_world *world, const tac_sides *pair, tac_manifold *patch)
{
    tac_contact_terms *terms = &patch->terms;
    if (!patch->has_terms)
        fill_shares(world, pair, patch);
    patch->has_terms = world->state.mass_decay == TAC_ONE;

    /* The usual pair has nothing but friction. */
    tac_fixed friction_a = pair->shapes[0]->plain_friction, friction_b = pair->shapes[1]->plain_friction;
    if (friction_a >= 0 && friction_b >= 0 && pair->bodies[0]->state.space == pair->bodies[1]->state.space) {
        terms->friction = to_lane(geometric_mean(friction_a, friction_b));
        terms->restitution = terms->rolling_resistance = terms->drift = 0;
        memset(terms->surface_velocity, 0, sizeof terms->surface_velocity);
        return;
    }

    tac_pair_surface surface =
        tac_mix_surfaces(world, pair->shapes[0], pair->shapes[1], patch->contact.material);
    terms->friction = to_lane(surface.friction);
    terms->restitution = to_lane(surface.restitution);
    terms->rolling_resistance = to_lane(surface.rolling_resistance);
    tac_vec3 drift = tac_drift_between(world, &pair->bodies[0]->state, &pair->bodies[1]->state,
                                       pair->bodies[lever_side(pair, smaller_side(pair))]->state.centre);
    terms->drift = (int32_t)round_off(within(dot(drift, from_lanes(patch->contact.normal)), FASTEST_SURFACE),
                                      32 - TAC_SPEED_BITS);
    surface.velocity = subtract(surface.velocity, drift);
    for (int i = 0; i < 3; i++)
        terms->surface_velocity[i] =
            (int32_t)round_off(within(part(surface.velocity, i), FASTEST_SURFACE), 32 - TAC_SPEED_BITS);
}

static bool follow_patches(const tac_world *world, const tac_sides *pair, uint32_t first)
{
    TAC_EACH_PATCH (slot, world, first)
        if (!tac_follow_contact(pair, &world->manifolds.items[slot].contact,
                                world->manifolds.items[slot].terms.gaps))
            return false;
    return true;
}

static bool bears_load(const tac_contact_state *contact)
{
    bool loaded = false;
    for (int32_t i = 0; i < contact->point_count; i++)
        loaded |= contact->points[i].impulse > 0;
    return loaded;
}

/* Each old patch passes its impulses to the new one that is most like it and has none yet. */
static void pass_on_impulses(const tac_world *world, const tac_sides *pair, uint32_t first,
                             tac_contact_state built[], uint32_t count)
{
    bool served[TAC_MAX_PATCHES] = {false};
    TAC_EACH_PATCH (slot, world, first) {
        const tac_contact_state *old = &world->manifolds.items[slot].contact;
        tac_fixed best = SAME_NORMAL;
        uint32_t heir = TAC_NONE;
        for (uint32_t i = 0; i < count; i++) {
            tac_fixed alignment = dot(from_lanes(old->normal), from_lanes(built[i].normal)) +
                                  (old->material == built[i].material);
            if (!served[i] && alignment > best) {
                best = alignment;
                heir = i;
            }
        }
        if (heir != TAC_NONE && bears_load(old)) {
            served[heir] = true;
            tac_carry_impulses(pair, old, &built[heir]);
        }
    }
}

static void rebuild_patches(const tac_world *world, const tac_sides *pair, tac_active_pair *active,
                            tac_tick_scale tick, bool may_touch, tac_stock *stock)
{
    tac_touch touches[TAC_MAX_PATCHES];
    uint32_t count = 0;
    if (may_touch) {
        tac_fixed distance = 0;
        count = tac_find_touches(world, pair->shapes[0], pair->shapes[1], tick, touches, &distance);
        active->clear_until = distance > 0 ? clear_until(pair->shapes[0], pair->shapes[1], distance) : 0;
        active->searched = true;
    }
    if (count == 0 && active->patch_count == 0)
        return;
    tac_contact_state built[TAC_MAX_PATCHES];
    for (uint32_t i = 0; i < count; i++)
        tac_build_contact(pair, &touches[i], &built[i]);
    if (active->patch_count > 0)
        pass_on_impulses(world, pair, active->first_patch, built, count);

    uint32_t *link = &active->first_patch;
    for (uint32_t i = 0; i < count; i++) {
        if (*link == TAC_NONE)
            *link = take_manifold(world, stock);
        tac_manifold *patch = &world->manifolds.items[*link];
        patch->contact = built[i];
        patch->contact.key = active->key;
        patch->contact.patch = i;
        for (int32_t k = 0; k < built[i].point_count; k++)
            patch->terms.gaps[k] = built[i].points[k].gap;
        link = &patch->next_patch;
    }
    TAC_EACH_PATCH (slot, world, *link)
        return_manifold(stock, slot);
    *link = TAC_NONE;
    if (count == 0 || active->patch_count == 0)
        world->pairs.items[active->pair].first_patch = active->first_patch;
    active->patch_count = (uint8_t)count;
    active->point_count = count > 0 ? (uint8_t)touches[0].count : 0;
    active->rebuilt = count > 0;
}

/* Whether the dynamic body of a grounded pair is being pressed deep into the ground. */
static bool is_pressed_in(const tac_sides *pair, const tac_manifold *patch)
{
    int32_t deep = -to_lane(pair->shapes[lever_side(pair, 0)]->inner_radius / 4);
    bool pressed = false;
    for (int32_t i = 0; i < patch->contact.point_count; i++)
        pressed |= patch->terms.gaps[i] < deep;
    return pressed;
}

void tac_update_manifold(const tac_world *world, tac_active_pair *active, tac_tick_scale tick,
                         tac_stock *stock)
{
    tac_sides pair = {{&world->shapes.items[active->shapes[0]], &world->shapes.items[active->shapes[1]]},
                      {&world->bodies.items[active->bodies[0]], &world->bodies.items[active->bodies[1]]}};
    bool may_touch = bounds_overlap(&pair.shapes[0]->swept, &pair.shapes[1]->swept) &&
                     !are_kept_apart(world, pair.shapes[0], pair.shapes[1]);
    /* A contact is held still in the world, so it cannot be kept in a space that turns. */
    bool carried = (pair.bodies[0]->state.space | pair.bodies[1]->state.space) != TAC_NO_ID;
    if (pair.bodies[0]->state.space != pair.bodies[1]->state.space)
        tick.fall +=
            most(doorway_travel(&pair.bodies[0]->state, tick), doorway_travel(&pair.bodies[1]->state, tick));
    if (active->patch_count == 0 || !may_touch || carried ||
        !follow_patches(world, &pair, active->first_patch))
        rebuild_patches(world, &pair, active, tick, may_touch, stock);
    if (active->patch_count == 0)
        return;

    for (int side = 0; side < 2; side++)
        active->wakes |= pair.bodies[side]->state.asleep && is_dynamic(pair.bodies[side]);
    TAC_EACH_PATCH (slot, world, active->first_patch) {
        fill_terms(world, &pair, &world->manifolds.items[slot]);
        active->at_risk |= active->grounded && is_pressed_in(&pair, &world->manifolds.items[slot]);
    }
}

void tac_drop_patch(tac_world *world, tac_active_pair *active, uint32_t slot)
{
    tac_manifold *manifolds = world->manifolds.items;
    uint32_t *link = &active->first_patch;
    while (*link != slot)
        link = &manifolds[*link].next_patch;
    *link = manifolds[slot].next_patch;
    TAC_EACH_PATCH (later, world, *link)
        manifolds[later].contact.patch--;
    tac_release_manifold(world, slot);

    world->pairs.items[active->pair].first_patch = active->first_patch;
    active->point_count =
        --active->patch_count > 0 ? (uint8_t)manifolds[active->first_patch].contact.point_count : 0;
}
