/* Prints the tables of docs/udp.md. The clock is virtual, so they are the same on every machine. */
#include <stdio.h>
#include <stdlib.h>

#include "link/pair.h"

enum { SEEDS = 9, STATE = 4 << 20, TICK_SIZE = 60, TICKS = 36000, TICK_TIME = 16667 };

static int by_value(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void connect_pair(pair *p, tac_impairment_config config, uint64_t seed)
{
    start_pair(p, config, seed);
    finish_pair(p, 600 * SECOND);
}

static void time_a_state(uint64_t round_trip, uint32_t loss, uint64_t megabits)
{
    uint64_t times[SEEDS], sent = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        tac_impairment_config config = network(round_trip * MS, loss);
        config.rate = megabits * 125000;
        config.queue = config.rate / 20;
        pair p;
        connect_pair(&p, config, seed);
        p.client.frame = TICK_TIME;
        p.server.offered = STATE;
        times[seed] = finish_pair(&p, 3600 * SECOND);
        sent += tac_udp_count(p.server.link).bytes_sent;
        free_pair(&p);
    }
    qsort(times, SEEDS, sizeof *times, by_value);
    uint64_t median = times[SEEDS / 2];
    printf("| %u ms | %u%% | %u Mbit/s | %.1f s | %.1f s | %.2f |\n", (unsigned)round_trip, loss,
           (unsigned)megabits, (double)median / 1e6, (double)times[SEEDS - 1] / 1e6,
           (double)sent / SEEDS / STATE);
}

static void time_ticks(uint64_t round_trip, uint32_t loss)
{
    static uint64_t delays[TICKS];
    pair p;
    connect_pair(&p, network(round_trip * MS, loss), 1);
    uint64_t start = p.now, arrived = 0;
    for (uint64_t tick = 0; arrived < TICKS; tick++) {
        p.server.offered += TICK_SIZE;
        p.client.latest_size = 30;
        for (uint64_t end = start + (tick + 1) * TICK_TIME; p.now < end;)
            for (step_pair(&p, end); arrived < TICKS && arrived < p.client.read / TICK_SIZE; arrived++)
                delays[arrived] = p.now - start - arrived * TICK_TIME - round_trip * MS / 2;
    }
    uint64_t total = 0;
    for (size_t i = 0; i < TICKS; i++)
        total += delays[i];
    qsort(delays, TICKS, sizeof *delays, by_value);
    tac_udp_counts counts = tac_udp_count(p.server.link);
    double to_kilobits = 8000.0 / (double)(p.now - start);
    printf("| %u ms | %u%% | %.1f ms | %u ms | %u ms | %.0f | %.0f |\n", (unsigned)round_trip, loss,
           (double)total / TICKS / MS, (unsigned)(delays[TICKS * 95 / 100] / MS),
           (unsigned)(delays[TICKS * 99 / 100] / MS),
           (double)(p.server.taken + counts.bytes_resent + counts.bytes_repeated) * to_kilobits,
           (double)counts.bytes_sent * to_kilobits);
    free_pair(&p);
}

int main(void)
{
    puts("| Round trip | Loss | Bottleneck | Median | Worst | Bytes sent for each byte |");
    time_a_state(20, 0, 100);
    time_a_state(150, 0, 100);
    time_a_state(150, 5, 100);
    time_a_state(150, 5, 10);
    time_a_state(150, 25, 100);
    time_a_state(2000, 25, 10);
    time_a_state(4000, 25, 10);
    puts("\n| Round trip | Loss | Mean | 95% | 99% | Stream, kbit/s | UDP payload, kbit/s |");
    time_ticks(150, 0);
    time_ticks(150, 1);
    time_ticks(150, 5);
    time_ticks(150, 25);
    return 0;
}
