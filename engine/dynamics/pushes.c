#include "dynamics/pushes.h"

#include "state/rows.h"

static bool has_pushers(const tac_world *world)
{
    static const tac_kind_number pushers[] = {TAC_KIND_FIELD, TAC_KIND_CHARACTER, TAC_KIND_WHEEL,
                                              TAC_KIND_BONE, TAC_KIND_WAVES};
    for (uint32_t i = 0; i < TAC_COUNT_OF(pushers); i++)
        if (row_count(world, pushers[i]) > 0)
            return true;
    return false;
}

bool tac_reserve_pushes(tac_world *world)
{
    return !has_pushers(world) || TAC_RESERVE(&world->host, world->pushes, world->by_id.count);
}

void tac_clear_pushes(tac_world *world)
{
    world->pushes.count = has_pushers(world) ? world->awake.count : 0;
    for (uint32_t i = 0; i < world->pushes.count; i++)
        world->pushes.items[i] = (tac_push){0};
}

void tac_push_at(const tac_world *world, const tac_body *body, tac_vec3 acceleration, tac_vec3 lever)
{
    tac_push *push = push_on(world, body);
    acceleration = limit_length(acceleration, TAC_LARGEST_PUSH);
    push->acceleration = limit_length(add(push->acceleration, acceleration), TAC_LARGEST_PUSH);
    push->moment =
        limit_length(add(push->moment, limit_length(cross_saturated(lever, acceleration), TAC_LARGEST_PUSH)),
                     TAC_LARGEST_PUSH);
}

tac_fixed tac_response_at(const tac_body *body, const tac_axes *principal, tac_vec3 lever, tac_vec3 direction,
                          tac_vec3 *spin)
{
    tac_vec3 arm = scale_each(into_frame(principal, cross(lever, direction)), body->inverse_gyration);
    *spin = out_of_frame(principal, scale_each(arm, body->inverse_gyration));
    return TAC_ONE + dot(arm, arm);
}
