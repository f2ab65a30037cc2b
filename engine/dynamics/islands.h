/* Islands are the connected sets of awake dynamic bodies, found afresh each tick. They are packed into
 * groups, each solved on its own from first substep to last. Islands do not act on each other, so the
 * packing changes no result: it keeps a group in one core's cache and spares the threads any barrier. */
#pragma once

#include "dynamics/continuous.h"
#include "dynamics/ties.h"

/* A side of a contact is a body's record in its group, TAC_GROUND, or this, for a moving kinematic body. */
#define TAC_GUIDED TAC_NONE

/* A contact or a joint. */
typedef struct tac_link {
    uint32_t item; /* a manifold's slot, a joint's place in its group, or TAC_NONE in a lane that is empty */
    uint32_t records[2];
    uint8_t
        size; /* 1 to TAC_MAX_POINTS: a contact's points, or a class of joints; 0 for a plain ball joint */
    bool bounces; /* in this tick; for the solver to find out */
} tac_link;

typedef struct tac_group {
    uint32_t *bodies;   /* slots; body i has record i + 1 */
    tac_link *contacts; /* in the order of their keys */
    tac_link *joints;   /* and of their ids */
    uint32_t *joint_slots;
    uint32_t body_count, contact_count, guide_count, joint_count;
    uint32_t joint_rows; /* the most that one of its joints has */
    bool hard;           /* it is one island, which gets a global solve */
    bool locked;         /* some body may not move along some axis */
    bool bouncy_joints;  /* each of its islands has both joints and a contact with restitution */
    uint64_t workspace;  /* for the solver: where its share of the scratch begins */
} tac_group;

/* One awake body. */
typedef struct tac_island_member {
    uint32_t root;  /* of its island, as an index of `awake` */
    uint32_t group; /* of the island, at its root */
    uint32_t record;
    uint32_t bodies, contacts, joints; /* of the island, at its root */
    int64_t quickening;                /* likewise: the sum of its bodies' */
    bool restless, hard;               /* likewise: it cannot sleep; it asks for a global solve */
    bool locked, bouncy;               /* likewise, as in a group */
} tac_island_member;

typedef struct tac_islands {
    tac_island_member *members; /* in the order of `awake` */
    tac_flight *flights;        /* likewise */
    tac_tie *ties;
    tac_group *groups; /* first the small ones, then those of one large or hard island each */
    uint32_t small_count, group_count;
    uint32_t *bodies;
    tac_link *contacts, *joints;
    uint32_t *joint_slots;
} tac_islands;

/* How much a step may have to solve. */
typedef struct tac_census {
    uint64_t bodies, contacts, joints;
} tac_census;

/* The most groups that are neither large nor hard. */
uint64_t tac_most_small_groups(tac_census count);

tac_islands tac_carve_islands(tac_carver *carver, tac_census count);
void tac_find_islands(const tac_world *world, tac_islands *islands);

/* Once the solver has set the flights. */
void tac_mark_flights_at_risk(const tac_world *world, const tac_islands *islands);

/* Puts to sleep each island whose bodies have all been still for long enough, unless it is gathering
 * speed, like a ball on a gentle slope. They stay in `awake`. */
void tac_put_still_islands_to_sleep(tac_world *world, const tac_islands *islands);
