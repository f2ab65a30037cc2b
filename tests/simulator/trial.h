/* One seed's game on a bad network, and all that must hold in it. docs/netcode.md lists the checks. */
#pragma once

#include <tactus/error.h>

/* A fault put into the server on purpose, to show that the checks notice. */
typedef enum planted_bug {
    NO_BUG,
    REPEATS_A_COMMAND, /* one that waits is queued twice */
    LOSES_A_COMMAND,   /* one that waits is answered without being applied */
    DRIFTS,            /* its world changes outside any command */
    SKIPS_ON_RESUME,   /* it drops messages that it should keep */
    PLANTED_BUGS
} planted_bug;

/* What happened, summed over trials. */
typedef struct tally {
    uint64_t ticks, verified_ticks, commands, messages, queries, events;
    uint64_t predicted_events, withdrawn_events, rollbacks;
    uint64_t partitions, resumes, crashes, takeovers, desyncs;
    uint64_t checksums; /* of each trial's last tick */
} tally;

/* False, with the first thing that went wrong in `failure`, unless every check held. */
bool run_trial(uint64_t seed, planted_bug bug, bool verbose, tally *sums, tac_error *failure);
