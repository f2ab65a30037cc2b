#include "terminal/report.h"

#include <errno.h>
#include <string.h>

#include <tactus/internal/errors.h>

enum { LONGEST_CHARACTER = 4 };

size_t cli_character_length(const char *text)
{
    if ((unsigned char)*text < 0x80)
        return 1;
    for (size_t length = 2; length <= LONGEST_CHARACTER && text[length - 1]; length++)
        if (tac_is_text(text, length))
            return length;
    return 0;
}

/* 0 for a control character too. */
static size_t printable_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    bool is_control = bytes[0] < 0x20 || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
    return is_control ? 0 : cli_character_length(text);
}

void cli_print_text(FILE *stream, const char *text)
{
    while (*text) {
        size_t length = printable_length(text);
        if (length > 0)
            fwrite(text, 1, length, stream);
        else
            fprintf(stream, "\\x%02x", (unsigned char)*text);
        text += length > 0 ? length : 1;
    }
}

static cli_reporter *diversion;

void cli_divert_reports(cli_reporter *reporter)
{
    diversion = reporter;
}

bool cli_reports_are_diverted(void)
{
    return diversion != NULL;
}

static void print_error(const char *subject, bool is_warning, const tac_error *error)
{
    if (diversion) {
        diversion(subject, is_warning, error);
        return;
    }
    const char *severity = is_warning ? "warning: " : "";
    cli_print_text(stderr, subject);
    fprintf(stderr, ": %s%s%s%s\n", severity, error->field, error->field[0] ? ": " : "", error->message);
}

cli_exit cli_fail(const char *subject, const tac_error *error)
{
    print_error(subject, false, error);
    return CLI_BAD_INPUT;
}

cli_exit cli_fail_errno(const char *subject, const char *action)
{
    tac_error error;
    tac_fail(&error, TAC_ERROR_SYSTEM, action, "%s", strerror(errno));
    return cli_fail(subject, &error);
}

void cli_warn(const char *subject, const tac_error *error)
{
    print_error(subject, true, error);
}
