/* Counts what happens in a world, because a scene in which nothing does is equal everywhere and proves
 * nothing. */
#pragma once

#include <tactus/world.h>

#define CENSUS_COUNTS(X)                                                       \
    X(struck)      /* bodies that something pushed upwards, against gravity */ \
    X(turned)      /* bodies that turned by more than about 30 degrees */      \
    X(fell_asleep) /* times, as are the rest */                                \
    X(woke)                                                                    \
    X(entered)                                                                 \
    X(hit)                                                                     \
    X(broken)    /* joints */                                                  \
    X(fractured) /* pieces */                                                  \
    X(boarded)                                                                 \
    X(left_world)

typedef struct census_counts {
#define CENSUS_FIELD(name) uint32_t name;
    CENSUS_COUNTS(CENSUS_FIELD)
#undef CENSUS_FIELD
} census_counts;

/* Bodies are told apart by their id's counter, which a scene keeps below this and unique. */
enum { CENSUS_CAPACITY = 1024 };

typedef struct census_entry {
    bool seen, asleep, struck, turned;
    tac_fixed rising_speed;
    tac_quat first_rotation;
} census_entry;

typedef struct scene_census {
    census_counts counts;
    census_entry bodies[CENSUS_CAPACITY];
} scene_census;

/* To be called after each step. Only dynamic bodies count. */
void census_take(scene_census *census, const tac_world *world);

/* Prints each count that falls short. */
bool census_reaches(const census_counts *counts, const census_counts *least, const char *scene_name);
