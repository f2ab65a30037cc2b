#include "serve/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <tactus/internal/json.h>
#include <tactus/internal/suggest.h>

#include "common/input.h"
#include "serve/log.h"

#define PREFIX "TACTUS_"
enum { PREFIX_LENGTH = sizeof PREFIX - 1, LARGEST_FILE = 1 << 20 };

extern char **environ;

/* They stand for no flag, so that a secret never shows in a list of processes. */
static const char *const secret_variables[] = {PREFIX "KEY", PREFIX "BACKEND_KEY", PREFIX "TOKEN"};

static void name_setting(cli_setting *row, const char *flag)
{
    snprintf(row->key, sizeof row->key, "%s", flag + strlen("--"));
    for (char *dash = strchr(row->key, '-'); dash; dash = strchr(dash, '-'))
        *dash = '_';
    snprintf(row->variable, sizeof row->variable, PREFIX "%.*s", CLI_WORD_SIZE - PREFIX_LENGTH - 1, row->key);
    for (char *letter = row->variable; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
}

static const cli_setting *find_by_flag(const cli_settings *settings, const char *flag)
{
    for (size_t i = 0; i < settings->subcommand->flag_count; i++)
        if (strcmp(settings->subcommand->flags[i].name, flag) == 0)
            return &settings->rows[i];
    return NULL;
}

/* A value that loses to another is still checked: it would come to light only when that one is taken away. */
static tac_status take(cli_settings *settings, size_t index, cli_source source, const char *text,
                       tac_error *error)
{
    cli_setting *row = &settings->rows[index];
    cli_flag flag = settings->subcommand->flags[index];
    flag.name = source == CLI_FROM_FILE ? row->key : row->variable;
    if (row->source > source)
        return cli_read_value(&flag, text, &(max_align_t){0}, error);
    row->source = source;
    row->text = text;
    return cli_read_value(&flag, text, (char *)settings->options + flag.offset, error);
}

/* ---- The environment ---- */

/* Kubernetes describes each service to every pod of its namespace: one called tactus-web becomes
 * TACTUS_WEB_SERVICE_HOST, TACTUS_WEB_PORT=tcp://10.0.0.1:80, TACTUS_WEB_PORT_80_TCP and more. */
static bool describes_a_service(const char *name, const char *value)
{
    if (strstr(name, "_SERVICE_HOST") || strstr(name, "_SERVICE_PORT"))
        return true;
    for (const char *port = strstr(name, "_PORT"); port; port = strstr(port + 1, "_PORT")) {
        const char *rest = port + strlen("_PORT");
        if (*rest ? rest[0] == '_' && isdigit((unsigned char)rest[1]) : strstr(value, "://") != NULL)
            return true;
    }
    return false;
}

/* Returns the value of a NAME=VALUE that may be meant for this program, and otherwise NULL. */
static const char *split_variable(const char *entry, char name[CLI_WORD_SIZE])
{
    const char *equals = strchr(entry, '=');
    if (strncmp(entry, PREFIX, PREFIX_LENGTH) != 0 || !equals || !equals[1])
        return NULL;
    snprintf(name, CLI_WORD_SIZE, "%.*s", (int)(equals - entry), entry);
    return describes_a_service(name, equals + 1) ? NULL : equals + 1;
}

/* Names are compared without the prefix, which would make any two look alike. False if it is known, or is
 * like none: other programs' variables share the prefix. */
static bool is_mistaken(const cli_settings *settings, const char *name, bool *is_slip, tac_error *error)
{
    tac_suggestion suggestion = tac_suggest(name + PREFIX_LENGTH);
    size_t flags = settings->subcommand->flag_count;
    for (size_t i = 0; i < flags + sizeof secret_variables / sizeof *secret_variables; i++) {
        const char *known = i < flags ? settings->rows[i].variable : secret_variables[i - flags];
        if (strcmp(name, known) == 0)
            return false;
        tac_suggestion_offer(&suggestion, known + PREFIX_LENGTH);
    }
    if (!suggestion.nearest)
        return false;
    *is_slip = tac_suggestion_is_slip(&suggestion);
    tac_fail(error, TAC_ERROR_INVALID, NULL, "unknown variable %q (did you mean %q?)", name,
             suggestion.nearest - PREFIX_LENGTH);
    return true;
}

static tac_status read_environment(cli_settings *settings, tac_error *error)
{
    for (char **entry = environ; *entry; entry++) {
        char name[CLI_WORD_SIZE];
        const char *value = split_variable(*entry, name);
        bool is_slip = false;
        if (value && is_mistaken(settings, name, &is_slip, error) && is_slip)
            return TAC_ERROR_INVALID;
        for (size_t i = 0; value && i < settings->subcommand->flag_count; i++)
            if (strcmp(name, settings->rows[i].variable) == 0 &&
                take(settings, i, CLI_FROM_VARIABLE, value, error) != TAC_OK)
                return TAC_ERROR_INVALID;
    }
    return TAC_OK;
}

void cli_warn_of_variables(const cli_settings *settings)
{
    for (char **entry = environ; *entry; entry++) {
        char name[CLI_WORD_SIZE];
        bool is_slip = false;
        tac_error warning;
        if (split_variable(*entry, name) && is_mistaken(settings, name, &is_slip, &warning))
            cli_log(NULL, TAC_LOG_WARNING, warning.message);
    }
}

/* ---- The file ---- */

static tac_status spell_list(const tac_node *list, const char *key, tac_buffer *text, tac_error *error)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const char *item = NULL;
        if (tac_node_text(&list->items[i], NULL, &item, error) != TAC_OK) {
            tac_error_within_item(error, key, i);
            return TAC_ERROR_INVALID;
        }
        tac_buffer_append(text, ",", i > 0);
        tac_buffer_append(text, item, strlen(item));
    }
    return TAC_OK;
}

