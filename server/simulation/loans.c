#include "simulation/loans.h"

#include <tactus/internal/search.h>

static bool is_before(const tac_loan *loan, tac_id body, uint32_t to)
{
    return loan->body < body || (loan->body == body && loan->to < to);
}

static size_t place_of(const tac_loans *loans, tac_id body, uint32_t to)
{
    size_t low = 0;
    TAC_LOWER_BOUND(low, loans->count, is_before(&loans->items[middle], body, to));
    return low;
}

static tac_loan *find(const tac_loans *loans, tac_id body, uint32_t to)
{
    size_t place = place_of(loans, body, to);
    bool found = place < loans->count && loans->items[place].body == body && loans->items[place].to == to;
    return found ? &loans->items[place] : NULL;
}

static void forget_the_ended(tac_loans *loans, const tac_world *world)
{
    tac_body_info info = tac_body_info_default();
    size_t kept = 0;
    for (size_t i = 0; i < loans->count; i++)
        if (loans->items[i].access != TAC_ACCESS_NONE &&
            tac_world_find_body(world, (tac_ref){.id = loans->items[i].body}, &info))
            loans->items[kept++] = loans->items[i];
    loans->count = kept;
}

/* Ids are never reused, so a loan of a body that has gone does no harm until its place is needed. */
bool tac_loans_set(tac_loans *loans, const tac_world *world, tac_loan loan)
{
    tac_loan *earlier = find(loans, loan.body, loan.to);
    if (earlier)
        *earlier = loan;
    if (earlier || loan.access == TAC_ACCESS_NONE)
        return true;
    if (loans->count == loans->capacity) {
        forget_the_ended(loans, world);
        if (!TAC_LIST_RESERVE(*loans, loans->count + 1))
            return false;
    }
    size_t place = place_of(loans, loan.body, loan.to);
    memmove(&loans->items[place + 1], &loans->items[place], (loans->count++ - place) * sizeof loan);
    loans->items[place] = loan;
    return true;
}

void tac_loans_end(tac_loans *loans, uint32_t issuer)
{
    for (size_t i = 0; i < loans->count; i++)
        if (loans->items[i].to == issuer)
            loans->items[i].access = TAC_ACCESS_NONE;
}

tac_access tac_loans_access(const tac_loans *loans, tac_id body, uint32_t issuer)
{
    const tac_loan *own = find(loans, body, issuer);
    const tac_loan *shared = find(loans, body, 0);
    tac_access access = own ? own->access : TAC_ACCESS_NONE;
    return shared && shared->access > access ? shared->access : access;
}

void tac_loans_write(const tac_loans *loans, tac_buffer *out)
{
    uint32_t count = 0;
    for (size_t i = 0; i < loans->count; i++)
        count += loans->items[i].access != TAC_ACCESS_NONE;
    tac_pack_list(out, count);
    for (size_t i = 0; i < loans->count; i++) {
        const tac_loan *loan = &loans->items[i];
        if (loan->access == TAC_ACCESS_NONE)
            continue;
        tac_pack_list(out, 3);
        tac_pack_whole(out, loan->body);
        tac_pack_whole(out, loan->to);
        tac_pack_whole(out, loan->access);
    }
}
