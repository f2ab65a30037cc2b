/* The metrics that Prometheus's own clients give of a process, under the same names. */
#include <dirent.h>
#include <sys/resource.h>

#include <uv.h>

#include "api/exposition.h"

static double seconds_of(uv_timeval_t time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* The listing's own descriptor is left out. */
static void write_descriptors(tac_buffer *out)
{
    DIR *listing = opendir("/dev/fd");
    if (!listing)
        return;
    double count = -1;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;)
        count += entry->d_name[0] != '.';
    closedir(listing);
    tac_metric_write(out, "process_open_fds", "Open file descriptors.", count);
}

void tac_metrics_write_process(tac_buffer *out)
{
    uv_rusage_t usage;
    size_t resident = 0;
    struct rlimit descriptors;
    if (uv_getrusage(&usage) == 0)
        tac_metric_write(out, "process_cpu_seconds_total", "User and system processor time.",
                         seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    if (uv_resident_set_memory(&resident) == 0)
        tac_metric_write(out, "process_resident_memory_bytes", "Resident memory.", (double)resident);
    write_descriptors(out);
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0)
        tac_metric_write(out, "process_max_fds", "The limit on open file descriptors.",
                         (double)descriptors.rlim_cur);
}
