/* Simulating a run of items that starts with a keyframe. */
#pragma once

#include "replay/witness.h"

/* Starts zeroed, but for the host and `simulating`. Its owner destroys the world. */
typedef struct tac_verifier {
    const tac_host *host;
    const tac_replay_witness *witness; /* may be NULL */
    bool simulating;
    tac_world *world;
    bool diverged;
    tac_error divergence;
    tac_replay_report report;
} tac_verifier;

/* A divergence is noted, and is no failure. */
tac_status tac_verifier_take(tac_verifier *verify, const tac_replay_item *item, tac_error *error);

/* Takes every item that is left, even when there is nothing more to simulate, to check the chain. It sets the
 * report's position. */
tac_status tac_verifier_take_all(tac_verifier *verify, tac_replay_reader *reader, tac_error *error);

/* Shows the witness the world with which reading has come to the end. */
void tac_verifier_finish(const tac_verifier *verify, const tac_world *world);

/* tac_replay_verify, with a witness or NULL. */
tac_verdict tac_verify_before(const tac_replay_witness *witness, const tac_replay_source *source,
                              const tac_host *host, tac_replay_report *report);

/* ---- stretches.c ---- */

/* Whether the host has threads, and nothing that only one of them may call. */
bool tac_host_can_spread(const tac_host *host);

/* Leaves `verify` and its report's position as taking the items one by one would, but simulates the stretches
 * between keyframes at the same time. It holds about `budget` bytes of records at once. */
tac_status tac_verify_in_stretches(tac_verifier *verify, tac_replay_reader *reader, size_t budget,
                                   tac_error *error);
