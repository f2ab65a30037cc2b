/* The tokens that have opened a session, each kept until it expires. None is forgotten sooner to make room.
 */
#pragma once

#include <tactus/internal/token.h>

typedef struct tac_spent_token {
    uint8_t ticket[TAC_TOKEN_TICKET_SIZE];
    uint64_t expires; /* 0 marks a free slot */
} tac_spent_token;

/* Starts zeroed. */
typedef struct tac_spent {
    tac_spent_token *slots;
    size_t count, capacity; /* the capacity is 0 or a power of two */
    uint64_t first_expiry;

    /* The last expiry among those forgotten. No token that ends by then is new, even if the clock is set
     * back. */
    uint64_t horizon;
} tac_spent;

void tac_spent_free(tac_spent *spent);
bool tac_spent_has(const tac_spent *spent, const uint8_t *ticket);

/* Fails with TAC_ERROR_LIMIT while `most` tokens are unexpired at `date`. */
tac_status tac_spent_add(tac_spent *spent, tac_spent_token token, uint64_t date, uint64_t most,
                         tac_error *error);
