/* tactus bots: many players on one thread. */
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>

#include <uv.h>

#include "bot.h"
#include "network.h"
#include "progress.h"
#include "subcommands.h"

enum { LONGEST_WAIT_MS = 100 };

typedef struct bots_options {
    uint64_t count;
    double seconds;
    uint32_t mode;
    bool json;
    const char *key_file;
    uint64_t snapshot_rate;
} bots_options;

static const char *const mode_choices[] = {"lockstep", "snapshots", NULL};

/* clang-format off */
static const cli_flag flags[] = {
    {"--count", "N", CLI_COUNT, offsetof(bots_options, count), .min = 1, .max = 100000,
     .help = "How many players."},
    {"--seconds", "S", CLI_REAL, offsetof(bots_options, seconds), .max = 100000000,
     .help = "How long they play."},
    {"--mode", NULL, CLI_CHOICE, offsetof(bots_options, mode), .choices = mode_choices,
     .help = "In lockstep each bot simulates the whole world."},
    {"--json", NULL, CLI_SWITCH, offsetof(bots_options, json), .help = "Print the totals as one line of JSON."},
    {"--key-file", "FILE", CLI_TEXT, offsetof(bots_options, key_file),
     .help = "The server's secret, in place of the variable TACTUS_KEY."},
    {"--snapshot-rate", "N", CLI_COUNT, offsetof(bots_options, snapshot_rate), .min = 1, .max = 1000,
     .help = "Ask for at most this many snapshots a second, rather than one each tick."},
};
/* clang-format on */

typedef struct crowd {
    cli_bot *bots;
    struct pollfd *watched;
    size_t count;
    cli_bot_totals totals;
    double seconds; /* for which they have played */
} crowd;

/* The first bot waits for its welcome, so that a wrong address or key is one clear error. */
static tac_status connect_bots(crowd *all, const char *url, tac_join join, tac_error *error)
{
    tac_status status = TAC_OK;
    for (size_t i = 0; status == TAC_OK && i < all->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "bot %zu", i + 1);
        join.name = name;
        all->bots[i].has_more = true;
        status = (i == 0 ? tac_client_connect : tac_client_open)(url, &join, &all->bots[i].client, error);
    }
    return status;
}

static void wait_for_input(crowd *all)
{
    int timeout = LONGEST_WAIT_MS;
    for (size_t i = 0; i < all->count; i++) {
        const tac_client *client = all->bots[i].client;
        all->watched[i] =
            (struct pollfd){.fd = (int)tac_client_descriptor(client),
                            .events = tac_client_wants_to_write(client) ? POLLIN | POLLOUT : POLLIN};
        if (all->bots[i].has_more)
            timeout = 0;
    }
    poll(all->watched, all->count, timeout);
}

static void play(crowd *all, double seconds)
{
    cli_progress progress = cli_progress_start("seconds", (uint64_t)seconds);
    uint64_t started = uv_hrtime();
    double next_round = 0; /* even a bot that hears nothing must ping and judge its timeout */
    while (all->seconds < seconds && all->totals.desyncs + all->totals.disconnects < all->count) {
        wait_for_input(all);
        bool everyone = all->seconds >= next_round;
        if (everyone)
            next_round = all->seconds + 0.5;
        for (size_t i = 0; i < all->count; i++)
            if (everyone || all->watched[i].revents || all->bots[i].has_more)
                cli_bot_play(&all->bots[i], &all->totals);
        all->seconds = (double)(uv_hrtime() - started) / 1e9;
        cli_progress_update(&progress, (uint64_t)all->seconds);
    }
    cli_progress_clear(&progress);
}

static double kbit_per_client(const crowd *all)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < all->count; i++)
        bytes += tac_session_bytes_received(tac_client_session(all->bots[i].client));
    return all->totals.joined > 0 ? (double)bytes * 8 / 1000 / all->seconds / (double)all->totals.joined : 0;
}

static void print_totals(const crowd *all, bool json)
{
    const cli_bot_totals *totals = &all->totals;
    const struct {
        const char *name;
        uint64_t value;
    } rows[] = {{"clients", totals->joined},
                {"ticks", totals->checked > 0 ? totals->last_tick - totals->first_tick + 1 : 0},
                {"commands_applied", totals->applied},
                {"commands_refused", totals->refused},
                {"checksums_checked", totals->checked},
                {"desyncs", totals->desyncs},
                {"disconnects", totals->disconnects},
                {"worst_round_trip_ms", totals->worst_round_trip}};
    if (json)
        putchar('{');
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        printf(json ? "\"%s\": %" PRIu64 ", " : "%-20s %" PRIu64 "\n", rows[i].name, rows[i].value);
    printf(json ? "\"%s\": %.1f}\n" : "%-20s %.1f\n", "kbit_per_client", kbit_per_client(all));
}

static cli_exit judge(const cli_bot_totals *totals, const char *url)
{
    if (totals->refused > 0)
        cli_warn(url, &totals->first_refusal);
    tac_error failure = totals->first_failure;
    if (totals->desyncs + totals->disconnects == 0) {
        if (totals->checked > 0)
            return CLI_SUCCESS;
        tac_fail(&failure, TAC_ERROR_SYSTEM, "",
                 "no tick arrived, so nothing was checked; is the room paused?");
    }
    cli_fail(url, &failure);
    return CLI_CHECK_FAILED;
}

static cli_exit run_bots(const bots_options *options, const char *url, const tac_join *join)
{
    crowd all = {.bots = calloc(options->count, sizeof *all.bots),
                 .watched = calloc(options->count, sizeof *all.watched),
                 .count = options->count};
    tac_error error;
    cli_exit status = CLI_BAD_INPUT;
    if (!all.bots || !all.watched) {
        tac_out_of_memory(&error);
        cli_fail(url, &error);
    } else if (connect_bots(&all, url, *join, &error) != TAC_OK) {
        cli_fail(url, &error);
    } else {
        play(&all, options->seconds);
        print_totals(&all, options->json);
        status = judge(&all.totals, url);
    }
    for (size_t i = 0; all.bots && i < all.count; i++)
        tac_client_close(all.bots[i].client);
    free(all.bots);
    free(all.watched);
    return status;
}

static cli_exit bots_main(const cli_subcommand *self, int count, char **words)
{
    bots_options options = {.count = 8, .seconds = 10};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    cli_key key;
    if (cli_read_key(options.key_file, "TACTUS_KEY", &key) != CLI_SUCCESS)
        return CLI_BAD_INPUT;
    cli_allow_many_sockets();
    tac_join join = tac_join_default();
    join.mode = options.mode == 0 ? TAC_MODE_LOCKSTEP : TAC_MODE_SNAPSHOTS;
    join.key = cli_key_text(&key);
    join.snapshot_rate = (uint32_t)options.snapshot_rate;
    return run_bots(&options, arguments.operands[0], &join);
}

const cli_subcommand cli_bots = {
    .name = "bots",
    .operands = "URL",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Plays on a server with many clients, who each push a ball about.",
    .details = "Every bot checks every checksum that it is sent.\n"
               "\n"
               "Examples:\n"
               "  tactus bots tcp://127.0.0.1:7777\n"
               "  tactus bots tcp://127.0.0.1:7777 --count 64 --seconds 60 --mode snapshots --json\n"
               "\n"
               "Exit status: 0 success; 1 a bot desynced or was disconnected, or no tick arrived; 2 bad\n"
               "usage, or the first bot could not join.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = bots_main,
};
