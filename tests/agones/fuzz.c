/* Replies of the Agones sidecar. */
#include "fuzz/fuzz.h"

#include "agones/record.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tac_arena arena = {0};
    tac_node body;
    tac_agones_record record = {0};
    tac_error error;
    tac_status status = tac_agones_parse_reply(bytes, size, &arena, &body, &error);
    if (status == TAC_OK)
        status = tac_agones_read_counter(&body, &record, &error);
    if (status == TAC_OK) {
        REQUIRE(record.count <= INT64_MAX && record.capacity <= INT64_MAX);
        status = tac_agones_read_server(&body, &record, &error);
    }
    if (status != TAC_OK)
        require_clear_error(status, &error);
    tac_arena_free(&arena);
    return 0;
}
