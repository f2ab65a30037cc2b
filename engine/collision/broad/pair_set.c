#include "collision/broad/pair_set.h"

static uint64_t key_of(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static uint32_t home_of(const tac_pair_set *set, uint64_t key)
{
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(key * golden_ratio >> (64 - __builtin_ctz(set->table.count)));
}

/* The key's place, or the empty place where it would go. */
static uint32_t place_of(const tac_pair_set *set, uint64_t key)
{
    uint32_t at = home_of(set, key);
    while (set->table.items[at] != 0 && set->table.items[at] != key)
        at = (at + 1) & (set->table.count - 1);
    return at;
}

bool tac_pair_set_reserve(tac_pair_set *set, const tac_host *host, uint64_t pairs)
{
    if (2 * pairs <= set->table.count)
        return true;
    uint64_t size = 64;
    while (size < 2 * pairs)
        size *= 2;

    tac_pair_set larger = {0};
    if (!TAC_RESERVE(host, larger.table, size))
        return false;
    larger.table.count = (uint32_t)size;
    memset(larger.table.items, 0, larger.table.count * sizeof(uint64_t));
    for (uint32_t i = 0; i < set->table.count; i++)
        if (set->table.items[i] != 0)
            larger.table.items[place_of(&larger, set->table.items[i])] = set->table.items[i];
    TAC_RELEASE(host, set->table);
    larger.table.stamps = set->table.stamps;
    forget_stamps(&larger.table.stamps);
    *set = larger;
    return true;
}

bool tac_pair_set_has(const tac_pair_set *set, uint32_t a, uint32_t b)
{
    return set->table.count > 0 && set->table.items[place_of(set, key_of(a, b))] != 0;
}

void tac_pair_set_add(tac_pair_set *set, uint32_t a, uint32_t b)
{
    uint32_t place = place_of(set, key_of(a, b));
    TAC_STAMP(set->table, place);
    set->table.items[place] = key_of(a, b);
}

void tac_pair_set_remove(tac_pair_set *set, uint32_t a, uint32_t b)
{
    uint64_t *keys = set->table.items;
    uint32_t mask = set->table.count - 1;
    uint32_t hole = place_of(set, key_of(a, b));

    /* Later keys that probed past the hole move back into it. */
    for (uint32_t at = (hole + 1) & mask; keys[at] != 0; at = (at + 1) & mask)
        if (((at - home_of(set, keys[at])) & mask) >= ((at - hole) & mask)) {
            TAC_STAMP(set->table, hole);
            keys[hole] = keys[at];
            hole = at;
        }
    TAC_STAMP(set->table, hole);
    keys[hole] = 0;
}
