/* tactus bots: the demo, the smoke test and the load generator. */
#include "bots/crowd.h"
#include "common/network.h"
#include "subcommands.h"

#define AT(member) offsetof(cli_crowd_options, member)

static const char *const mode_choices[] = {"lockstep", "snapshots", NULL};

/* clang-format off */
static const cli_flag flags[] = {
    {"--count", "N", CLI_COUNT, AT(count), .min = 1, .max = 100000,
     .help = "How many players."},
    {"--seconds", "S", CLI_REAL, AT(seconds), .max = 100000000,
     .help = "How long they play."},
    {"--mode", NULL, CLI_CHOICE, AT(mode), .choices = mode_choices,
     .help = "In lockstep each bot simulates the whole world."},
    {"--json", NULL, CLI_SWITCH, AT(json), .help = "Print the totals as one line of JSON."},
    {"--key-file", "FILE", CLI_TEXT, AT(key_file),
     .help = "The server's secret, in place of the variable TACTUS_KEY."},
    {"--snapshot-rate", "N", CLI_COUNT, AT(snapshot_rate), .min = 1, .max = 1000,
     .help = "Ask for at most this many snapshots a second, rather than one each tick."},
    {"--position-bits", "N", CLI_COUNT, AT(position_bits), .min = 1, .max = 32,
     .help = "Ask for positions in steps of 2^-N metres."},
    {"--rotation-bits", "N", CLI_COUNT, AT(rotation_bits), .min = 1, .max = 32,
     .help = "Ask for rotations of this precision."},
    {"--budget", "SIZE", CLI_SIZE, AT(budget), .min = 1, .max = UINT32_MAX,
     .help = "Ask for at most this many bytes of snapshots a second."},
    {"--room", "NAME", CLI_TEXT, AT(room), .help = "The room to join."},
    {"--token-key", "PATH", CLI_TEXT, AT(token_key),
     .help = "Sign a token for each bot with this key, as a backend would."},
    {"--server-key", "KEY", CLI_TEXT, AT(server_key),
     .help = "Over UDP, talk only to the server that proves this public key."},
    {"--inputs", NULL, CLI_SWITCH, AT(inputs),
     .help = "Change two axes of input every tick, rather than send impulses."},
    {"--predict", NULL, CLI_SWITCH, AT(predict),
     .help = "Make a frame every tick, as a game does: predicted in lockstep, and otherwise interpolated."},
    {"--max-input-delay", "N", CLI_COUNT, AT(max_input_delay), .max = 60,
     .help = "With --predict, the most ticks by which a bot's own actions wait."},
    {"--desync-reports", "DIR", CLI_TEXT, AT(reports),
     .help = "Save each lockstep desync in this folder, for tactus diff."},
    {"--receipts", "FILE", CLI_TEXT, AT(receipts),
     .help = "Add each bot's last receipt to this file, for tactus verify."},
    {"--round-trip", "MS", CLI_COUNT, AT(round_trip), .max = 60000,
     .help = "Delay each bot's own link by this much, half in each direction."},
    {"--jitter", "MS", CLI_COUNT, AT(jitter), .max = 60000,
     .help = "Up to this much more delay in each direction."},
    {"--loss", "PERCENT", CLI_REAL, AT(loss), .max = 100,
     .help = "Lose this share in each direction. On TCP and WebSocket a loss costs a round trip instead."},
    {"--burst", "N", CLI_COUNT, AT(burst), .min = 1, .max = 1000,
     .help = "Losses come in runs of this mean length."},
    {"--duplicates", "PERCENT", CLI_REAL, AT(duplicates), .max = 100,
     .help = "Double this share of datagrams."},
    {"--reordering", "PERCENT", CLI_REAL, AT(reordering), .max = 100,
     .help = "Let this share of datagrams be overtaken."},
    {"--seed", "N", CLI_COUNT, AT(seed), .max = UINT32_MAX, .help = "For the impairment's dice."},
};
/* clang-format on */

static cli_exit bots_main(const cli_subcommand *self, int count, char **words)
{
    tac_prediction prediction = tac_prediction_default();
    cli_crowd_options options = {
        .max_input_delay = prediction.max_delay, .count = 8, .seconds = 10, .room = TAC_DEFAULT_ROOM};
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
    join.position_bits = (uint32_t)options.position_bits;
    join.rotation_bits = (uint32_t)options.rotation_bits;
    join.budget = (uint32_t)options.budget;
    join.room = options.room;
    join.server_key = options.server_key;
    prediction.max_delay = (uint32_t)options.max_input_delay;
    join.prediction = options.predict && join.mode == TAC_MODE_LOCKSTEP ? &prediction : NULL;
    return cli_run_crowd(&options, arguments.operands[0], &join);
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
               "  tactus bots udp://127.0.0.1:7777 --predict --round-trip 150 --loss 5\n"
               "\n"
               "Exit status: 0 success; 1 a bot desynced, was disconnected or lacks its receipt, or no tick\n"
               "arrived; 2 bad usage, or the first bot could not join.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = bots_main,
};
