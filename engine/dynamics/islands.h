/* Islands are the connected sets of awake dynamic bodies, found afresh each tick. They are packed into
 * groups, each solved on its own from first substep to last. Islands do not act on each other, so the
 * packing changes no result: it keeps a group in one core's cache and spares the threads any barrier. */
#pragma once

#include "dynamics/continuous.h"

/* A side of a contact is a body's record in its group, TAC_GROUND, or this, for a moving kinematic body. */
#define TAC_GUIDED TAC_NONE

typedef struct tac_group_contact {
    uint32_t pair;
    uint32_t records[2];
    uint32_t point_count;
} tac_group_contact;

typedef struct tac_group {
    uint32_t *bodies;            /* slots; body i has record i + 1 */
    tac_group_contact *contacts; /* in the order of their keys */
    uint32_t body_count, contact_count, guide_count;
    uint64_t workspace; /* for the solver: where its share of the scratch begins */
} tac_group;

/* One awake body. */
typedef struct tac_island_member {
    uint32_t root;  /* of its island, as an index of `awake` */
    uint32_t group; /* of the island, at its root */
    uint32_t record;
    uint32_t bodies, contacts; /* of the island, at its root */
    int64_t quickening;        /* likewise: the sum of its bodies' */
    bool restless;             /* the island cannot sleep */
} tac_island_member;

typedef struct tac_islands {
    tac_island_member *members; /* in the order of `awake` */
    tac_flight *flights;        /* likewise */
    tac_group *groups;          /* first the small ones, then those of one large island each */
    uint32_t small_count, group_count;
    uint32_t *bodies;
    tac_group_contact *contacts;
} tac_islands;

/* The most groups that so many bodies and contacts can make. */
uint64_t tac_most_groups(uint64_t bodies, uint64_t contacts);

tac_islands tac_carve_islands(tac_carver *carver, uint64_t bodies, uint64_t contacts);
void tac_find_islands(const tac_world *world, tac_islands *islands);

/* Puts to sleep each island whose bodies have all been still for long enough, unless it is gathering
 * speed, like a ball on a gentle slope. They stay in `awake`. */
void tac_put_still_islands_to_sleep(tac_world *world, const tac_islands *islands);
