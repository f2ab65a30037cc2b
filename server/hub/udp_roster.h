/* An endpoint's connections, found by their names and by when each is next due. */
#pragma once

#include <tactus/internal/list.h>

/* The first member of a connection. */
typedef struct tac_udp_entry {
    uint64_t name, due;
    struct tac_udp_entry *next_in_bucket;
    size_t place; /* in the heap */
} tac_udp_entry;

typedef tac_udp_entry *tac_udp_entry_pointer;

enum { TAC_UDP_ROSTER_BUCKETS = 4096 };

/* Starts zeroed, but for a random key: clients choose their own names. Its owner frees `heap.items`. */
typedef struct tac_udp_roster {
    uint8_t key[16];
    tac_udp_entry *buckets[TAC_UDP_ROSTER_BUCKETS];
    TAC_LIST(tac_udp_entry_pointer) heap;
} tac_udp_roster;

uint64_t tac_udp_roster_hash(const tac_udp_roster *roster, const void *bytes, size_t size);

/* False if memory ran out. */
bool tac_udp_roster_add(tac_udp_roster *roster, tac_udp_entry *entry);
void tac_udp_roster_remove(tac_udp_roster *roster, tac_udp_entry *entry);
void tac_udp_roster_schedule(tac_udp_roster *roster, tac_udp_entry *entry, uint64_t due);

/* Both give NULL if there is none. */
tac_udp_entry *tac_udp_roster_find(const tac_udp_roster *roster, uint64_t name);
tac_udp_entry *tac_udp_roster_soonest(const tac_udp_roster *roster);
