/* What a lockstep client knows of a desync, as one file. docs/netcode.md gives the format. */
#pragma once

#include <tactus/internal/wire.h>

typedef struct tac_desync_report {
    uint64_t tick;            /* the first whose checksums differed */
    tac_bytes client, server; /* saved worlds, both of that tick or of one soon after */
} tac_desync_report;

TAC_API void tac_desync_report_write(tac_buffer *out, const tac_desync_report *report);

/* Whether the bytes start as a report does. */
TAC_API bool tac_is_desync_report(const void *bytes, size_t size);

/* The worlds point into `bytes`; tac_world_load checks them. */
TAC_API tac_status tac_desync_report_read(const void *bytes, size_t size, tac_desync_report *report,
                                          tac_error *error);
