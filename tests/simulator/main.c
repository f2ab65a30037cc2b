/* Runs a range of seeds. With one seed, it prints the server's log and what the players hear. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "simulator/trial.h"

static bool read_number(const char *text, uint64_t *number)
{
    char *end = NULL;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0';
}

static void print_sums(const tally *sums)
{
    const struct {
        const char *name;
        uint64_t count;
    } rows[] = {{"ticks", sums->ticks},
                {"ticks verified by clients", sums->verified_ticks},
                {"commands applied", sums->commands},
                {"messages delivered", sums->messages},
                {"queries answered", sums->queries},
                {"events confirmed", sums->events},
                {"events predicted", sums->predicted_events},
                {"events withdrawn", sums->withdrawn_events},
                {"rollbacks", sums->rollbacks},
                {"partitions", sums->partitions},
                {"resumes", sums->resumes},
                {"crashes", sums->crashes},
                {"sessions taken over", sums->takeovers},
                {"desyncs repaired", sums->desyncs}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        printf("%12" PRIu64 " %s\n", rows[i].count, rows[i].name);
}

int main(int argc, char **argv)
{
    uint64_t first = 0, count = 1, bug = NO_BUG;
    if (argc < 2 || argc > 4 || !read_number(argv[1], &first) ||
        (argc > 2 && !read_number(argv[2], &count)) || (argc > 3 && !read_number(argv[3], &bug)) ||
        bug >= PLANTED_BUGS) {
        (void)fprintf(stderr, "Usage: tactus_simulate FIRST_SEED [COUNT [PLANTED_BUG from 1 to %d]]\n",
                      PLANTED_BUGS - 1);
        return 2;
    }
    tally sums = {0};
    uint64_t failures = 0;
    for (uint64_t i = 0; i < count; i++) {
        tac_error failure;
        if (run_trial(first + i, (planted_bug)bug, count == 1, &sums, &failure))
            continue;
        printf("seed %" PRIu64 ": %s\n", first + i, failure.message);
        failures++;
    }
    print_sums(&sums);
    printf("%" PRIu64 " of %" PRIu64 " seeds failed\n", failures, count);
    return failures > 0;
}
