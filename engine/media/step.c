#include "media/step.h"

#include "media/obstacles.h"

bool tac_prepare_media(tac_world *world)
{
    for (uint32_t i = 0; i < medium_count(world); i++) {
        const tac_medium medium = tac_medium_at(world, i);
        tac_carver needs = {0};
        medium.rules->measure(world, &medium, &needs);
        if (!tac_scratch_reserve(&world->scratch, &world->host, needs.used))
            return false;
    }
    return medium_count(world) == 0 || tac_reserve_departures(world);
}

void tac_step_media(tac_world *world)
{
    for (uint32_t i = 0; i < medium_count(world); i++) {
        tac_medium medium = tac_medium_at(world, i);
        bool whole = medium.rules->step(world, &medium, carver_of(&world->scratch));
        tac_commit_medium(world, &medium, whole);
    }
}
