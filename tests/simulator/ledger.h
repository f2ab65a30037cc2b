/* What a trial knows: what each player has sent and heard, and what the server really did. */
#pragma once

#include "simulator/stage.h"
#include "simulator/trial.h"

enum { MOST_PLAYERS = 4 };

/* A command or game message. It carries its place in the list, so it is known by content and not by any
 * number that the protocol gave it. */
typedef struct deed {
    bool is_message, answered, accepted;
    uint32_t life; /* of its sender */
    uint64_t sequence, tick;
    uint32_t times; /* that the witness saw it happen */
    uint64_t seen_at;
    uint8_t heard_by[MOST_PLAYERS];
} deed;

typedef struct true_tick {
    uint64_t checksum, events; /* the second is a hash */
} true_tick;

typedef struct player {
    struct trial *trial;
    seat *seat;
    tac_join join;
    tac_prediction prediction;
    uint64_t starts_at, next_frame;
    char secret[TAC_SECRET_LENGTH + 1]; /* on its disk */
    tac_id ball;

    /* The rest is of one process. */
    uint32_t life;
    bool joined, corrupted, input_arrived;
    uint64_t first_tick, last_tick;
    TAC_LIST(uint64_t) events;       /* a hash for each tick */
    TAC_LIST(uint8_t) verdicts;      /* for each predicted event */
    uint64_t unsure_from, unsure_to; /* ticks that it got wrong, or never played */
    size_t awaited_verdicts;
    uint64_t open_queries, first_query; /* the second is 0 until it has sent one */
} player;

typedef struct trial {
    stage *stage;
    tac_hooks hooks, client_hooks;
    player players[MOST_PLAYERS];
    size_t player_count;
    uint32_t lives;
    TAC_LIST(deed) deeds;
    TAC_LIST(true_tick) truth;
    tac_peer *witness;  /* a lockstep backend with a perfect link */
    uint64_t witnessed; /* its last tick */
    tac_arena arena;
    tally *sums;
    tac_error failure; /* the first */
} trial;

#define CHECK(t, holds, ...)                                              \
    do {                                                                  \
        if (!(holds) && (t)->failure.status == TAC_OK)                    \
            tac_fail(&(t)->failure, TAC_ERROR_DESYNC, NULL, __VA_ARGS__); \
    } while (0)

/* ---- witness.c ---- */

void witness_join(trial *t);
void witness_listen(trial *t);
void witness_step(void *context, const tac_world *world, tac_rules *rules);
uint64_t event_hash(const tac_event *event);

/* ---- player.c ---- */

/* Starts it when it is due, and draws its frames. While `busy` it acts at random too. */
void player_run(player *p, bool busy);
void player_look(player *p);
void player_crash(player *p);
void player_corrupt(player *p);

/* Whether all that it sent has been dealt with. */
bool player_is_settled(player *p);

/* ---- hearing.c ---- */

void player_hear(seat *place, const tac_notice *notice);

/* At the end of a process's life, with all up to this tick heard. */
void player_audit(player *p, uint64_t tick);
