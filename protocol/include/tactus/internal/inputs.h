/* Inputs on the wire: a client's "input" message, and the slots by which lockstep names their senders.
 * docs/protocol.md gives the bytes. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/internal/wire.h>

enum {
    TAC_INPUT_AXES = 8,
    TAC_FULL_AXIS = 32767,
    TAC_MAX_INPUT_SAMPLES = 256, /* in one message */
    TAC_MAX_INPUT_SLOTS = 65536
};

/* What a sender holds for one body. All zero is neutral. */
typedef struct tac_input_sample {
    tac_id body;
    uint64_t tick;   /* in an "input" message: the first that it is meant for, or 0 for the next */
    uint32_t issuer; /* in a slot: its sender */
    uint32_t buttons;
    int16_t axes[TAC_INPUT_AXES];
} tac_input_sample;

/* Whether they have the same axes and buttons. */
TAC_API bool tac_inputs_match(const tac_input_sample *a, const tac_input_sample *b);

/* The set_input that it stands for. */
TAC_API tac_command tac_input_command(const tac_input_sample *sample);

/* ---- From a client ---- */

/* Appends a whole frame in the compact spelling. `tick` is the one that the sender is aiming at now, and no
 * sample's is later. The samples of one body stand together, oldest first. */
TAC_API void tac_input_write(tac_buffer *out, uint64_t sequence, uint64_t tick,
                             const tac_input_sample *samples, uint32_t count);

/* Reads the samples of either form into `arena`. There may be none. */
TAC_API tac_status tac_input_read(const tac_message *message, tac_arena *arena,
                                  const tac_input_sample **samples, uint32_t *count, tac_error *error);

/* ---- To lockstep clients ---- */

/* Both ends keep the last sample of each slot. It starts zeroed, and its owner frees `items`. */
typedef TAC_LIST(tac_input_sample) tac_input_slots;

/* The bytes of "inputs". It starts zeroed, and its owner frees `bytes`. */
typedef struct tac_input_packer {
    tac_buffer bytes;
    uint8_t axes;       /* those that the last item gave */
    uint32_t next_slot; /* the one after the last item's */
    size_t run;         /* one past the head of the run that the last item is in, or 0 */
} tac_input_packer;

TAC_API void tac_input_packer_clear(tac_input_packer *packer);

/* Puts `sample` in a slot, which is at most one past the last, and packs the change. */
TAC_API void tac_input_slots_pack(tac_input_slots *slots, uint32_t slot, const tac_input_sample *sample,
                                  tac_input_packer *packer);

/* Packs every slot, for a "state". */
TAC_API void tac_input_slots_pack_all(const tac_input_slots *slots, tac_input_packer *packer);

/* Brings the slots up to date with a "state", which replaces them, or a "tick". `changes`, in `arena`, are
 * the inputs that a tick applies, in order, after all its commands. */
TAC_API tac_status tac_input_slots_read(tac_input_slots *slots, const tac_message *message, tac_arena *arena,
                                        const tac_input_sample **changes, uint32_t *count, tac_error *error);
