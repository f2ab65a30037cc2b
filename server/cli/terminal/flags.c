#include "terminal/flags.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <tactus/internal/suggest.h>

#include "terminal/help.h"

typedef struct parser {
    const cli_subcommand *subcommand;
    char **words;
    int count, next;
    void *options;
    const char **given;
    tac_error error;
} parser;

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* 0 if the suffix is not a unit. */
static uint64_t bytes_in_unit(const char *suffix)
{
    static const char *const units[][2] = {{"", "B"}, {"KiB", "K"}, {"MiB", "M"}, {"GiB", "G"}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (strcmp(suffix, units[i][0]) == 0 || strcmp(suffix, units[i][1]) == 0)
            return UINT64_C(1) << (10 * i);
    return 0;
}

static tac_status read_whole(const cli_flag *flag, const char *text, uint64_t *result, tac_error *error)
{
    char *suffix = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &suffix, 10);
    bool is_size = flag->type == CLI_SIZE;
    uint64_t unit = is_size ? bytes_in_unit(suffix) : *suffix == '\0';
    if (!is_digit(text[0]) || errno != 0 || unit == 0 || value > flag->max / unit || value * unit < flag->min)
        return tac_fail(error, TAC_ERROR_INVALID, flag->name, "expected %s from %U to %U%s, found %q",
                        is_size ? "a size" : "a whole number", flag->min, flag->max,
                        is_size ? " bytes, such as 64MiB" : "", text);
    *result = value * unit;
    return TAC_OK;
}

static tac_status read_real(const cli_flag *flag, const char *text, double *result, tac_error *error)
{
    char *end = NULL;
    double value = strtod(text, &end);
    if (end == text || *end != '\0' || !(value >= (double)flag->min && value <= (double)flag->max))
        return tac_fail(error, TAC_ERROR_INVALID, flag->name, "expected a number from %U to %U, found %q",
                        flag->min, flag->max, text);
    *result = value;
    return TAC_OK;
}

static tac_status read_choice(const cli_flag *flag, const char *text, uint32_t *result, tac_error *error)
{
    tac_suggestion suggestion = tac_suggest(text);
    for (uint32_t i = 0; flag->choices[i]; i++) {
        if (strcmp(text, flag->choices[i]) == 0) {
            *result = i;
            return TAC_OK;
        }
        tac_suggestion_offer(&suggestion, flag->choices[i]);
    }
    return tac_fail_unknown(error, flag->name, "value", &suggestion);
}

static tac_status read_switch(const cli_flag *flag, const char *text, bool *result, tac_error *error)
{
    *result = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
    if (*result || strcmp(text, "false") == 0 || strcmp(text, "0") == 0)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, flag->name, "takes no value but true or false, found %q", text);
}

tac_status cli_read_value(const cli_flag *flag, const char *text, void *result, tac_error *error)
{
    if (!text || !text[0])
        return tac_fail(error, TAC_ERROR_INVALID, flag->name, "needs a value");
    if (flag->type == CLI_SWITCH)
        return read_switch(flag, text, result, error);
    if (flag->type == CLI_TEXT) {
        *(const char **)result = text;
        return TAC_OK;
    }
    if (flag->type == CLI_REAL)
        return read_real(flag, text, result, error);
    if (flag->type == CLI_CHOICE)
        return read_choice(flag, text, result, error);
    return read_whole(flag, text, result, error);
}

/* A repeated flag keeps its last value, so that a wrapper script's flags can be overridden. */
static tac_status read_flag(parser *parse, const char *word)
{
    char name[96];
    size_t length = strcspn(word, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    const char *value = word[length] == '=' ? word + length + 1 : NULL;

    tac_suggestion suggestion = tac_suggest(name);
    for (size_t i = 0; i < parse->subcommand->flag_count; i++) {
        const cli_flag *flag = &parse->subcommand->flags[i];
        if (strcmp(name, flag->name) != 0) {
            tac_suggestion_offer(&suggestion, flag->name);
            continue;
        }
        bool value_follows = parse->next < parse->count && strncmp(parse->words[parse->next], "--", 2) != 0;
        if (!value && flag->type == CLI_SWITCH)
            value = "true";
        else if (!value && value_follows)
            value = parse->words[parse->next++];
        parse->given[i] = value;
        return cli_read_value(flag, value, (char *)parse->options + flag->offset, &parse->error);
    }
    tac_suggestion_offer(&suggestion, "--help");
    return tac_fail_unknown(&parse->error, NULL, "flag", &suggestion);
}

static tac_status read_words(parser *parse, cli_arguments *arguments)
{
    bool flags_ended = false;
    tac_status status = TAC_OK;
    while (status == TAC_OK && parse->next < parse->count) {
        char *word = parse->words[parse->next++];
        if (flags_ended || word[0] != '-' || word[1] == '\0')
            arguments->operands[arguments->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else
            status = read_flag(parse, word);
    }
    return status;
}

static tac_status check_complete(parser *parse, const cli_arguments *arguments)
{
    const cli_subcommand *subcommand = parse->subcommand;
    if (arguments->operand_count < subcommand->min_operands)
        return tac_fail(&parse->error, TAC_ERROR_INVALID, NULL, "missing %s", subcommand->operands);
    if (arguments->operand_count > subcommand->max_operands)
        return tac_fail(&parse->error, TAC_ERROR_INVALID, NULL, "unexpected argument %q",
                        arguments->operands[subcommand->max_operands]);
    for (size_t i = 0; i < subcommand->flag_count; i++) {
        const cli_flag *flag = &subcommand->flags[i];
        if (flag->required && !arguments->given[i])
            return tac_fail(&parse->error, TAC_ERROR_INVALID, flag->name, "is required. %s", flag->help);
    }
    return TAC_OK;
}

static bool asks_for_help(int count, char **words)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)
            return true;
    return false;
}

bool cli_parse(const cli_subcommand *subcommand, int count, char **words, void *options,
               cli_arguments *arguments)
{
    *arguments = (cli_arguments){.operands = words, .exit = CLI_SUCCESS};
    if (asks_for_help(count, words)) {
        cli_print_help(subcommand, options);
        return false;
    }
    parser parse = {.subcommand = subcommand,
                    .words = words,
                    .count = count,
                    .options = options,
                    .given = arguments->given};
    if (read_words(&parse, arguments) == TAC_OK && check_complete(&parse, arguments) == TAC_OK)
        return true;
    arguments->exit = cli_fail_usage(subcommand, &parse.error);
    return false;
}

bool cli_next_word(const char **list, char word[CLI_WORD_SIZE])
{
    if (!*list)
        return false;
    size_t length = strcspn(*list, ",");
    snprintf(word, CLI_WORD_SIZE, "%.*s", (int)length, *list);
    *list = (*list)[length] ? *list + length + 1 : NULL;
    return true;
}

cli_exit cli_fail_usage(const cli_subcommand *subcommand, const tac_error *error)
{
    char subject[CLI_WORD_SIZE];
    snprintf(subject, sizeof subject, "tactus %s", subcommand->name);
    cli_fail(subject, error);
    if (!cli_reports_are_diverted())
        fprintf(stderr, "Try \"tactus %s --help\".\n", subcommand->name);
    return CLI_BAD_INPUT;
}
