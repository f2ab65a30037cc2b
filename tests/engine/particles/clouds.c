#include "engine/particles/clouds.h"

#include <stdlib.h>

tac_command burst_of(uint32_t count, vec at, vec half_extents, vec velocity)
{
    tac_command command = tac_command_default(TAC_SPAWN_PARTICLES);
    command.spawn_particles.head.position = vec3_of(at);
    command.spawn_particles.emission.burst = count;
    command.spawn_particles.emission.half_extents = vec3_of(half_extents);
    command.spawn_particles.emission.velocity = vec3_of(velocity);
    return command;
}

cloud cloud_of(const tac_world *world, tac_id medium)
{
    tac_medium_info info = tac_medium_info_default();
    assert_that(tac_world_find_medium(world, (tac_ref){medium, NULL}, &info));
    cloud seen = {.count = info.point_count,
                  .gone = info.points_gone,
                  .at = until_test_ends(calloc(info.point_count + 1, sizeof(vec)), free),
                  .low = V(1e9, 1e9, 1e9),
                  .high = V(-1e9, -1e9, -1e9)};
    for (uint32_t i = 0; i < info.point_count; i++) {
        tac_vec3 point;
        tac_world_medium_points(world, medium, i, 1, &point);
        if (point.x == TAC_ABSENT)
            continue;
        vec at = seen.at[seen.living++] = vec_of(point);
        seen.mean = plus(seen.mean, times(minus(at, seen.mean), 1.0L / seen.living));
        for (int axis = 0; axis < 3; axis++) {
            seen.low.part[axis] = fminl(seen.low.part[axis], at.part[axis]);
            seen.high.part[axis] = fmaxl(seen.high.part[axis], at.part[axis]);
        }
    }
    return seen;
}

vec velocity_in_next_tick(tac_world *world, tac_id medium)
{
    vec before = cloud_of(world, medium).mean;
    step(world, 1);
    return times(minus(cloud_of(world, medium).mean, before), 60);
}

real top_speed_in_next_tick(tac_world *world, tac_id medium)
{
    const cloud before = cloud_of(world, medium);
    step(world, 1);
    const cloud after = cloud_of(world, medium);
    real fastest = 0;
    for (uint32_t i = 0; i < after.living; i++)
        fastest = fmaxl(fastest, 60 * norm(minus(after.at[i], before.at[i])));
    return fastest;
}
