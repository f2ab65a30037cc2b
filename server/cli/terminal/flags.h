/* One parser for every subcommand, driven by a table that also gives --help. */
#pragma once

#include <tactus/base.h>

#include "terminal/report.h"

typedef enum cli_flag_type {
    CLI_SWITCH, /* bool; needs no value, but takes =true or =false */
    CLI_COUNT,  /* uint64_t, from `min` to `max` */
    CLI_SIZE,   /* uint64_t bytes, likewise; may end in KiB, MiB or GiB */
    CLI_REAL,   /* double, likewise */
    CLI_TEXT,   /* const char *, not empty */
    CLI_CHOICE  /* uint32_t: an index into `choices` */
} cli_flag_type;

/* The default of a count for which 0 means something else. */
#define CLI_UNSET UINT64_MAX

typedef struct cli_flag {
    const char *name;  /* with its dashes: "--ticks" */
    const char *value; /* how help names the value: "N". Switches and choices need none */
    cli_flag_type type;
    size_t offset; /* in the subcommand's options */
    uint64_t min, max;
    const char *const *choices; /* ends in NULL */
    bool required;
    const char *help; /* help adds the default, unless that is zero or NULL */
} cli_flag;

enum { CLI_MOST_FLAGS = 128 };

typedef struct cli_subcommand cli_subcommand;

struct cli_subcommand {
    const char *name;
    const char *operands; /* "SCENE", "[SCENE]" or "REPLAY..." */
    int min_operands, max_operands;
    const char *summary; /* one line */
    const char *details; /* ends help: examples and exit statuses */
    const cli_flag *flags;
    size_t flag_count; /* up to CLI_MOST_FLAGS */

    /* Gets the words after the subcommand's name. */
    cli_exit (*main)(const cli_subcommand *self, int count, char **words);
};

typedef struct cli_arguments {
    char **operands;
    int operand_count;
    const char *given[CLI_MOST_FLAGS]; /* each flag's value as it was typed, or NULL */
    cli_exit exit;                     /* what to exit with when parsing returns false */
} cli_arguments;

/* Reads `--flag value` and `--flag=value` into `options`, which holds the defaults, and moves the
 * operands to the front of `words`. Returns false once it has printed help or an error. */
bool cli_parse(const cli_subcommand *subcommand, int count, char **words, void *options,
               cli_arguments *arguments);

/* Reads one flag's value into `result`, which has the flag's type. */
tac_status cli_read_value(const cli_flag *flag, const char *text, void *result, tac_error *error);

enum { CLI_WORD_SIZE = 64 };

/* Takes the next word off a list with commas between, cut to fit. After the last, the list is NULL. */
bool cli_next_word(const char **list, char word[CLI_WORD_SIZE]);

/* Prints the error and where to find help, and returns CLI_BAD_INPUT. */
cli_exit cli_fail_usage(const cli_subcommand *subcommand, const tac_error *error);
