#include "token/spent.h"

#include <stdlib.h>

enum { FEWEST_SLOTS = 64 };

void tac_spent_free(tac_spent *spent)
{
    free(spent->slots);
    *spent = (tac_spent){0};
}

/* A ticket is a hash of what a trusted key signed, so its first bytes are as good as random. */
static tac_spent_token *slot_for(const tac_spent *spent, const uint8_t *ticket)
{
    size_t at = 0;
    memcpy(&at, ticket, sizeof at);
    for (;; at++) {
        tac_spent_token *slot = &spent->slots[at & (spent->capacity - 1)];
        if (slot->expires == 0 || memcmp(slot->ticket, ticket, sizeof slot->ticket) == 0)
            return slot;
    }
}

bool tac_spent_has(const tac_spent *spent, const uint8_t *ticket)
{
    return spent->count > 0 && slot_for(spent, ticket)->expires != 0;
}

static void put(tac_spent *spent, tac_spent_token token)
{
    tac_spent_token *slot = slot_for(spent, token.ticket);
    if (spent->count == 0 || token.expires < spent->first_expiry)
        spent->first_expiry = token.expires;
    spent->count += slot->expires == 0;
    if (token.expires > slot->expires)
        *slot = token;
}

/* Leaves the table at most half full. */
static bool forget_expired(tac_spent *spent, uint64_t date)
{
    size_t living = 0;
    for (size_t i = 0; i < spent->capacity; i++)
        living += spent->slots[i].expires > date;
    tac_spent fresh = {.capacity = FEWEST_SLOTS, .horizon = spent->horizon};
    while (fresh.capacity < 2 * living)
        fresh.capacity *= 2;
    fresh.slots = calloc(fresh.capacity, sizeof *fresh.slots);
    if (!fresh.slots)
        return false;
    for (size_t i = 0; i < spent->capacity; i++) {
        if (spent->slots[i].expires > date)
            put(&fresh, spent->slots[i]);
        else if (spent->slots[i].expires > fresh.horizon)
            fresh.horizon = spent->slots[i].expires;
    }
    free(spent->slots);
    *spent = fresh;
    return true;
}

tac_status tac_spent_add(tac_spent *spent, tac_spent_token token, uint64_t date, uint64_t most,
                         tac_error *error)
{
    bool crowded = spent->count >= spent->capacity / 4 * 3;
    bool can_shrink = spent->count >= most && spent->first_expiry <= date;
    if ((crowded || can_shrink) && !forget_expired(spent, date))
        return tac_out_of_memory(error);
    if (spent->count >= most)
        return tac_fail(
            error, TAC_ERROR_LIMIT, NULL,
            "the server remembers as many used tokens as it may (--max-spent-tokens) until some expire");
    put(spent, token);
    return TAC_OK;
}
