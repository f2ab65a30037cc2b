/* What the subcommands that use sockets have in common. */
#pragma once

#include "terminal/flags.h"

typedef struct cli_key {
    char text[4097]; /* a key, or a token */
} cli_key;

/* Reads the file if `path` is not NULL, and otherwise the environment variable. The line ending is not
 * part of the key. With neither, or an empty variable, there is no key. */
cli_exit cli_read_key(const char *path, const char *variable, cli_key *key);

/* NULL if there is none. */
const char *cli_key_text(const cli_key *key);

/* Raises the limit on open files as far as the system allows, and returns it. */
uint64_t cli_allow_many_sockets(void);
