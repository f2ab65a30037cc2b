/* Any bytes as a MessagePack command. One that decodes must survive its compact spelling unchanged. */
#include "fuzz/fuzz.h"

#include <tactus/internal/codec.h>

static tac_status decode(const uint8_t *bytes, size_t size, tac_arena *arena, tac_command *command,
                         tac_error *error)
{
    tac_node node;
    size_t used = arena->used;
    tac_status status = tac_unpack(bytes, size, arena, &node, error);
    REQUIRE(arena->used - used <= 24 * size);
    return status == TAC_OK ? tac_command_decode(&node, arena, command, error) : status;
}

static void require_round_trip(const tac_command *command, tac_arena *arena)
{
    tac_buffer first = {0};
    tac_buffer second = {0};
    tac_command decoded;
    tac_command copy;
    REQUIRE(tac_command_encode(&first, command, NULL) == TAC_OK);
    REQUIRE(decode(first.bytes, first.size, arena, &decoded, NULL) == TAC_OK);
    REQUIRE(tac_command_copy(&decoded, arena, &copy, NULL) == TAC_OK);
    REQUIRE(tac_command_encode(&second, &copy, NULL) == TAC_OK);
    REQUIRE(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0);
    tac_buffer_free(&first);
    tac_buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tac_arena arena = {0};
    tac_command command;
    tac_error error;
    tac_status status = decode(bytes, size, &arena, &command, &error);
    if (status == TAC_OK)
        require_round_trip(&command, &arena);
    else
        require_clear_error(status, &error);
    tac_arena_free(&arena);
    return 0;
}
