/* A subcommand's flags may also come from the environment or a JSON file: --max-rooms is TACTUS_MAX_ROOMS and
 * "max_rooms". A flag beats a variable, which beats the file. docs/operating.md has the rules. */
#pragma once

#include <tactus/internal/arena.h>

#include "terminal/flags.h"

/* From the weakest. */
typedef enum cli_source { CLI_FROM_DEFAULT, CLI_FROM_FILE, CLI_FROM_VARIABLE, CLI_FROM_FLAG } cli_source;

typedef struct cli_setting {
    char variable[CLI_WORD_SIZE], key[CLI_WORD_SIZE];
    cli_source source;
    const char *text; /* as that source gave it */
} cli_setting;

typedef struct cli_settings {
    const cli_subcommand *subcommand;
    void *options;
    cli_setting rows[CLI_MOST_FLAGS]; /* one for each flag */
    const char *file;
    tac_arena arena; /* texts of the file, to which the options point */
} cli_settings;

/* Adds to what cli_parse has read, or prints why not. The subcommand needs the flag --config, which names the
 * file. Free the settings in any case, once the options are done with. */
cli_exit cli_read_settings(cli_settings *settings, const cli_subcommand *subcommand,
                           const cli_arguments *arguments, void *options);
void cli_settings_free(cli_settings *settings);

/* Logs the variables that resemble a setting and were ignored. */
void cli_warn_of_variables(const cli_settings *settings);

cli_source cli_source_of(const cli_settings *settings, const char *flag);

/* As cli_fail_usage. If the error's field is a flag, it is named as the user gave it. */
cli_exit cli_fail_setting(const cli_settings *settings, const tac_error *error);

/* A line for each that was given, with its source. */
void cli_print_settings(const cli_settings *settings);
