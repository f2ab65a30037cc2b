/* Which players may control which bodies that they did not spawn. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/internal/wire.h>

typedef struct tac_loan {
    tac_id body;
    uint32_t to; /* 0 for every player */
    tac_access access;
} tac_loan;

/* Starts zeroed. It is kept by body and then by borrower. */
typedef TAC_LIST(tac_loan) tac_loans;

/* Makes, changes or ends a loan. False if memory ran out. */
bool tac_loans_set(tac_loans *loans, const tac_world *world, tac_loan loan);

/* Ends all of a player's own. */
void tac_loans_end(tac_loans *loans, uint32_t issuer);

/* The larger of what is lent to this player and to all. */
tac_access tac_loans_access(const tac_loans *loans, tac_id body, uint32_t issuer);

/* Packs them for a keyframe. */
void tac_loans_write(const tac_loans *loans, tac_buffer *out);
