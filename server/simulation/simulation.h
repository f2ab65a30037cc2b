/* The half of a room that lives on worker threads: its world, its rules and its replay. */
#pragma once

#include <tactus/snapshot.h>

#include "record/recorder.h"
#include "simulation/scene_names.h"
#include "simulation/turn.h"

/* How old an acknowledged snapshot may be and still be built on. */
enum { TAC_SNAPSHOT_HISTORY_SECONDS = 4 };

struct tac_rules {
    tac_requests submitted;
    uint64_t sequence;
    uint32_t spawns;
};

typedef enum tac_tick_phase { TAC_BETWEEN_TICKS, TAC_TAKING_COMMANDS, TAC_STORING } tac_tick_phase;

typedef struct tac_simulation {
    tac_world *world;
    uint32_t tick_rate;
    const tac_scene *scene;
    tac_scene_names scene_names;
    tac_hooks hooks;
    tac_rules rules;
    uint64_t max_player_bodies;
    bool keep_bodies;

    tac_tick_phase phase;
    tac_buffer applied; /* this tick's commands, as lockstep clients get them */
    uint32_t applied_count;

    tac_recorder recorder;
    tac_view *view;
} tac_simulation;

/* Starts from a zeroed simulation, which must be freed even after a failure. */
tac_status tac_simulation_start(tac_simulation *simulation, const tac_room_config *config,
                                const tac_scene_listener *listener, tac_bytes roster, tac_error *error);
void tac_simulation_free(tac_simulation *simulation);

void tac_simulation_take_turn(tac_simulation *simulation, tac_turn *turn);

/* The steps of a turn. */
void tac_run_opening_commands(tac_simulation *simulation, tac_turn *turn);
void tac_run_requests(tac_simulation *simulation, tac_turn *turn);
void tac_publish_tick(tac_simulation *simulation, tac_turn *turn);
void tac_publish_snapshots(tac_simulation *simulation, tac_turn *turn, uint64_t changed_at);
