#include "dynamics/islands.h"

#include "dynamics/hardness.h"
#include "dynamics/sleep.h"
#include "joints/store.h"
#include "solver/kernel.h"

/* In bodies, contacts and joints. A full group's rows fit a core's second cache; a large island is worth
 * sharing between threads. */
enum { FULL_GROUP = 512, LARGE_ISLAND = 1536 };

/* Quickening up to this is rounding: it is the square of 0.1 mm/s. */
#define STEADY TAC_FRACTION(1, 100000000)

uint64_t tac_most_small_groups(tac_census count)
{
    return (count.bodies + count.contacts + count.joints) / FULL_GROUP + 1;
}

tac_islands tac_carve_islands(tac_carver *carver, tac_census count)
{
    tac_islands islands = {0};
    islands.members = carve(carver, count.bodies, sizeof(tac_island_member));
    islands.flights = carve(carver, count.bodies, sizeof(tac_flight));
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

/* The body's place among the members, or TAC_NONE if it is the world or is not dynamic. */
static uint32_t member_of(const tac_world *world, uint32_t slot)
{
    return slot != TAC_NONE && is_dynamic(&world->bodies.items[slot]) ? world->bodies.items[slot].awake_index
                                                                      : TAC_NONE;
}

/* Returns a member that the link belongs to. `is_inner` gets whether both bodies are dynamic. */
static tac_island_member *join_bodies(const tac_world *world, tac_island_member *members,
                                      const uint32_t slots[2], bool *is_inner)
{
    uint32_t ends[2] = {member_of(world, slots[0]), member_of(world, slots[1])};
    *is_inner = ends[0] != TAC_NONE && ends[1] != TAC_NONE;
    if (!*is_inner)
        return &members[ends[ends[0] == TAC_NONE]];
    uint32_t a = root_of(members, ends[0]);
    uint32_t b = root_of(members, ends[1]);
    members[a > b ? a : b].root = a > b ? b : a;
    return &members[ends[0]];
}

/* Leaves each member pointing straight at its root, and each root with its island's size. */
static void join_members(const tac_world *world, tac_island_member *members)
{
    for (uint32_t i = 0; i < world->awake.count; i++)
        members[i] =
            (tac_island_member){.root = i, .bodies = member_of(world, world->awake.items[i]) != TAC_NONE};
    bool is_inner = false;
    for (uint32_t i = 0; i < world->active.count; i++) {
        const tac_active_pair *active = &world->active.items[i];
        if (active->point_count == 0)
            continue;
        tac_island_member *member = join_bodies(world, members, active->bodies, &is_inner);
        member->contacts += active->patch_count;
        member->hard |= is_inner && tac_is_hard_contact(world, active);
    }
    for (uint32_t i = 0; i < world->active_joints.count; i++) {
        uint32_t slot = world->active_joints.items[i];
        tac_island_member *member = join_bodies(world, members, world->joints.items[slot].bodies, &is_inner);
        member->joints++;
        member->hard |= is_inner && tac_is_hard_joint(world, slot);
    }

    /* A member points only at lower ones, which have been settled by the time that it is. */
    for (uint32_t i = 0; i < world->awake.count; i++) {
        tac_island_member *root = &members[members[i].root = members[members[i].root].root];
        root->hard |= members[i].hard;
        if (root != &members[i]) {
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
    tac_group *open = NULL;
    for (uint32_t i = 0; i < world->awake.count; i++) {
        tac_island_member *island = &islands->members[i];
        if (island->root != i || island->bodies == 0)
            continue;
        bool hard = gets_global_solve(world, island);
        if ((hard || island->bodies + island->contacts + island->joints >= LARGE_ISLAND) != alone)
            continue;
        if (alone || !open || open->body_count + open->contact_count + open->joint_count >= FULL_GROUP) {
            open = &islands->groups[islands->group_count++];
            *open = (tac_group){.hard = hard};
        }
        island->group = islands->group_count - 1;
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

static void list_contact(const tac_world *world, const tac_islands *islands, const tac_active_pair *active)
{
    tac_link contact = {.item = active->pair, .size = active->point_count};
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
        contact.item = world->pairs.items[contact.item].next_patch;
        contact.size = (uint32_t)world->pairs.items[contact.item].contact.point_count;
        group->contacts[group->contact_count++] = contact;
    }
    group->guide_count += guided ? active->patch_count : 0;
    if (guided)
        islands->members[islands->members[member].root].restless = true;
}

static void list_joint(const tac_world *world, const tac_islands *islands, uint32_t slot)
{
    const tac_joint *joint = &world->joints.items[slot];
    uint32_t rows = joint_row_count(joint);
    tac_link link = {.size = (uint32_t)most(1, least((rows + 2) / 3, TAC_MAX_POINTS))};
    uint32_t member = 0;
    bool restless = joint->restless;
    for (int side = 0; side < 2; side++) {
        const tac_body *body = end_of(world, joint, side);
        if (is_dynamic_end(body)) {
            member = body->awake_index;
            link.records[side] = islands->members[member].record;
        } else {
            restless |= body && !body->state.asleep;
        }
    }
    islands->members[islands->members[member].root].restless |= restless;
    tac_group *group = group_of(islands, member);
    link.item = group->joint_count++;
    group->joints[link.item] = link;
    group->joint_slots[link.item] = slot;
    group->joint_rows = rows > group->joint_rows ? rows : group->joint_rows;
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
    for (uint32_t i = 0; i < world->active_joints.count; i++)
        list_joint(world, islands, world->active_joints.items[i]);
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
