#include "fuzz/world_checks.h"

#include <tactus/internal/buffer.h>

#include "fuzz/fuzz.h"

static void require_ok(tac_status status, const tac_error *error)
{
    if (status != TAC_OK)
        fprintf(stderr, "%s: %s\n", error->field, error->message);
    REQUIRE(status == TAC_OK);
}

void require_steps_like_its_saved_twin(tac_world *world, int steps)
{
    tac_buffer saved = {0};
    tac_buffer_append_world(&saved, world);
    tac_host portable = tac_host_default();
    portable.portable = true;
    tac_world *twin = NULL;
    tac_error error;
    require_ok(tac_world_load(saved.bytes, saved.size, &portable, &twin, &error), &error);
    for (int i = 0; i < steps; i++) {
        tac_status status = tac_world_step(world, NULL);
        REQUIRE(tac_world_step(twin, NULL) == status);
    }
    require_ok(tac_world_diff(world, twin, &error), &error);
    REQUIRE(tac_world_checksum(world) == tac_world_checksum(twin));
    REQUIRE(tac_world_checksum(world) == tac_world_recompute_checksum(world));
    tac_world_destroy(twin);
    tac_buffer_free(&saved);
}
