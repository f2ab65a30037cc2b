/* What lockstep clients are sent of a tick, gathered as it is made. */
#pragma once

#include <tactus/internal/inputs.h>

#include "base/packet.h"

typedef TAC_LIST(tac_input_sample) tac_input_samples;

enum { TAC_SLOT_HINTS = 1024 };

/* Starts zeroed. */
typedef struct tac_lockstep_log {
    tac_buffer commands;
    uint32_t command_count;
    tac_input_slots slots; /* `tick` is when each was last used */
    tac_input_packer inputs;
    uint16_t hints[TAC_SLOT_HINTS]; /* where a sender and body with this hash was last found */
} tac_lockstep_log;

void tac_lockstep_log_free(tac_lockstep_log *log);
void tac_lockstep_log_begin(tac_lockstep_log *log);
void tac_lockstep_log_command(tac_lockstep_log *log, uint32_t issuer, uint64_t sequence,
                              const tac_command *command);

/* Clients apply these after all of the tick's commands. */
void tac_lockstep_log_input(tac_lockstep_log *log, const tac_input_sample *sample, uint64_t tick);

/* NULL if memory ran out. */
tac_packet *tac_lockstep_log_encode(const tac_lockstep_log *log, const tac_world *world);
