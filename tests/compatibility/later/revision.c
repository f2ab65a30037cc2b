/* Makes a program into that of a later release with other physics. It takes the place of the engine's
 * base/version.c, and the linker sends every step through it. */
#include <tactus/internal/revision.h>
#include <tactus/internal/world.h>

const char *tac_version(void)
{
    return TAC_VERSION;
}

uint32_t tac_physics_revision(void)
{
    return TAC_PHYSICS_REVISION + 1;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
tac_status __real_tac_world_step_in(tac_world *world, tac_borrowed memory, tac_error *error);
tac_status __wrap_tac_world_step_in(tac_world *world, tac_borrowed memory, tac_error *error);
tac_status __wrap_tac_world_step(tac_world *world, tac_error *error);

/* No tick then has the checksum that it had, so nothing can get away with simulating an earlier match. */
tac_status __wrap_tac_world_step_in(tac_world *world, tac_borrowed memory, tac_error *error)
{
    tac_command retune = tac_command_default(TAC_SET_WORLD);
    retune.set_world.bounce_speed = TAC_FRACTION(1, 3) + (tac_fixed)(tac_world_tick(world) % 2);
    tac_status status = tac_world_apply(world, &retune, NULL, error);
    return status == TAC_OK ? __real_tac_world_step_in(world, memory, error) : status;
}

tac_status __wrap_tac_world_step(tac_world *world, tac_error *error)
{
    return __wrap_tac_world_step_in(world, (tac_borrowed){NULL, 0}, error);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
