/* Any bytes as a saved world. One that loads must step safely, and save and load again. */
#include "fuzz/fuzz.h"
#include "fuzz/world_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tac_world *world = NULL;
    tac_error error;
    tac_status status = tac_world_load(bytes, size, NULL, &world, &error);
    if (status == TAC_OK)
        require_steps_like_its_saved_twin(world, 3);
    else
        require_clear_error(status, &error);
    tac_world_destroy(world);
    return 0;
}
