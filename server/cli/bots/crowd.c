#include "bots/crowd.h"

#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>

#include <uv.h>

#include "bots/bot.h"
#include "common/token_request.h"
#include "terminal/progress.h"

enum { LONGEST_WAIT_MS = 100 };

typedef struct crowd {
    cli_bot *bots;
    struct pollfd *watched;
    double *due; /* when each must play, though it hears nothing */
    size_t count;
    cli_bot_totals totals;
    double seconds; /* for which they have played */
} crowd;

static tac_status impair(tac_client *client, const cli_crowd_options *options, size_t index, tac_error *error)
{
    tac_impairment_config link = tac_impairment_config_default();
    link.delay = options->round_trip * 1000 / 2;
    link.jitter = options->jitter * 1000;
    link.loss = (uint32_t)(options->loss * TAC_PERCENT);
    link.burst = (uint32_t)options->burst;
    link.duplicates = (uint32_t)(options->duplicates * TAC_PERCENT);
    link.reordering = (uint32_t)(options->reordering * TAC_PERCENT);
    if (link.delay + link.jitter + link.loss + link.duplicates + link.reordering == 0)
        return TAC_OK;
    return tac_client_impair(client, &link, options->seed << 32 | index << 12, error);
}

static tac_status open_bot(cli_bot *bot, size_t index, const cli_crowd_options *options,
                           const tac_keyring *ring, const char *url, tac_join join, tac_error *error)
{
    enum { TOKEN_SECONDS = 300 };
    char name[32];
    snprintf(name, sizeof name, "bot %zu", index + 1);
    *bot = (cli_bot){.uses_inputs = options->inputs, .draws = options->predict, .reports = options->reports};
    cli_token_request request = {.ring = ring,
                                 .room = options->room,
                                 .player = name,
                                 .server_key = options->server_key,
                                 .seconds = TOKEN_SECONDS};
    tac_buffer token = {0};
    tac_status status = ring ? cli_make_token(&request, &token, error) : TAC_OK;
    join.name = name;
    join.token = (const char *)token.bytes;
    if (status == TAC_OK)
        status = tac_client_open(url, &join, &bot->client, error);
    tac_buffer_free(&token);
    return status == TAC_OK ? impair(bot->client, options, index, error) : status;
}

/* The first bot waits for its welcome, so that a wrong address or key is one clear error. */
static tac_status connect_bots(crowd *all, const cli_crowd_options *options, const char *url,
                               const tac_join *join, tac_error *error)
{
    tac_keyring *ring = NULL;
    tac_status status = options->token_key ? tac_keyring_load(options->token_key, &ring, error) : TAC_OK;
    for (size_t i = 0; status == TAC_OK && i < all->count; i++) {
        status = open_bot(&all->bots[i], i, options, ring, url, *join, error);
        if (status == TAC_OK && i == 0)
            status = tac_client_await_join(all->bots[0].client, error);
    }
    tac_keyring_destroy(ring);
    return status;
}

static void wait_for_input(crowd *all)
{
    double wait = LONGEST_WAIT_MS / 1000.0;
    for (size_t i = 0; i < all->count; i++) {
        const tac_client *client = all->bots[i].client;
        all->watched[i] =
            (struct pollfd){.fd = (int)tac_client_descriptor(client),
                            .events = tac_client_wants_to_write(client) ? POLLIN | POLLOUT : POLLIN};
        wait = fmin(wait, all->due[i] - all->seconds);
    }
    poll(all->watched, all->count, wait > 0 ? (int)ceil(wait * 1000) : 0);
}

