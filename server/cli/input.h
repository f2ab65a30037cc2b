/* Files named on the command line, where "-" is standard input. */
#pragma once

#include <stdio.h>

/* Prints why it cannot, and then returns NULL. */
FILE *cli_open_input(const char *path);
void cli_close_input(FILE *file);

/* What messages call it. */
const char *cli_input_name(const char *path);
