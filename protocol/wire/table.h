/* The message table: which simple fields each message has. Reading and writing both follow it. */
#pragma once

#include <tactus/internal/wire.h>

typedef struct tac_choices {
    const char *const *names; /* by number */
    uint32_t count;
    bool open; /* later releases may add to them, so an unknown one is no error */
} tac_choices;

typedef enum tac_slot_type {
    TAC_SLOT_END,
    TAC_SLOT_WHOLE,    /* uint64_t, up to 2^53 - 1 */
    TAC_SLOT_CHECKSUM, /* uint64_t */
    TAC_SLOT_BOOLEAN,  /* bool */
    TAC_SLOT_CHOICE,   /* an enum of four bytes */
    TAC_SLOT_TEXT,     /* const char * */
    TAC_SLOT_INTEGER,  /* int64_t */
    TAC_SLOT_NUMBER,   /* tac_fixed, up to a thousand kilometres and as much again */
    TAC_SLOT_VECTOR,   /* tac_vec3, likewise */
    TAC_SLOT_BYTES     /* tac_bytes; text is read as its UTF-8 */
} tac_slot_type;

typedef struct tac_slot {
    tac_slot_type type;
    tac_key key;
    size_t offset; /* in tac_message */
    const tac_choices *choices;
    bool required; /* written even if zero, and refused if absent */
} tac_slot;

/* Ends in TAC_SLOT_END. */
const tac_slot *tac_message_slots(tac_message_type type);

const tac_choices *tac_message_types(void);
void tac_pack_quantity(tac_buffer *out, tac_spelling spelling, tac_fixed number);
tac_status tac_unpack_quantity(const tac_node *node, tac_spelling spelling, const char *field,
                               tac_fixed *result, tac_error *error);
tac_status tac_unpack_vector(const tac_node *node, tac_spelling spelling, const char *field, tac_vec3 *result,
                             tac_error *error);
const char *tac_name_of(const tac_choices *names, uint32_t number);
