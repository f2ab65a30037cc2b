/* Times the stages of a world's steps, through tac_host.on_stage. */
#pragma once

#include <time.h>

#include <tactus/host.h>
#include <tactus/internal/world.h>

/* Times are in milliseconds. */
typedef struct step_profile {
    clockid_t clock;
    uint64_t steps;
    double total, slowest;
    double stages[TAC_STAGE_COUNT];
    double step_began, stage_began;
    tac_stage stage; /* TAC_STAGE_NONE between stages */
} step_profile;

step_profile profile_on(clockid_t clock);
void profile_begin_step(step_profile *profile);
void profile_end_step(step_profile *profile);

/* Takes a profile as its context. */
void profile_on_stage(void *context, tac_stage stage);

/* The most memory that the process has held, scene file included, in millions of bytes. */
double peak_megabytes(void);
