/* tactus ping: a health check. */
#include <inttypes.h>

#include <uv.h>

#include <tactus/client.h>
#include <tactus/internal/errors.h>

#include "subcommands.h"

enum { MILLISECONDS_BETWEEN_PINGS = 40 };

typedef struct ping_options {
    uint64_t timeout;
} ping_options;

static const cli_flag flags[] = {
    {"--timeout", "MS", CLI_COUNT, offsetof(ping_options, timeout), .min = 1, .max = 3600000,
     .help = "How long to wait for an answer, and for a tick to pass."},
};

static tac_status ask(const char *url, uint64_t timeout, tac_notice *pong, tac_error *error)
{
    tac_join join = tac_join_default();
    join.probe = true;
    join.timeout = (uint32_t)timeout;
    tac_client *client = NULL;
    tac_status status = tac_client_connect(url, &join, &client, error);
    if (status == TAC_OK && (!tac_client_poll(client, 0, pong) || pong->type != TAC_NOTICE_PONG))
        status = tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the answer is not a pong");
    tac_client_close(client);
    if (status == TAC_OK && pong->state != TAC_ROOM_RUNNING && pong->state != TAC_ROOM_SLOW)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the room is %s at tick %U",
                        tac_room_state_name(pong->state), pong->tick);
    return status;
}

static tac_status watch_a_tick_pass(const char *url, uint64_t timeout, tac_notice *pong, tac_error *error)
{
    uint64_t deadline = uv_hrtime() + timeout * 1000000;
    tac_status status = ask(url, timeout, pong, error);
    uint64_t first_tick = pong->tick;
    while (status == TAC_OK && pong->tick == first_tick) {
        if (uv_hrtime() >= deadline)
            return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the room has stayed at tick %U for %U ms",
                            first_tick, timeout);
        uv_sleep(MILLISECONDS_BETWEEN_PINGS);
        status = ask(url, timeout, pong, error);
    }
    return status;
}

static cli_exit ping_main(const cli_subcommand *self, int count, char **words)
{
    ping_options options = {.timeout = 2000};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    const char *url = arguments.operands[0];
    tac_notice pong = tac_notice_default();
    tac_error error;
    if (watch_a_tick_pass(url, options.timeout, &pong, &error) != TAC_OK) {
        cli_fail(url, &error);
        return error.status == TAC_ERROR_INVALID ? CLI_BAD_INPUT : CLI_CHECK_FAILED;
    }
    printf("%s at tick %" PRIu64 "; round trip %" PRIu64 " ms\n", tac_room_state_name(pong.state), pong.tick,
           pong.round_trip);
    return CLI_SUCCESS;
}

const cli_subcommand cli_ping = {
    .name = "ping",
    .operands = "URL",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Checks that a server answers and that its room is ticking.",
    .details = "It needs no key, and leaves nothing in the server's log or replay.\n"
               "\n"
               "Example:\n"
               "  tactus ping tcp://127.0.0.1:7777\n"
               "\n"
               "Exit status: 0 a tick passed; 1 no answer, or the room is paused or halted; 2 bad usage.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = ping_main,
};
