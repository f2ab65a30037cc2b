/* The engine with no server: drops a crate, rolls the world back, and arrives at the same bits again. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <tactus/convert.h>
#include <tactus/world.h>

static void check(tac_status status, const tac_error *error)
{
    if (status != TAC_OK) {
        fprintf(stderr, "%s: %s\n", error->field, error->message);
        exit(1);
    }
}

static void spawn(tac_world *world, const char *name, tac_body_type type, tac_shape shape, double height)
{
    tac_error error;
    tac_command command = tac_command_default(TAC_SPAWN);
    command.spawn.name = name;
    command.spawn.type = type;
    command.spawn.position = tac_vector(0, height, 0);
    command.spawn.shapes = &shape;
    command.spawn.shape_count = 1;
    check(tac_world_apply(world, &command, NULL, &error), &error);
}

static uint64_t play(tac_world *world, int ticks)
{
    tac_error error;
    for (int tick = 0; tick < ticks; tick++)
        check(tac_world_step(world, &error), &error);
    tac_body_info crate = tac_body_info_default();
    tac_world_find_body(world, (tac_ref){.name = "crate"}, &crate);
    printf("tick %" PRIu64 ": y %.3f, checksum %016" PRIx64 "\n", tac_world_tick(world),
           tac_to_double(crate.position.y), tac_world_checksum(world));
    return tac_world_checksum(world);
}

int main(void)
{
    tac_error error;
    tac_world *world;
    tac_world *earlier;
    check(tac_world_create(NULL, NULL, &world, &error), &error);
    check(tac_world_create(NULL, NULL, &earlier, &error), &error);

    tac_shape box = tac_shape_default(TAC_BOX);
    box.half_extents = tac_vector(0.5, 0.5, 0.5);
    spawn(world, "ground", TAC_STATIC, tac_shape_default(TAC_PLANE), 0);
    spawn(world, "crate", TAC_DYNAMIC, box, 5);

    play(world, 30);
    check(tac_world_copy(earlier, world, &error), &error);
    uint64_t first = play(world, 90);
    check(tac_world_copy(world, earlier, &error), &error);
    uint64_t second = play(world, 90);

    tac_world_destroy(earlier);
    tac_world_destroy(world);
    return first != second;
}
