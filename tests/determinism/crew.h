/* A parallel_for that is as awkward as the contract allows: it hands out ranges last to first, in
 * lengths that match no lane width. It needs only pthreads, so it links statically for any target. */
#pragma once

#include <tactus/host.h>

typedef struct thread_crew thread_crew;

enum { CREW_MOST_THREADS = 16 };

/* NULL if the threads cannot be started. */
thread_crew *crew_start(uint32_t thread_count);
void crew_stop(thread_crew *crew);

/* Takes a crew as its context. */
tac_parallel_for crew_parallel_for;

/* How many ranges the threads have done. */
uint64_t crew_ranges_done(const thread_crew *crew);
