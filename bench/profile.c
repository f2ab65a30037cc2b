#include "profile.h"

#include <sys/resource.h>

static double now(const step_profile *profile)
{
    struct timespec time;
    clock_gettime(profile->clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

step_profile profile_on(clockid_t clock)
{
    return (step_profile){.clock = clock, .stage = TAC_STAGE_NONE};
}

void profile_begin_step(step_profile *profile)
{
    profile->step_began = now(profile);
}

void profile_end_step(step_profile *profile)
{
    double took = now(profile) - profile->step_began;
    profile->steps++;
    profile->total += took;
    if (took > profile->slowest)
        profile->slowest = took;
}

void profile_on_stage(void *context, tac_stage stage)
{
    step_profile *profile = context;
    double time = now(profile);
    if (profile->stage != TAC_STAGE_NONE)
        profile->stages[profile->stage] += time - profile->stage_began;
    profile->stage = stage;
    profile->stage_began = time;
}

double peak_megabytes(void)
{
#ifdef __APPLE__
    const double bytes_per_unit = 1;
#else
    const double bytes_per_unit = 1024;
#endif
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * bytes_per_unit / 1e6;
}
