/* The bandwidth of a real server's snapshots, to the C client. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <tactus/client.h>

enum { BITS = 9, TICKS = 1800, TICK_RATE = 60, PATIENCE = 5000 /* ms */ };

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: tactus_bench_listen URL\nCounts all messages until tick 1,800.\n", stderr);
        return 2;
    }
    tac_join join = tac_join_default();
    join.position_bits = join.rotation_bits = BITS;
    join.resynchronise = false;
    tac_client *client = NULL;
    tac_notice notice = tac_notice_default();
    uint64_t first = 0, snapshots = 0;
    if (tac_client_connect(argv[1], &join, &client, &notice.error) != TAC_OK) {
        fprintf(stderr, "%s\n", notice.error.message);
        return EXIT_FAILURE;
    }
    const tac_session *session = tac_client_session(client);
    while (tac_session_tick(session) < TICKS && tac_client_poll(client, PATIENCE, &notice))
        if (notice.type == TAC_NOTICE_TICK && snapshots++ == 0)
            first = notice.tick;

    uint64_t last = tac_session_tick(session);
    if (last >= TICKS)
        printf("  %-24s %7.1f kbit/s in %4" PRIu64 " snapshots, from tick %" PRIu64 "\n", argv[1],
               (double)tac_session_bytes_received(session) * 8 / 1000 * TICK_RATE /
                   (double)(last - first + 1),
               snapshots, first);
    else
        fprintf(stderr, "the snapshots stopped at tick %" PRIu64 ": %s\n", last, notice.error.message);
    tac_client_close(client);
    return last >= TICKS ? EXIT_SUCCESS : EXIT_FAILURE;
}
