/* What the program tells the shell: exit statuses, and lines on standard error. */
#pragma once

#include <stdio.h>

#include <tactus/error.h>

typedef enum cli_exit {
    CLI_SUCCESS = 0,
    CLI_CHECK_FAILED = 1, /* a replay diverges or is damaged, or a client desynced */
    CLI_BAD_INPUT = 2,    /* also a file or socket that cannot be used */
    CLI_OTHER_REVISION = 3
} cli_exit;

/* Of the UTF-8 character at `text`, or 0 if none starts there. */
size_t cli_character_length(const char *text);

/* Writes text that came from a user, with control characters and bad UTF-8 escaped. */
void cli_print_text(FILE *stream, const char *text);

/* Prints "subject: field: message" and returns CLI_BAD_INPUT. The subject is a path, an address or the
 * name of a subcommand. */
cli_exit cli_fail(const char *subject, const tac_error *error);

/* Prints "subject: action: " and the meaning of errno, and returns CLI_BAD_INPUT. */
cli_exit cli_fail_errno(const char *subject, const char *action);

/* Prints "subject: warning: field: message". */
void cli_warn(const char *subject, const tac_error *error);

/* Has those three call this rather than print; NULL for none. */
typedef void cli_reporter(const char *subject, bool is_warning, const tac_error *error);
void cli_divert_reports(cli_reporter *reporter);
bool cli_reports_are_diverted(void);
