/* Verifying a replay. docs/replays.md says what that shows. Link tactus::replay. */
#pragma once

#include <string.h>

#include <tactus/error.h>
#include <tactus/host.h>

/* The most that a block may hold, decompressed, unless the reader is given another limit. */
#define TAC_REPLAY_BLOCK_LIMIT (UINT64_C(1) << 30)

typedef struct tac_replay_source {
    /* Fills `bytes`, and returns less than `size` only at the end. */
    size_t (*read)(void *context, void *bytes, size_t size);
    void *context;
    uint64_t block_limit; /* 0 for TAC_REPLAY_BLOCK_LIMIT */
} tac_replay_source;

enum { TAC_CHAIN_SIZE = 32 };

typedef struct tac_replay_position {
    uint64_t offset;               /* where the record last read, or the one that failed, starts */
    bool sealed;                   /* the seal has been read, and holds */
    bool torn;                     /* the bytes ran out inside a record, as a crash leaves them */
    uint8_t chain[TAC_CHAIN_SIZE]; /* the hash that closed the last block */
    bool continues;                /* the seal says that the match goes on in another part */
} tac_replay_position;

typedef enum tac_verdict {
    TAC_VERDICT_VERIFIED,
    TAC_VERDICT_DIVERGED,       /* the simulation differs at `differing_tick` */
    TAC_VERDICT_DAMAGED,        /* at `position.offset` */
    TAC_VERDICT_OTHER_REVISION, /* the bytes hold, but this build cannot simulate them */
    TAC_VERDICT_UNREADABLE      /* not a replay, a later format, past the limit, or out of memory */
} tac_verdict;

typedef struct tac_replay_report {
    uint32_t size;
    uint32_t physics_revision;
    bool has_ticks;                 /* the first keyframe was good, so the next two mean something */
    uint64_t first_tick, last_tick; /* the good ones */
    uint64_t checksum;              /* of `last_tick` */
    uint64_t differing_tick;
    uint64_t keyframes, applied, refused, joins;
    tac_replay_position position;
    tac_error cause; /* of any verdict but the first */

    /* After a divergence, the simulation runs on to the next keyframe to name a field that differs. The
     * status is TAC_OK if there was none to compare with. */
    uint64_t compared_tick;
    tac_error difference;

    /* The chain is checked to the end. If it then breaks, the file was changed and the physics is not at
     * fault. The status is TAC_OK if it holds. */
    tac_error later_damage;
} tac_replay_report;

static inline tac_replay_report tac_replay_report_default(void)
{
    tac_replay_report report;
    memset(&report, 0, sizeof report);
    report.size = sizeof report;
    return report;
}

/* Simulates the replay again and compares every checksum, refusal and keyframe. `host` may be NULL.
 * With a `parallel_for`, and no allocator or `on_stage`, the stretches between keyframes are simulated at the
 * same time. The report is the same. */
TAC_API tac_verdict tac_replay_verify(const tac_replay_source *source, const tac_host *host,
                                      tac_replay_report *report);
