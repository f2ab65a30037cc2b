/* What a game may read of a world's bodies. */
#include "commands/record.h"
#include "dynamics/body.h"
#include "media/medium.h"
#include "spaces/spaces.h"
#include "state/directory.h"
#include "state/text_heap.h"

uint64_t tac_world_tick(const tac_world *world)
{
    return world->state.tick;
}

uint32_t tac_world_body_count(const tac_world *world)
{
    return world->by_id.count;
}

static bool describe_body(const tac_world *world, uint32_t slot, tac_body_info *info)
{
    if (slot == TAC_NONE)
        return false;
    const tac_body_state *body = &world->bodies.items[slot].state;
    tac_body_info own = {.type = (tac_body_type)body->type,
                         .id = body->id,
                         .name = name_or_null(world, body->name),
                         .position = origin_of(body),
                         .rotation = body->rotation,
                         .velocity = body->velocity,
                         .angular_velocity = body->angular_velocity,
                         .centre_of_mass = body->centre,
                         .mass = body->mass,
                         .shape_count = body->shape_count,
                         .asleep = body->asleep,
                         .revision = body->revision,
                         .space = body->space};
    if (body->space != TAC_NO_ID) {
        const tac_body_state *host = &living_body(world, body->space)->state;
        own.velocity = add(own.velocity, tac_frame_velocity(world, body->space, body->centre));
        own.angular_velocity = add(own.angular_velocity, host->angular_velocity);
        own.asleep &= host->asleep;
    }
    tac_hand_out(info, &own, sizeof own);
    return true;
}

bool tac_world_body_at(const tac_world *world, uint32_t index, tac_body_info *info)
{
    return index < world->by_id.count && describe_body(world, world->by_id.items[index], info);
}

bool tac_world_find_body(const tac_world *world, tac_ref body, tac_body_info *info)
{
    return describe_body(world, tac_find_body(world, body), info);
}

tac_id tac_world_resolve(const tac_world *world, tac_object_kind kind, tac_ref ref)
{
    if (kind == TAC_OBJECT_MEDIUM)
        return tac_resolve_medium(world, ref);
    uint32_t slot = tac_find_object(world, kind, ref);
    if (slot == TAC_NONE)
        return TAC_NO_ID;
    return kind == TAC_OBJECT_BODY ? world->bodies.items[slot].state.id : world->joints.items[slot].state.id;
}

uint32_t tac_world_issued_count(const tac_world *world, uint32_t issuer)
{
    if (issuer > TAC_MAX_ISSUER)
        return 0;
    return tac_place_of_id(world, TAC_OBJECT_BODY, tac_make_id(issuer + 1, 0)) -
           tac_place_of_id(world, TAC_OBJECT_BODY, tac_make_id(issuer, 0));
}
