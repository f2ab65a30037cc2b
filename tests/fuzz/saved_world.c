/* Any bytes as a saved world. One that loads must step safely, and save and load again.
 *
 * A saved world ends in its checksum and a hash of its bytes, which would stop nearly every change at the
 * door. Anyone can work both out, so this does too. */
#include "fuzz/fuzz.h"
#include "fuzz/world_checks.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "state/saved_format.h"

static uint64_t last_checksum;

/* The linker's --wrap sends the loader's call here, which gives away the checksum that it expects. */
uint64_t real_checksum(const tac_world *world) __asm__("__real_tac_world_checksum");
uint64_t overheard_checksum(const tac_world *world) __asm__("__wrap_tac_world_checksum");

uint64_t overheard_checksum(const tac_world *world)
{
    last_checksum = real_checksum(world);
    return last_checksum;
}

static tac_status load_with_checksum(uint8_t *bytes, size_t size, uint64_t checksum, tac_world **world,
                                     tac_error *error)
{
    if (size >= sizeof(tac_saved_trailer)) {
        memcpy(bytes + size - sizeof(tac_saved_trailer), &checksum, sizeof checksum);
        uint64_t hash = XXH3_64bits(bytes, size - sizeof hash);
        memcpy(bytes + size - sizeof hash, &hash, sizeof hash);
    }
    return tac_world_load(bytes, size, NULL, world, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    uint8_t *mended = malloc(size);
    REQUIRE(mended != NULL);
    memcpy(mended, bytes, size);
    tac_world *world = NULL;
    tac_error error;
    last_checksum = 0;
    tac_status status = load_with_checksum(mended, size, 0, &world, &error);
    if (status != TAC_OK && last_checksum != 0)
        status = load_with_checksum(mended, size, last_checksum, &world, &error);
    if (status == TAC_OK)
        require_steps_like_its_saved_twin(world, 3);
    else
        require_clear_error(status, &error);
    tac_world_destroy(world);
    free(mended);
    return 0;
}
