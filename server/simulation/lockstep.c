#include "simulation/lockstep.h"

#include <stdlib.h>

/* A slot that has not changed for this many ticks may pass to another sender. */
enum { IDLE_TICKS = 600 };

void tac_lockstep_log_free(tac_lockstep_log *log)
{
    tac_buffer_free(&log->commands);
    tac_buffer_free(&log->inputs.bytes);
    free(log->slots.items);
}

void tac_lockstep_log_begin(tac_lockstep_log *log)
{
    tac_buffer_clear(&log->commands);
    log->command_count = 0;
    tac_input_packer_clear(&log->inputs);
}

void tac_lockstep_log_command(tac_lockstep_log *log, uint32_t issuer, uint64_t sequence,
                              const tac_command *command)
{
    tac_buffer *out = &log->commands;
    tac_pack_list(out, 3);
    tac_pack_whole(out, issuer);
    tac_pack_whole(out, sequence);
    if (tac_command_encode(out, command, NULL) != TAC_OK)
        out->failed = true;
    log->command_count++;
}

static bool holds(const tac_input_slots *slots, size_t slot, const tac_input_sample *sample)
{
    return slot < slots->count && slots->items[slot].body == sample->body &&
           slots->items[slot].issuer == sample->issuer;
}

/* Its own, or else the lowest idle one, or else a new one. Any would be correct: the choice only saves bytes.
 */
static size_t choose_slot(const tac_input_slots *slots, const tac_input_sample *sample, uint64_t tick)
{
    size_t chosen = slots->count;
    for (size_t i = 0; i < slots->count; i++) {
        if (holds(slots, i, sample))
            return i;
        if (chosen == slots->count && slots->items[i].tick + IDLE_TICKS < tick)
            chosen = i;
    }
    return chosen < TAC_MAX_INPUT_SLOTS ? chosen : TAC_MAX_INPUT_SLOTS - 1;
}

void tac_lockstep_log_input(tac_lockstep_log *log, const tac_input_sample *sample, uint64_t tick)
{
    uint16_t *hint = &log->hints[(sample->issuer + 389U * tac_id_counter(sample->body)) % TAC_SLOT_HINTS];
    if (!holds(&log->slots, *hint, sample))
        *hint = (uint16_t)choose_slot(&log->slots, sample, tick);
    tac_input_sample dated = *sample;
    dated.tick = tick;
    tac_input_slots_pack(&log->slots, *hint, &dated, &log->inputs);
}

tac_packet *tac_lockstep_log_encode(const tac_lockstep_log *log, const tac_world *world)
{
    const tac_message head = {
        .type = TAC_MESSAGE_TICK, .spelling = TAC_COMPACT, .checksum = tac_world_checksum(world)};
    const tac_buffer *inputs = &log->inputs.bytes;
    tac_buffer frame = {.failed = log->commands.failed || inputs->failed};
    size_t begun = tac_message_begin(&frame, &head, (uint32_t)(log->command_count > 0) + (inputs->size > 0));
    if (log->command_count > 0) {
        tac_key_pack(&frame, TAC_COMPACT, TAC_KEY_COMMANDS);
        tac_pack_list(&frame, log->command_count);
        tac_buffer_append(&frame, log->commands.bytes, log->commands.size);
    }
    if (inputs->size > 0) {
        tac_key_pack(&frame, TAC_COMPACT, TAC_KEY_INPUTS);
        tac_pack_bytes(&frame, inputs->bytes, inputs->size);
    }
    tac_message_end(&frame, begun);
    return tac_packet_adopt(&frame);
}
