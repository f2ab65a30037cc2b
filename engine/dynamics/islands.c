#include "dynamics/islands.h"

#include "dynamics/hardness.h"
#include "dynamics/locks.h"
#include "dynamics/sleep.h"
#include "solver/kernel.h"

/* In bodies, contacts and joints. A full group's rows fit a core's second cache; a large island is worth
 * sharing between threads. */
enum { FULL_GROUP = 512, LARGE_ISLAND = 1536 };

enum { AHEAD = 16 };

/* Quickening up to this is rounding: it is the square of 0.1 mm/s. */
#define STEADY TAC_FRACTION(1, 100000000)

uint64_t tac_most_small_groups(tac_census count)
{
    return (count.bodies + count.contacts + count.joints) / FULL_GROUP + 2;
}

tac_islands tac_carve_islands(tac_carver *carver, tac_census count)
{
    tac_islands islands = {0};
    islands.members = carve(carver, count.bodies, sizeof(tac_island_member));
    islands.flights = carve(carver, count.bodies, sizeof(tac_flight));
    islands.ties = carve(carver, count.contacts + count.joints, sizeof(tac_tie));
    /* A hard island has two bodies or more. */
    islands.groups = carve(carver, tac_most_small_groups(count) + count.bodies / 2, sizeof(tac_group));
    islands.bodies = carve(carver, count.bodies, sizeof(uint32_t));
    islands.contacts = carve(carver, count.contacts, sizeof(tac_link));
    islands.joints = carve(carver, count.joints, sizeof(tac_link));
    islands.joint_slots = carve(carver, count.joints, sizeof(uint32_t));
    return islands;
}

static uint32_t root_of(tac_island_member *members, uint32_t at)
{
    while (members[at].root != at)
        at = members[at].root = members[members[at].root].root;
    return at;
}

/* Returns whether any two of them differ enough in mass or speed to make an island hard. */
static bool start_members(const tac_world *world, const tac_islands *islands)
{
    const tac_body *lightest = NULL;
    const tac_body *heaviest = NULL;
    tac_fixed fastest = 0;
    for (uint32_t i = 0; i < world->awake.count; i++) {
        if (i + AHEAD < world->awake.count)
            prefetch(&world->bodies.items[world->awake.items[i + AHEAD]].state.velocity,
                     offsetof(tac_body, hash) - offsetof(tac_body, state.velocity) + TAC_CACHE_LINE / 2);
        const tac_body *body = &world->bodies.items[world->awake.items[i]];
        islands->members[i] =
            (tac_island_member){.root = i,
                                .bodies = is_dynamic(body),
                                .locked = (locks_of(world, &body->state) & TAC_LINEAR_AXES) != 0};
        if (!is_dynamic(body))
            continue;
        lightest = lightest && lightest->state.mass <= body->state.mass ? lightest : body;
        heaviest = heaviest && heaviest->state.mass >= body->state.mass ? heaviest : body;
        fastest = most(fastest, largest_part(body->state.velocity));
    }
    return lightest && (tac_outweighs(world, heaviest, lightest) ||
                        2 * fastest > world->state.hard_speed / 2 || world->pushes.count > 0);
}

/* One that the tie belongs to. */
static uint32_t member_of(const tac_tie *tie)
{
    return tie->members[tie->members[0] == TAC_NONE];
}

/* Leaves each member pointing straight at its root, and each root with its island's size. */
static void join_members(const tac_world *world, const tac_islands *islands)
{
    tac_island_member *members = islands->members;
    for (uint32_t i = 0; i < world->active.count + world->active_joints.count; i++) {
        const tac_tie *tie = &islands->ties[i];
        if (tie->count == 0)
            continue;
        tac_island_member *member = &members[member_of(tie)];
        *(i < world->active.count ? &member->contacts : &member->joints) += tie->count;
        member->hard |= tie->hard;
        member->restless |= tie->restless;
        member->bouncy |= tie->bouncy;
        if (tie->members[0] == TAC_NONE || tie->members[1] == TAC_NONE)
            continue;
        uint32_t a = root_of(members, tie->members[0]);
        uint32_t b = root_of(members, tie->members[1]);
        members[a > b ? a : b].root = a > b ? b : a;
    }

    /* A member points only at lower ones, which have been settled by the time that it is. */
    for (uint32_t i = 0; i < world->awake.count; i++) {
        tac_island_member *root = &members[members[i].root = members[members[i].root].root];
        if (root != &members[i]) {
            root->hard |= members[i].hard;
            root->restless |= members[i].restless;
            root->locked |= members[i].locked;
            root->bouncy |= members[i].bouncy;
            root->bodies += members[i].bodies;
            root->contacts += members[i].contacts;
            root->joints += members[i].joints;
        }
    }
}

static bool gets_global_solve(const tac_world *world, const tac_island_member *island)
{
    uint32_t links = island->contacts + island->joints;
    return island->hard && most(links, 2) <= world->state.max_hard_contacts;
}