static void play(crowd *all, double seconds)
{
    cli_progress progress = cli_progress_start("seconds", (uint64_t)seconds);
    uint64_t started = uv_hrtime();
    while (all->seconds < seconds && all->totals.closed < all->count) {
        wait_for_input(all);
        all->seconds = (double)(uv_hrtime() - started) / 1e9;
        for (size_t i = 0; i < all->count; i++)
            if (all->watched[i].revents || all->seconds >= all->due[i])
                all->due[i] = cli_bot_play(&all->bots[i], all->seconds, &all->totals);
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

static uint64_t count_rollbacks(const crowd *all)
{
    uint64_t rollbacks = 0;
    for (size_t i = 0; i < all->count; i++) {
        tac_session_stats stats = tac_session_stats_default();
        tac_session_read_stats(tac_client_session(all->bots[i].client), &stats);
        rollbacks += stats.rollbacks;
    }
    return rollbacks;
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
                {"resumes", totals->resumes},
                {"rollbacks", count_rollbacks(all)},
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

/* All leave at once, so that they share the wait for their last receipt. */
static void leave_together(crowd *all)
{
    enum { LONGEST_FAREWELL_SECONDS = 5 };
    for (size_t i = 0; i < all->count; i++)
        tac_client_leave(all->bots[i].client);
    uint64_t deadline = uv_hrtime() + LONGEST_FAREWELL_SECONDS * UINT64_C(1000000000);
    for (bool any_open = true; any_open && uv_hrtime() < deadline;) {
        any_open = false;
        for (size_t i = 0; i < all->count; i++) {
            tac_client *client = all->bots[i].client;
            tac_notice notice = tac_notice_default();
            while (uv_hrtime() < deadline && tac_client_poll(client, 0, &notice))
                continue;
            any_open |= !tac_session_is_closed(tac_client_session(client));
            all->due[i] = all->seconds + tac_client_patience(client) / 1000.0;
        }
        if (any_open)
            wait_for_input(all);
    }
}

static cli_exit save_receipts(crowd *all, FILE *file, const char *path, const char *url)
{
    leave_together(all);
    uint64_t lacking = 0;
    for (size_t i = 0; i < all->count; i++) {
        const char *receipt = tac_session_receipt(tac_client_session(all->bots[i].client));
        if (receipt)
            fprintf(file, "%s\n", receipt);
        lacking += !receipt;
    }
    if (fflush(file) != 0 || ferror(file))
        return cli_fail_errno(path, "cannot write");
    if (lacking == 0)
        return CLI_SUCCESS;
    tac_error error;
    tac_fail(&error, TAC_ERROR_NOT_FOUND, NULL,
             "%U bots got no receipt; the server needs --record and --signing-key", lacking);
    cli_fail(url, &error);
    return CLI_CHECK_FAILED;
}

cli_exit cli_run_crowd(const cli_crowd_options *options, const char *url, const tac_join *join)
{
    crowd all = {.bots = calloc(options->count, sizeof *all.bots),
                 .watched = calloc(options->count, sizeof *all.watched),
                 .due = calloc(options->count, sizeof *all.due),
                 .count = options->count};
    tac_error error;
    cli_exit status = CLI_BAD_INPUT;
    FILE *receipts = options->receipts ? fopen(options->receipts, "a") : NULL;
    if (options->receipts && !receipts) {
        cli_fail_errno(options->receipts, "cannot open");
    } else if (!all.bots || !all.watched || !all.due) {
        tac_out_of_memory(&error);
        cli_fail(url, &error);
    } else if (connect_bots(&all, options, url, join, &error) != TAC_OK) {
        cli_fail(url, &error);
    } else {
        play(&all, options->seconds);
        for (size_t i = 0; i < all.count; i++)
            cli_bot_finish(&all.bots[i], &all.totals);
        print_totals(&all, options->json);
        cli_exit saving = receipts ? save_receipts(&all, receipts, options->receipts, url) : CLI_SUCCESS;
        status = judge(&all.totals, url);
        status = status == CLI_SUCCESS ? saving : status;
    }
    if (receipts)
        fclose(receipts);
    for (size_t i = 0; all.bots && i < all.count; i++)
        tac_client_close(all.bots[i].client);
    free(all.bots);
    free(all.watched);
    free(all.due);
    return status;
}
