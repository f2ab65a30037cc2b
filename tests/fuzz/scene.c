/* Any bytes as a scene file. One that reads must build state 0 or say why not, and then answer its queries of
 * that state. */
#include "fuzz/fuzz.h"

#include <tactus/internal/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tac_scene scene;
    tac_world *world = NULL;
    tac_error error;
    tac_status status = tac_scene_read(bytes, size, &scene, &error);
    if (status == TAC_OK)
        status = tac_scene_build(&scene, NULL, NULL, &world, &error);
    if (status != TAC_OK)
        require_clear_error(status, &error);
    for (uint32_t i = 0; world && i < scene.query_count && scene.queries[i].tick == 0; i++) {
        tac_hit hits[4];
        tac_answer answer = tac_answer_into(hits, 4);
        REQUIRE(tac_world_query(world, &scene.queries[i].query, &answer, NULL) == TAC_OK);
    }
    tac_world_destroy(world);
    tac_scene_free(&scene);
    return 0;
}
