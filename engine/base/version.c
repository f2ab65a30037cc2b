#include <tactus/base.h>
#include <tactus/internal/revision.h>

const char *tac_version(void)
{
    return TAC_VERSION;
}

uint32_t tac_physics_revision(void)
{
    return TAC_PHYSICS_REVISION;
}
