#include "engine/waves/ponds.h"

#include <stdlib.h>

tac_command pond_of(real length, real width, real spacing, real depth)
{
    tac_command command = tac_command_default(TAC_SPAWN_WAVES);
    command.spawn_waves.size[0] = fixed_of(length);
    command.spawn_waves.size[1] = fixed_of(width);
    command.spawn_waves.spacing = fixed_of(spacing);
    command.spawn_waves.depth = fixed_of(depth);
    return command;
}

tac_command undamped(tac_command pond)
{
    pond.spawn_waves.damping = pond.spawn_waves.smoothing = 0;
    return pond;
}

surface surface_of(const tac_world *world, tac_id medium)
{
    tac_medium_info info = tac_medium_info_default();
    assert_that(tac_world_find_medium(world, (tac_ref){medium, NULL}, &info));
    uint32_t count = info.cells[0] * info.cells[1] * info.cells[2];
    tac_fixed *values = until_test_ends(calloc(count, sizeof *values), free);
    assert_int_equal(tac_world_medium_cells(world, medium, 0, count, values), count);
    surface seen = {info.cells[0],
                    info.cells[2],
                    real_of(info.spacing),
                    vec_of(info.low),
                    until_test_ends(calloc(count, sizeof(real)), free),
                    0,
                    -1e9,
                    1e9};
    for (uint32_t i = 0; i < count; i++) {
        seen.heights[i] = seen.low.y + real_of(values[i]);
        seen.mean += seen.heights[i];
        seen.highest = fmaxl(seen.highest, seen.heights[i]);
        seen.lowest = fminl(seen.lowest, seen.heights[i]);
    }
    seen.mean /= count;
    assert_below(seen.highest, real_of(info.high.y));
    return seen;
}

real height_at(const surface *seen, real x, real z)
{
    return seen->heights[(uint32_t)((z - seen->low.z) / seen->spacing) * seen->columns +
                         (uint32_t)((x - seen->low.x) / seen->spacing)];
}

real crest_past(const surface *seen, real from)
{
    real moment = 0;
    real weight = 0;
    for (uint32_t i = 0; i < seen->columns; i++) {
        real x = seen->low.x + (i + 0.5L) * seen->spacing;
        real square = x > from && seen->heights[i] > 0 ? powl(seen->heights[i], 2) : 0;
        moment += square * x;
        weight += square;
    }
    return moment / weight;
}

void push_water(tac_world *world, tac_id medium, vec at, real radius, vec velocity)
{
    tac_command command = tac_command_default(TAC_PUSH_MEDIUM);
    command.push_medium =
        (tac_push_medium){{medium, NULL}, vec3_of(at), fixed_of(radius), vec3_of(velocity), 0};
    apply(world, command);
}

tac_shape with_density(tac_shape shape, real density)
{
    shape.density = fixed_of(density);
    return shape;
}
