#include "solver/workspace.h"

#include "solver/hard.h"

enum { PARTS = 32 };

static tac_lanes carve_lanes(tac_carver *carver, uint64_t records, uint64_t links, size_t lane_size)
{
    uint64_t padding = links < TAC_COLOUR_COUNT ? links : TAC_COLOUR_COUNT;
    uint64_t count = links + padding * (TAC_WIDEST_BLOCK - 1);
    tac_lanes lanes = {.lane_size = lane_size};
    lanes.colours = carve(carver, records, sizeof(uint32_t));
    lanes.links = carve(carver, count, sizeof(tac_link));
    lanes.blocks = carve(carver, count, lane_size);
    return lanes;
}

tac_workspace tac_carve_workspace(tac_carver *carver, const tac_group *group)
{
    uint64_t records = (uint64_t)group->body_count + group->guide_count + 1;
    uint64_t jointed = group->joint_count > 0 ? group->body_count + 1 : 1;
    tac_workspace space = {0};
    space.movers.movers = carve(carver, records - 1, sizeof(tac_mover));
    space.movers.outsets = carve(carver, group->body_count, sizeof(tac_outset));
    space.movers.forces = carve(carver, records, sizeof(tac_mover_forces));
    space.movers.only_falls = carve(carver, records, sizeof(bool));
    space.movers.unpushed = carve(carver, records, sizeof(tac_body_record));
    space.movers.speeds = carve(carver, records, sizeof(tac_body_record));
    space.movers.moves = carve(carver, records, sizeof(tac_body_record));
    space.movers.frames = carve(carver, records, sizeof(tac_arm_frame));
    space.movers.rotations = carve(carver, jointed, sizeof(tac_packed_rotation));
    space.movers.inverse_frames = carve(carver, jointed, sizeof(tac_arm_frame));
    space.joint_job.balls = carve(carver, group->joint_count, sizeof(tac_ball_terms));
    space.joint_job.terms = carve(carver, group->joint_count, sizeof(tac_joint_terms));
    space.joint_job.drives =
        carve(carver, (uint64_t)group->joint_count * group->joint_rows, sizeof(tac_drive_terms));
    space.bins = carve(carver, (uint64_t)group->contact_count + group->joint_count, sizeof(uint8_t));
    space.lanes[TAC_CONTACTS] = carve_lanes(carver, records, group->contact_count, TAC_BYTES_PER_LANE);
    space.lanes[TAC_JOINTS] = carve_lanes(carver, records, group->joint_count, joint_lane_size(group));
    space.lanes[TAC_BALLS] = carve_lanes(carver, records, group->joint_count, TAC_BALL_BYTES);
    space.movers.colours = space.lanes[TAC_CONTACTS].colours;
    space.movers.ball_colours = space.lanes[TAC_BALLS].colours;
    space.movers.row_colours = space.lanes[TAC_JOINTS].colours;
    space.hard = carve(carver, group->hard ? tac_hard_island_size(group) : 0, 1);
    return space;
}

uint64_t tac_size_of_workspace(const tac_group *group)
{
    tac_carver carver = {0};
    tac_carve_workspace(&carver, group);
    return carver.used;
}

static tac_group group_of_size(uint64_t bodies, uint64_t contacts, uint64_t joints)
{
    return (tac_group){.body_count = (uint32_t)bodies,
                       .contact_count = (uint32_t)contacts,
                       .guide_count = (uint32_t)contacts,
                       .joint_count = (uint32_t)joints,
                       .joint_rows = TAC_MOST_JOINT_ROWS};
}

static uint64_t at_most(uint64_t count, uint64_t limit)
{
    return count < limit ? count : limit;
}

uint64_t tac_most_workspace(const tac_world *world, tac_census count)
{
    const tac_group all = group_of_size(count.bodies, count.contacts, count.joints);
    /* Each group has a record for the ground, and fills up its own colours. */
    const tac_group padding =
        group_of_size(0, at_most(count.contacts, TAC_COLOUR_COUNT), at_most(count.joints, TAC_COLOUR_COUNT));
    uint64_t cap = world->state.max_hard_contacts;
    const tac_group hardest = group_of_size(at_most(count.bodies, cap + 1), at_most(count.contacts, cap),
                                            at_most(count.joints, cap));
    return tac_size_of_workspace(&all) + tac_hard_island_size(&hardest) +
           tac_most_small_groups(count) *
               (tac_size_of_workspace(&padding) + (uint64_t)PARTS * TAC_CACHE_LINE);
}
