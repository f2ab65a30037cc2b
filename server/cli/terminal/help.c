#include "terminal/help.h"

#include <inttypes.h>
#include <string.h>

enum { HELP_COLUMN = 28, PAGE_WIDTH = 100 };

/* Prints "--simd on|off" and returns its width. */
static int print_spelling(const cli_flag *flag)
{
    int width = printf("%s", flag->name);
    if (flag->type == CLI_CHOICE) {
        for (size_t i = 0; flag->choices[i]; i++)
            width += printf("%c%s", i == 0 ? ' ' : '|', flag->choices[i]);
    } else if (flag->type != CLI_SWITCH) {
        width += printf(" %s", flag->value);
    }
    return width;
}

static void describe_size(uint64_t bytes, char *text, size_t size)
{
    static const char *const units[] = {"", "KiB", "MiB", "GiB"};
    size_t unit = 0;
    for (; unit + 1 < sizeof units / sizeof *units && bytes % 1024 == 0; unit++)
        bytes /= 1024;
    snprintf(text, size, "Default: %" PRIu64 "%s.", bytes, units[unit]);
}

static void describe_default(const cli_flag *flag, const void *value, char *text, size_t size)
{
    text[0] = '\0';
    if (flag->required)
        snprintf(text, size, "Required.");
    else if (flag->type == CLI_COUNT && *(const uint64_t *)value != 0 &&
             *(const uint64_t *)value != CLI_UNSET)
        snprintf(text, size, "Default: %" PRIu64 ".", *(const uint64_t *)value);
    else if (flag->type == CLI_SIZE && *(const uint64_t *)value != 0)
        describe_size(*(const uint64_t *)value, text, size);
    else if (flag->type == CLI_REAL && *(const double *)value != 0)
        snprintf(text, size, "Default: %g.", *(const double *)value);
    else if (flag->type == CLI_TEXT && *(const char *const *)value)
        snprintf(text, size, "Default: %s.", *(const char *const *)value);
    else if (flag->type == CLI_CHOICE)
        snprintf(text, size, "Default: %s.", flag->choices[*(const uint32_t *)value]);
}

static int new_line(void)
{
    printf("\n%*s", HELP_COLUMN, "");
    return HELP_COLUMN;
}

/* Prints each word after a space, from `column` on, and returns the column reached. */
static int print_wrapped(const char *text, int column)
{
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > PAGE_WIDTH)
            column = new_line();
        column += printf(" %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    return column;
}

static void print_flag(const cli_flag *flag, const void *defaults)
{
    int column = printf("  ");
    column += print_spelling(flag);
    if (column < HELP_COLUMN)
        printf("%*s", HELP_COLUMN - column, "");
    else
        new_line();
    char initial[128];
    describe_default(flag, (const char *)defaults + flag->offset, initial, sizeof initial);
    print_wrapped(initial, print_wrapped(flag->help, HELP_COLUMN));
    putchar('\n');
}

void cli_print_help(const cli_subcommand *subcommand, const void *defaults)
{
    printf("Usage: tactus %s%s%s", subcommand->name, *subcommand->operands ? " " : "", subcommand->operands);
    for (size_t i = 0; i < subcommand->flag_count; i++) {
        if (subcommand->flags[i].required) {
            putchar(' ');
            print_spelling(&subcommand->flags[i]);
        }
    }
    printf(" [FLAGS]\n\n%s\n\nFlags:\n", subcommand->summary);
    for (size_t i = 0; i < subcommand->flag_count; i++)
        print_flag(&subcommand->flags[i], defaults);
    printf("%-*s Print this help.\n", HELP_COLUMN, "  -h, --help");
    if (subcommand->details)
        printf("\n%s", subcommand->details);
}