static void pack_groups(const tac_world *world, tac_islands *islands, bool alone)
{
    /* Passing a bounce on solves the joints further, which must not depend on what shares their group. */
    tac_group *open_groups[2] = {NULL, NULL};
    for (uint32_t i = 0; i < world->awake.count; i++) {
        tac_island_member *island = &islands->members[i];
        if (island->root != i || island->bodies == 0)
            continue;
        bool hard = gets_global_solve(world, island);
        if ((hard || island->bodies + island->contacts + island->joints >= LARGE_ISLAND) != alone)
            continue;
        bool bouncy_joints = island->bouncy && island->joints > 0;
        tac_group *open = open_groups[bouncy_joints];
        if (alone || !open || open->body_count + open->contact_count + open->joint_count >= FULL_GROUP) {
            open = open_groups[bouncy_joints] = &islands->groups[islands->group_count++];
            *open = (tac_group){.hard = hard, .bouncy_joints = bouncy_joints};
        }
        island->group = (uint32_t)(open - islands->groups);
        open->locked |= island->locked;
        open->body_count += island->bodies;
        open->contact_count += island->contacts;
        open->joint_count += island->joints;
    }
}

/* Gives each group its part of the lists, which are then filled from empty. */
static void lay_out_groups(tac_islands *islands)
{
    tac_group next = {.bodies = islands->bodies,
                      .contacts = islands->contacts,
                      .joints = islands->joints,
                      .joint_slots = islands->joint_slots};
    for (tac_group *group = islands->groups; group < islands->groups + islands->group_count; group++) {
        tac_group sized = *group;
        *group = next;
        group->hard = sized.hard;
        group->locked = sized.locked;
        group->bouncy_joints = sized.bouncy_joints;
        next.bodies += sized.body_count;
        next.contacts += sized.contact_count;
        next.joints += sized.joint_count;
        next.joint_slots += sized.joint_count;
    }
}

static tac_group *group_of(const tac_islands *islands, uint32_t member)
{
    return &islands->groups[islands->members[islands->members[member].root].group];
}

/* `other` is for an end that is not dynamic. */
static tac_link link_of(const tac_islands *islands, const tac_tie *tie, uint32_t other)
{
    tac_link link = {.item = tie->slot, .size = tie->size};
    for (int side = 0; side < 2; side++)
        link.records[side] =
            tie->members[side] == TAC_NONE ? other : islands->members[tie->members[side]].record;
    return link;
}

static void list_contact(const tac_world *world, const tac_islands *islands, const tac_tie *tie)
{
    tac_group *group = group_of(islands, member_of(tie));
    tac_link *contact = &group->contacts[group->contact_count];
    *contact = link_of(islands, tie, tie->restless ? TAC_GUIDED : TAC_GROUND);
    for (uint32_t patch = 1; patch < tie->count; patch++) {
        contact[patch] = *contact;
        contact[patch].item = world->manifolds.items[contact[patch - 1].item].next_patch;
        contact[patch].size = (uint8_t)world->manifolds.items[contact[patch].item].contact.point_count;
    }
    group->contact_count += tie->count;
    group->guide_count += tie->restless ? tie->count : 0;
}

static void list_joint(const tac_islands *islands, const tac_tie *tie)
{
    tac_group *group = group_of(islands, member_of(tie));
    tac_link *link = &group->joints[group->joint_count];
    *link = link_of(islands, tie, TAC_GROUND);
    link->size = (uint8_t)most(1, least((tie->size + 2) / 3, TAC_MAX_POINTS));
    link->item = group->joint_count++;
    group->joint_slots[link->item] = tie->slot;
    group->joint_rows = tie->size > group->joint_rows ? tie->size : group->joint_rows;
}

void tac_find_islands(const tac_world *world, tac_islands *islands)
{
    tac_list_ties(world, islands->ties, start_members(world, islands));
    join_members(world, islands);
    pack_groups(world, islands, false);
    islands->small_count = islands->group_count;
    pack_groups(world, islands, true);
    lay_out_groups(islands);

    for (uint32_t i = 0; i < world->awake.count; i++) {
        if (islands->members[i].bodies == 0)
            continue;
        tac_group *group = group_of(islands, i);
        group->bodies[group->body_count++] = world->awake.items[i];
        islands->members[i].record = group->body_count;
    }
    for (uint32_t i = 0; i < world->active.count; i++) {
        const tac_tie *tie = &islands->ties[i];
        if (tie->count > 0)
            list_contact(world, islands, tie);
    }
    for (uint32_t i = 0; i < world->active_joints.count; i++)
        list_joint(islands, &islands->ties[world->active.count + i]);
}

void tac_mark_flights_at_risk(const tac_world *world, const tac_islands *islands)
{
    for (const tac_tie *tie = islands->ties; tie < islands->ties + world->active.count; tie++)
        for (int side = 0; side < 2 && tie->at_risk; side++)
            if (tie->members[side] != TAC_NONE)
                islands->flights[tie->members[side]].at_risk = true;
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
