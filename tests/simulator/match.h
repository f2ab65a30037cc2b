/* The simulator's stage and game, for tests that script what happens. */
#pragma once

#include "protocol/support.h"

#include "simulator/game.h"
#include "simulator/stage.h"

enum { NOTICE_TYPES = 32, CERTAINTIES = 4 };

/* It draws a frame after each sixtieth of a second. */
typedef struct actor {
    seat *seat;
    tac_session *session;
    tac_id ball;
    uint64_t heard[NOTICE_TYPES];
    tac_notice last[NOTICE_TYPES];
    uint64_t landings[CERTAINTIES]; /* of its own ball */
    tac_notice last_landing[CERTAINTIES];
} actor;

typedef struct match {
    stage *stage;
    tac_scene scene;
    tac_hooks hooks; /* they steer, if the room or a prediction is given them */
    actor actors[MOST_SEATS];
} match;

int make_match(void **state);
int free_match(void **state);
#define MATCH_TEST(test) cmocka_unit_test_setup_teardown(test, make_match, free_match)

/* Joins in lockstep over UDP, spawns a ball at rest at this z, and waits for things to settle. `prediction`
 * may be NULL. */
actor *enter(match *m, uint64_t round_trip_ms, uint32_t loss_percent, const tac_prediction *prediction,
             int z);

void play_frames(match *m, int count);
void send_command(const actor *a, tac_command command);
tac_session_stats stats_of(const actor *a);

/* The x of a body in the actor's frame. */
double drawn_x(const actor *a, tac_id body);