/* Appends the value as a command line would have it. */
static tac_status spell(const cli_flag *flag, const char *key, const tac_node *value, tac_buffer *text,
                        tac_error *error)
{
    bool is_number = flag->type == CLI_COUNT || flag->type == CLI_SIZE || flag->type == CLI_REAL;
    char number[32];
    const char *spelling = number;
    if (value->type == TAC_NODE_LIST && flag->type == CLI_TEXT && strcmp(flag->value, "LIST") == 0)
        return spell_list(value, key, text, error);
    if (value->type == TAC_NODE_TEXT)
        spelling = value->text;
    else if (value->type == TAC_NODE_BOOLEAN && flag->type == CLI_SWITCH)
        spelling = value->boolean ? "true" : "false";
    else if (value->type == TAC_NODE_REAL && is_number)
        snprintf(number, sizeof number, "%.16g", value->real);
    else if (flag->type == CLI_SWITCH)
        return tac_node_mismatch(value, key, "true or false", error);
    else
        return tac_node_mismatch(value, key, is_number ? "a number" : "text", error);
    tac_buffer_append(text, spelling, strlen(spelling));
    return TAC_OK;
}

static tac_status take_node(cli_settings *settings, size_t index, const tac_node *value, tac_error *error)
{
    tac_buffer text = {0};
    tac_status status =
        spell(&settings->subcommand->flags[index], settings->rows[index].key, value, &text, error);
    tac_buffer_append(&text, "", 1);
    const char *kept =
        text.failed ? NULL : tac_arena_text(&settings->arena, (const char *)text.bytes, text.size - 1);
    tac_buffer_free(&text);
    if (status != TAC_OK)
        return status;
    return kept ? take(settings, index, CLI_FROM_FILE, kept, error) : tac_out_of_memory(error);
}

