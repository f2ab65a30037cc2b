/* Any bytes as a replay. Checksums would stop nearly every change at the door, so an input that lacks the
 * magic is taken as unwrapped records, and given good checksums and links first. */
#include "fuzz/fuzz.h"

#include <tactus/internal/evidence.h>

#include "protocol/replay_tools.h"

enum { BLOCK_LIMIT = 1 << 20, FIRST_MAGIC_BYTE = 0x89 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tac_buffer wrapped = {0};
    memory_file file = {bytes, size};
    if (size > 0 && bytes[0] != FIRST_MAGIC_BYTE) {
        wrap_replay(bytes, size, &wrapped);
        file = (memory_file){wrapped.bytes, wrapped.size};
    }
    tac_replay_source source = memory_source(&file);
    source.block_limit = BLOCK_LIMIT;
    tac_replay_part part;
    tac_replay_examine(&source, NULL, NULL, NULL, 0, &part);
    const tac_replay_report *report = &part.report;
    if (part.verdict == TAC_VERDICT_VERIFIED)
        REQUIRE(report->has_ticks && !report->position.torn && file.left == 0);
    else
        require_clear_error(report->cause.status, &report->cause);
    REQUIRE(part.signature == TAC_UNSIGNED || report->position.sealed);
    tac_buffer_free(&wrapped);
    return 0;
}
