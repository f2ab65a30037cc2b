#pragma once

#include "terminal/flags.h"

/* Prints a subcommand's --help. `defaults` are its options before any flag is read. */
void cli_print_help(const cli_subcommand *subcommand, const void *defaults);
