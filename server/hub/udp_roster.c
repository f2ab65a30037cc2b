#include "hub/udp_roster.h"

#include <sodium.h>

uint64_t tac_udp_roster_hash(const tac_udp_roster *roster, const void *bytes, size_t size)
{
    uint64_t hash = 0;
    _Static_assert(sizeof hash == crypto_shorthash_BYTES, "SipHash fills it");
    crypto_shorthash((uint8_t *)&hash, bytes, size, roster->key);
    return hash;
}

static size_t bucket_of(const tac_udp_roster *roster, uint64_t name)
{
    return tac_udp_roster_hash(roster, &name, sizeof name) % TAC_UDP_ROSTER_BUCKETS;
}

static void seat(tac_udp_roster *roster, tac_udp_entry *entry, size_t place)
{
    roster->heap.items[place] = entry;
    entry->place = place;
}

void tac_udp_roster_schedule(tac_udp_roster *roster, tac_udp_entry *entry, uint64_t due)
{
    tac_udp_entry **heap = roster->heap.items;
    size_t place = entry->place, count = roster->heap.count;
    for (; place > 0 && heap[(place - 1) / 2]->due > due; place = (place - 1) / 2)
        seat(roster, heap[(place - 1) / 2], place);
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && heap[child + 1]->due < heap[child]->due;
        if (heap[child]->due >= due)
            break;
        seat(roster, heap[child], place);
    }
    entry->due = due;
    seat(roster, entry, place);
}

bool tac_udp_roster_add(tac_udp_roster *roster, tac_udp_entry *entry)
{
    entry->place = roster->heap.count;
    if (!TAC_LIST_ADD(roster->heap, entry))
        return false;
    tac_udp_roster_schedule(roster, entry, entry->due);
    tac_udp_entry **bucket = &roster->buckets[bucket_of(roster, entry->name)];
    entry->next_in_bucket = *bucket;
    *bucket = entry;
    return true;
}

void tac_udp_roster_remove(tac_udp_roster *roster, tac_udp_entry *entry)
{
    tac_udp_entry **at = &roster->buckets[bucket_of(roster, entry->name)];
    while (*at != entry)
        at = &(*at)->next_in_bucket;
    *at = entry->next_in_bucket;
    tac_udp_entry *last = roster->heap.items[--roster->heap.count];
    if (last == entry)
        return;
    last->place = entry->place;
    tac_udp_roster_schedule(roster, last, last->due);
}

tac_udp_entry *tac_udp_roster_find(const tac_udp_roster *roster, uint64_t name)
{
    tac_udp_entry *entry = roster->buckets[bucket_of(roster, name)];
    while (entry && entry->name != name)
        entry = entry->next_in_bucket;
    return entry;
}

tac_udp_entry *tac_udp_roster_soonest(const tac_udp_roster *roster)
{
    return roster->heap.count > 0 ? roster->heap.items[0] : NULL;
}