static tac_status take_pair(cli_settings *settings, const char *key, const tac_node *value, tac_error *error)
{
    if (strcmp(key, "config") == 0)
        return tac_fail(error, TAC_ERROR_INVALID, key, "one file of settings cannot name another");
    tac_suggestion suggestion = tac_suggest(key);
    for (size_t i = 0; i < settings->subcommand->flag_count; i++) {
        if (strcmp(key, settings->rows[i].key) == 0)
            return value->type == TAC_NODE_NIL ? TAC_OK : take_node(settings, i, value, error);
        tac_suggestion_offer(&suggestion, settings->rows[i].key);
    }
    return tac_fail_unknown(error, NULL, "setting", &suggestion);
}

static tac_status take_document(cli_settings *settings, const tac_buffer *file, tac_error *error)
{
    tac_node root = {0};
    tac_status status = tac_parse_json(file->bytes, file->size, &settings->arena, &root, error);
    if (status == TAC_OK)
        status = tac_node_expect(&root, TAC_NODE_MAP, NULL, error);
    for (uint32_t i = 0; status == TAC_OK && i < root.count; i++)
        status = take_pair(settings, tac_node_key(&root, i)->text, tac_node_value(&root, i), error);
    return status;
}

static cli_exit read_file(cli_settings *settings, const char *path)
{
    settings->file = cli_input_name(path);
    tac_buffer bytes = {0};
    tac_error error;
    cli_exit status = cli_read_file(path, LARGEST_FILE, NULL, &bytes);
    if (status == CLI_SUCCESS && take_document(settings, &bytes, &error) != TAC_OK)
        status = cli_fail(settings->file, &error);
    tac_buffer_free(&bytes);
    return status;
}

/* ---- All three ---- */

cli_exit cli_read_settings(cli_settings *settings, const cli_subcommand *subcommand,
                           const cli_arguments *arguments, void *options)
{
    *settings = (cli_settings){.subcommand = subcommand, .options = options};
    for (size_t i = 0; i < subcommand->flag_count; i++) {
        cli_setting *row = &settings->rows[i];
        name_setting(row, subcommand->flags[i].name);
        row->text = arguments->given[i];
        row->source = row->text ? CLI_FROM_FLAG : CLI_FROM_DEFAULT;
    }
    tac_error error;
    if (read_environment(settings, &error) != TAC_OK)
        return cli_fail_usage(subcommand, &error);
    const cli_setting *file = find_by_flag(settings, "--config");
    return file && file->text ? read_file(settings, file->text) : CLI_SUCCESS;
}

void cli_settings_free(cli_settings *settings)
{
    tac_arena_free(&settings->arena);
}

cli_source cli_source_of(const cli_settings *settings, const char *flag)
{
    const cli_setting *row = find_by_flag(settings, flag);
    return row ? row->source : CLI_FROM_DEFAULT;
}

cli_exit cli_fail_setting(const cli_settings *settings, const tac_error *error)
{
    const cli_setting *row = find_by_flag(settings, error->field);
    if (!row || row->source == CLI_FROM_DEFAULT || row->source == CLI_FROM_FLAG)
        return cli_fail_usage(settings->subcommand, error);
    tac_error named = *error;
    bool is_of_file = row->source == CLI_FROM_FILE;
    snprintf(named.field, sizeof named.field, "%s", is_of_file ? row->key : row->variable);
    return is_of_file ? cli_fail(settings->file, &named) : cli_fail_usage(settings->subcommand, &named);
}

void cli_print_settings(const cli_settings *settings)
{
    for (size_t i = 0; i < settings->subcommand->flag_count; i++) {
        const cli_setting *row = &settings->rows[i];
        const char *const sources[] = {[CLI_FROM_FILE] = settings->file,
                                       [CLI_FROM_VARIABLE] = row->variable,
                                       [CLI_FROM_FLAG] = settings->subcommand->flags[i].name};
        if (row->source == CLI_FROM_DEFAULT)
            continue;
        printf("%s = ", row->key);
        cli_print_text(stdout, row->text);
        fputs(" (from ", stdout);
        cli_print_text(stdout, sources[row->source]);
        puts(")");
    }
}
