/* Each subcommand is defined in the file or folder of its name, and listed in main.c. */
#pragma once

#include "terminal/flags.h"

extern const cli_subcommand cli_bots;
extern const cli_subcommand cli_diff;
extern const cli_subcommand cli_import;
extern const cli_subcommand cli_inspect;
extern const cli_subcommand cli_ping;
extern const cli_subcommand cli_run;
extern const cli_subcommand cli_serve;
extern const cli_subcommand cli_token;
extern const cli_subcommand cli_verify;
extern const cli_subcommand cli_view;
