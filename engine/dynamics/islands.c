#include "dynamics/islands.h"

#include "dynamics/sleep.h"
#include "solver/kernel.h"

/* In bodies and contacts. A full group's rows fit a core's second cache; a large island is worth
 * sharing between threads. */
enum { FULL_GROUP = 512, LARGE_ISLAND = 1536 };

/* Quickening up to this is rounding: it is the square of 0.1 mm/s. */
#define STEADY TAC_FRACTION(1, 100000000)

uint64_t tac_most_groups(uint64_t bodies, uint64_t contacts)
{
    return (bodies + contacts) / FULL_GROUP + 1;
}

tac_islands tac_carve_islands(tac_carver *carver, uint64_t bodies, uint64_t contacts)
{
    tac_islands islands = {0};
    islands.members = carve(carver, bodies, sizeof(tac_island_member));
    islands.flights = carve(carver, bodies, sizeof(tac_flight));
    islands.groups = carve(carver, tac_most_groups(bodies, contacts), sizeof(tac_group));
    islands.bodies = carve(carver, bodies, sizeof(uint32_t));
    islands.contacts = carve(carver, contacts, sizeof(tac_group_contact));
    return islands;
}

static uint32_t root_of(tac_island_member *members, uint32_t at)
{
    while (members[at].root != at)
        at = members[at].root = members[members[at].root].root;
    return at;
}

/* The body's place among the members, or TAC_NONE if it is not dynamic. */
static uint32_t member_of(const tac_world *world, uint32_t slot)
{
    const tac_body *body = &world->bodies.items[slot];
    return is_dynamic(body) ? body->awake_index : TAC_NONE;
}

/* Leaves each member pointing straight at its root, and each root with its island's size. */
static void join_members(const tac_world *world, tac_island_member *members)
{
    for (uint32_t i = 0; i < world->awake.count; i++)
        members[i] =
            (tac_island_member){.root = i, .bodies = member_of(world, world->awake.items[i]) != TAC_NONE};

    for (uint32_t i = 0; i < world->active.count; i++) {
        const tac_active_pair *active = &world->active.items[i];
        if (active->point_count == 0)
            continue;
        uint32_t a = member_of(world, active->bodies[0]);
        uint32_t b = member_of(world, active->bodies[1]);
        members[a != TAC_NONE ? a : b].contacts += active->patch_count;
        if (a == TAC_NONE || b == TAC_NONE)
            continue;
        a = root_of(members, a);
        b = root_of(members, b);
        members[a > b ? a : b].root = a > b ? b : a;
    }

    /* A member points only at lower ones, which have been settled by the time that it is. */
    for (uint32_t i = 0; i < world->awake.count; i++) {
        uint32_t root = members[i].root = members[members[i].root].root;
        if (root != i) {
            members[root].bodies += members[i].bodies;
            members[root].contacts += members[i].contacts;
        }
    }
}

static void pack_groups(const tac_world *world, tac_islands *islands, bool large)
{
    tac_group *open = NULL;
    for (uint32_t i = 0; i < world->awake.count; i++) {
        tac_island_member *island = &islands->members[i];
        if (island->root != i || island->bodies == 0 ||
            (island->bodies + island->contacts >= LARGE_ISLAND) != large)
            continue;
        if (!open || open->body_count + open->contact_count >= FULL_GROUP) {
            open = &islands->groups[islands->group_count++];
            *open = (tac_group){0};
        }
        island->group = islands->group_count - 1;
        open->body_count += island->bodies;
        open->contact_count += island->contacts;
    }
}

/* Gives each group its part of the lists, which are then filled from empty. */
static void lay_out_groups(tac_islands *islands)
{
    uint32_t *bodies = islands->bodies;
    tac_group_contact *contacts = islands->contacts;
    for (tac_group *group = islands->groups; group < islands->groups + islands->group_count; group++) {
        tac_group sized = *group;
        *group = (tac_group){.bodies = bodies, .contacts = contacts};
        bodies += sized.body_count;
        contacts += sized.contact_count;
    }
}

static tac_group *group_of(const tac_islands *islands, uint32_t member)
{
    return &islands->groups[islands->members[islands->members[member].root].group];
}

static void list_contact(const tac_world *world, const tac_islands *islands, const tac_active_pair *active)
{
    tac_group_contact contact = {.pair = active->pair, .point_count = active->point_count};
    uint32_t member = 0;
    bool guided = false;
    for (int side = 0; side < 2; side++) {
        const tac_body *body = &world->bodies.items[active->bodies[side]];
        if (is_dynamic(body)) {
            member = body->awake_index;
            contact.records[side] = islands->members[member].record;
        } else {
            guided = !body->state.asleep;
            contact.records[side] = guided ? TAC_GUIDED : TAC_GROUND;
        }
    }
    tac_group *group = group_of(islands, member);
    group->contacts[group->contact_count++] = contact;
    for (uint32_t patch = 1; patch < active->patch_count; patch++) {
        contact.pair = world->pairs.items[contact.pair].next_patch;
        contact.point_count = (uint32_t)world->pairs.items[contact.pair].contact.point_count;
        group->contacts[group->contact_count++] = contact;
    }
    group->guide_count += guided ? active->patch_count : 0;
    if (guided)
        islands->members[islands->members[member].root].restless = true;
}

void tac_find_islands(const tac_world *world, tac_islands *islands)
{
    join_members(world, islands->members);
    pack_groups(world, islands, false);
    islands->small_count = islands->group_count;
    pack_groups(world, islands, true);
    lay_out_groups(islands);

    for (uint32_t i = 0; i < world->awake.count; i++) {
        islands->flights[i].at_risk = false;
        if (islands->members[i].bodies == 0)
            continue;
        tac_group *group = group_of(islands, i);
        group->bodies[group->body_count++] = world->awake.items[i];
        islands->members[i].record = group->body_count;
    }
    for (uint32_t i = 0; i < world->active.count; i++) {
        const tac_active_pair *active = &world->active.items[i];
        if (active->point_count > 0)
            list_contact(world, islands, active);
        for (int side = 0; side < 2 && active->at_risk; side++)
            if (member_of(world, active->bodies[side]) != TAC_NONE)
                islands->flights[member_of(world, active->bodies[side])].at_risk = true;
    }
}

void tac_put_still_islands_to_sleep(tac_world *world, const tac_islands *islands)
{
    if (!world->state.sleep)
        return;
    tac_island_member *members = islands->members;
    for (uint32_t i = 0; i < world->awake.count; i++) {
        const tac_body *body = &world->bodies.items[world->awake.items[i]];
        if (body->state.still_ticks < ticks_to_sleep(world) || !is_dynamic(body))
            members[members[i].root].restless = true;
        else
            members[members[i].root].quickening += body->quickening;
    }

    for (uint32_t i = 0; i < world->awake.count; i++) {
        const tac_island_member *island = &members[members[i].root];
        if (island->restless || island->quickening > STEADY)
            continue;
        tac_body_state *body = &world->bodies.items[world->awake.items[i]].state;
        body->asleep = true;
        body->velocity = body->angular_velocity = TAC_ZERO;
    }
}
