/* The real hub, room, UDP endpoint and sessions in one process, on a virtual clock and a seeded network.
 * Times are microseconds. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include <tactus/internal/carrier.h>
#include <tactus/internal/impairment.h>

#include "determinism/dice.h"
#include "hub/udp_endpoint.h"

#define MILLISECONDS UINT64_C(1000)
#define SECONDS UINT64_C(1000000)

enum { MOST_SEATS = 12, PIPES_A_SEAT = 4 };

typedef struct stage stage;
typedef struct seat seat;

/* A TCP connection. One that its client has given up stays half open, and still delivers what was sent. */
typedef struct stream_pipe {
    tac_impairment *up, *down;
    tac_peer *peer; /* NULL once the server has closed it */
} stream_pipe;

/* A client's machine and its way to the server. It outlives the sessions that run on it. */
struct seat {
    stage *stage;
    bool udp;
    tac_impairment_config network; /* each way */
    uint64_t cut_until;            /* nothing passes before it */
    uint64_t clock_offset;         /* its clock is not the server's */
    void (*hear)(seat *seat, const tac_notice *notice);
    void *owner;

    tac_session *session; /* NULL while none runs */
    uint32_t link_number;
    tac_carrier carrier;
    tac_impairment *up, *down;
    stream_pipe pipes[PIPES_A_SEAT];
    uint32_t dials;
    uint64_t datagrams_down, bytes_down; /* as the server sent them */
};

/* Change the settings between stage_create and stage_open. */
struct stage {
    seeded_dice dice;
    tac_limits limits;
    tac_room_config room_config;
    uint64_t step;         /* by which the clock moves */
    uint64_t slowest_work; /* a turn or a round takes up to this long on its worker */
    bool verbose;          /* prints the server's log */

    uint64_t now, next_sweep, turn_began, turn_ends, round_ends;
    tac_hub hub;
    tac_room *room;
    tac_udp_endpoint endpoint;
    seat seats[MOST_SEATS];
    size_t seat_count;
    tac_buffer bytes;
};

/* These abort if memory runs out. */
stage *stage_create(uint64_t seed);
void stage_open(stage *s, const tac_scene *scene);
void stage_destroy(stage *s);
void stage_step(stage *s);
void stage_run(stage *s, uint64_t duration);
uint64_t stage_roll(stage *s, uint64_t most);

static inline void must(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "the simulator cannot %s\n", what);
    abort();
}

/* ---- seat.c ---- */

seat *seat_add(stage *s, bool udp, tac_impairment_config network);
void seat_start(seat *place, const tac_join *join);

/* The process dies, and tells nobody. */
void seat_crash(seat *place);

/* The link fails at the client's end, and the server is not told. */
void seat_reset(seat *place);

/* The client's clock, in milliseconds. */
double seat_time(const seat *place);

/* The two halves of a step. */
void seat_serve(seat *place);
void seat_poll(seat *place);
void seat_free(seat *place);
