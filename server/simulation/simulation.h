/* The half of a room that lives on worker threads: its world, its rules and its replay. */
#pragma once

#include <tactus/internal/rules.h>

#include "record/recorder.h"
#include "simulation/holds.h"
#include "simulation/loans.h"
#include "simulation/lockstep.h"
#include "simulation/scene_names.h"
#include "simulation/turn.h"

typedef enum tac_audience { TAC_TO_ONE, TAC_TO_BACKENDS, TAC_TO_PLAYERS, TAC_TO_OTHERS } tac_audience;

/* A message that goes out with its tick. Only TAC_TO_ONE can reach its own sender. */
typedef struct tac_bulletin {
    tac_audience audience;
    uint32_t from, to;
    tac_packet *packets[TAC_SPELLINGS];
} tac_bulletin;

typedef TAC_LIST(tac_bulletin) tac_bulletins;

void tac_bulletins_clear(tac_bulletins *bulletins);

const tac_rule_calls *tac_server_rule_calls(void);

struct tac_rules {
    const tac_rule_calls *calls;
    tac_requests submitted;
    uint64_t sequence;
    uint32_t spawns;
};

typedef enum tac_tick_phase { TAC_BETWEEN_TICKS, TAC_TAKING_COMMANDS, TAC_STORING } tac_tick_phase;

/* Saved and compressed. */
typedef struct tac_packed_world {
    uint8_t *bytes;
    size_t size, saved_size;
} tac_packed_world;

typedef struct tac_simulation {
    tac_world *world; /* NULL while it is unloaded into `packed` */
    tac_packed_world packed;
    tac_host host;
    uint32_t tick_rate;
    const tac_scene *scene; /* may be NULL, or `own_scene` */
    tac_scene own_scene;
    tac_scene_names scene_names;
    tac_hooks hooks;
    tac_rules rules;
    uint64_t max_player_bodies;
    bool keep_bodies, is_durable;

    tac_tick_phase phase;
    tac_lockstep_log log;
    tac_bulletins bulletins; /* the loop sends and clears them */
    tac_loans loans;
    tac_holds holds;
    tac_input_samples held_inputs, spare_inputs; /* those that are not neutral, by sender and body */
    tac_input_samples changed_inputs;            /* applied, and not yet logged */

    tac_recorder recorder;
    bool has_new_keyframe;  /* that is not yet in the file */
    tac_buffer next_ledger; /* for the replay's next part; empty unless that is due */
    tac_studio studio;
} tac_simulation;

void tac_simulation_take_turn(tac_simulation *simulation, tac_turn *turn);

/* The steps of a turn. */
void tac_run_opening_commands(tac_simulation *simulation, tac_turn *turn);
void tac_run_requests(tac_simulation *simulation, tac_turn *turn);
void tac_publish_world(tac_simulation *simulation, tac_turn *turn);
void tac_run_inputs(tac_simulation *simulation, tac_turn *turn);
void tac_log_inputs(tac_simulation *simulation, bool halted);

/* Notes that the world has, or no longer has, an input of this sender. False if memory ran out. */
bool tac_recall_input(tac_simulation *simulation, uint32_t issuer, tac_id body, bool is_held);

/* ---- start.c ---- */

/* The steps of starting a zeroed simulation, which must be freed even after a failure. */
void tac_simulation_init(tac_simulation *simulation, const tac_room_config *config);
tac_status tac_simulation_make_world(tac_simulation *simulation, const tac_room_config *config,
                                     const tac_scene_listener *listener, tac_error *error);
tac_status tac_simulation_equip(tac_simulation *simulation, const tac_room_config *config, tac_error *error);
tac_status tac_simulation_start_recording(tac_simulation *simulation, tac_bytes roster, tac_error *error);
void tac_simulation_free(tac_simulation *simulation);

void tac_simulation_unload(tac_simulation *simulation);
tac_status tac_simulation_reload(tac_simulation *simulation, tac_error *error);

/* ---- ledger.c ---- */

/* Only the keyframe that opens a part of a durable room holds the scene's commands that are yet to run. */
void tac_ledger_write(const tac_simulation *simulation, tac_bytes roster, bool opens_part, tac_buffer *out);

/* Takes the items before the roster. The simulation must have that keyframe's world. */
tac_status tac_ledger_read(tac_simulation *simulation, tac_tuple *ledger, tac_error *error);

/* NULL if it has none. The scene that is read into has its settings, and must be freed in any case. */
const tac_node *tac_ledger_scene(const tac_node *ledger);
tac_status tac_ledger_read_scene(tac_tuple tuples, tac_scene *scene, tac_error *error);

/* ---- bulletins.c ---- */

tac_status tac_run_message(tac_simulation *simulation, const tac_request *request, tac_error *error);
tac_status tac_run_control(tac_simulation *simulation, tac_request *request, tac_error *error);
void tac_tell_loans(tac_simulation *simulation, uint32_t issuer, tac_role role);
