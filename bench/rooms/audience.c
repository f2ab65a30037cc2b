/* Usage: tactus_bench_audience URL ROOMS CLIENTS RATE
 * Fills the rooms "room-0" and so on with clients that decode and check RATE snapshots a second. It prints
 * "joined", and once the rooms have closed, what the clients saw. */
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include <tactus/client.h>

enum { LONGEST_WAIT_MS = 200 };

typedef struct audience {
    tac_client **clients;
    struct pollfd *watched;
    size_t count;
    uint64_t joined, closed, snapshots, faults;
} audience;

static void attend(audience *all, size_t index)
{
    tac_client *client = all->clients[index];
    for (tac_notice notice = tac_notice_default(); tac_client_poll(client, 0, &notice);) {
        all->joined += notice.type == TAC_NOTICE_JOINED;
        all->snapshots += notice.type == TAC_NOTICE_TICK;
        all->closed += notice.type == TAC_NOTICE_CLOSED;
        if (notice.error.status != TAC_OK && all->faults++ == 0)
            fprintf(stderr, "%s\n", notice.error.message);
    }
    bool is_over = tac_session_is_closed(tac_client_session(client));
    all->watched[index] =
        (struct pollfd){.fd = is_over ? -1 : (int)tac_client_descriptor(client),
                        .events = tac_client_wants_to_write(client) ? POLLIN | POLLOUT : POLLIN};
}

/* Clients that hear nothing must still ping. */
static void listen_once(audience *all)
{
    poll(all->watched, all->count, LONGEST_WAIT_MS);
    for (size_t i = 0; i < all->count; i++)
        if (all->watched[i].revents || tac_client_patience(all->clients[i]) == 0)
            attend(all, i);
}

static bool fill(audience *all, const char *url, size_t rooms, size_t clients, uint32_t rate)
{
    enum { JOINING_AT_ONCE = 100 };
    while (all->count < rooms * clients) {
        char room[32];
        snprintf(room, sizeof room, "room-%zu", all->count % rooms);
        tac_join join = tac_join_default();
        join.room = room;
        join.snapshot_rate = rate;
        tac_error error;
        if (tac_client_open(url, &join, &all->clients[all->count], &error) != TAC_OK) {
            fprintf(stderr, "%s\n", error.message);
            return false;
        }
        attend(all, all->count++);
        while (all->closed == 0 &&
               all->count - all->joined >= (all->count < rooms * clients ? JOINING_AT_ONCE : 1))
            listen_once(all);
    }
    return all->closed == 0;
}

int main(int count, char **words)
{
    if (count != 5) {
        fputs("Usage: tactus_bench_audience URL ROOMS CLIENTS RATE\n", stderr);
        return 2;
    }
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    size_t rooms = strtoul(words[2], NULL, 10), clients = strtoul(words[3], NULL, 10);
    audience all = {.clients = (tac_client **)calloc(rooms * clients + 1, sizeof(void *)),
                    .watched = calloc(rooms * clients + 1, sizeof *all.watched)};
    bool filled = all.clients && all.watched &&
                  fill(&all, words[1], rooms, clients, (uint32_t)strtoul(words[4], NULL, 10));
    if (filled) {
        puts("joined");
        fflush(stdout);
        while (all.closed < all.count)
            listen_once(&all);
        printf("{\"snapshots\": %" PRIu64 ", \"faults\": %" PRIu64 "}\n", all.snapshots, all.faults);
    }
    for (size_t i = 0; i < all.count; i++)
        tac_client_close(all.clients[i]);
    free((void *)all.clients);
    free(all.watched);
    return filled ? 0 : 1;
}
