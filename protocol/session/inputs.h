/* The inputs that a client holds. Every message repeats each body's changes that the server has not
 * confirmed, and always its latest, so no message has to arrive. */
#pragma once

#include <tactus/internal/inputs.h>
#include <tactus/session.h>

enum { TAC_REPEATED_SAMPLES = 8 };

typedef struct tac_held_body {
    tac_input_sample samples[TAC_REPEATED_SAMPLES]; /* oldest first; there is always one */
    uint64_t first_sent[TAC_REPEATED_SAMPLES];      /* in the message of this number */
    uint32_t count;
    uint32_t toggled; /* the buttons that the last sample changes */
} tac_held_body;

/* Starts zeroed, and its owner frees `bodies.items`. */
typedef struct tac_held_inputs {
    TAC_LIST(tac_held_body) bodies;
    uint64_t sequence, confirmed; /* of the last message sent, and the last known to have arrived */
    uint64_t timeout;             /* ms after which the server lets go */
    uint64_t due;                 /* when the next message is */
} tac_held_inputs;

void tac_session_send_inputs(tac_session *session);

/* For a body that is no longer the client's to steer. Its input would be refused for ever, or would act
 * unasked with the next loan. */
void tac_session_let_go(tac_session *session, tac_id body);

void tac_session_take_timing(tac_session *session, const tac_message *timing);
