/* What all of a server's parts share: its limits, its log and the time. Only the loop's thread uses it. */
#pragma once

#include <tactus/internal/evidence.h>
#include <tactus/server.h>

#include "base/bucket.h"
#include "base/durations.h"
#include "base/tally.h"

typedef struct tac_context {
    tac_limits limits;
    uint64_t now;

    /* Leaves out the time for which the process stood still, so that no client is blamed for it. */
    uint64_t awake;

    uint64_t date; /* seconds since 1970, by which tokens are judged; it may jump either way */

    /* These never change, so rooms' workers read the key too. */
    bool signs;
    tac_signing_key signing_key;
    uint32_t receipt_seconds;

    void (*log)(void *context, tac_log_level level, const char *line);
    void *log_context;
    tac_bucket log_bucket;
    uint64_t unlogged;

    tac_tally tally;
} tac_context;

/* It must be set at least this often. A longer gap counts as a pause. */
#define TAC_LONGEST_GAP (500 * TAC_MILLISECOND)

tac_status tac_context_init(tac_context *context, const tac_server_config *config, uint64_t now,
                            tac_error *error);
void tac_context_set_time(tac_context *context, uint64_t now);

void tac_log_line(tac_context *context, tac_log_level level, const char *line);

/* Whether a line that others can cause at will may be logged now. */
bool tac_log_admits(tac_context *context);

/* Says how many lines were left out, if any. */
void tac_log_report_unlogged(tac_context *context);

/* These take the format of tac_fail, which escapes what users wrote. */
#define TAC_LOG(context, level, ...)                    \
    do {                                                \
        tac_error log_line;                             \
        tac_fail(&log_line, TAC_OK, NULL, __VA_ARGS__); \
        tac_log_line(context, level, log_line.message); \
    } while (0)

#define TAC_LOG_LIMITED(context, level, ...)      \
    do {                                          \
        if (tac_log_admits(context))              \
            TAC_LOG(context, level, __VA_ARGS__); \
    } while (0)

/* Names a member of the config as the place of a failure that has none. Returns `status`. */
tac_status tac_blame_setting(tac_status status, const char *member, tac_error *error);
