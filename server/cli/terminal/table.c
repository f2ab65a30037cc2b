#include "terminal/table.h"

#include <inttypes.h>
#include <string.h>

#include "terminal/json_text.h"
#include "terminal/report.h"

static void begin_cell(const cli_table *table)
{
    if (table->format == CLI_FORMAT_JSONL)
        printf("%s\"%s\": ", table->next == 0 ? "{" : ", ", table->columns[table->next].name);
    else if (table->next > 0)
        putchar(table->format == CLI_FORMAT_CSV ? ',' : ' ');
}

static void end_cell(cli_table *table, size_t length)
{
    size_t width = (size_t)table->columns[table->next].width;
    table->next = (table->next + 1) % table->column_count;
    if (table->next == 0)
        fputs(table->format == CLI_FORMAT_JSONL ? "}\n" : "\n", stdout);
    else if (table->format == CLI_FORMAT_TEXT && length < width)
        printf("%*s", (int)(width - length), "");
}

static void print_as_is(cli_table *table, const char *text)
{
    begin_cell(table);
    fputs(text, stdout);
    end_cell(table, strlen(text));
}

/* Control characters are escaped in every format. JSON has none left by now. */
static void print_scratch(cli_table *table)
{
    tac_buffer *scratch = &table->scratch;
    tac_buffer_append(scratch, "", 1);
    table->failed |= scratch->failed;
    const char *text = scratch->failed ? "" : (const char *)scratch->bytes;
    begin_cell(table);
    cli_print_text(stdout, text);
    end_cell(table, strlen(text));
    tac_buffer_clear(scratch);
}

cli_table cli_table_start(cli_format format, const cli_column *columns, size_t column_count)
{
    cli_table table = {.format = format, .columns = columns, .column_count = column_count};
    for (size_t i = 0; format != CLI_FORMAT_JSONL && i < column_count; i++)
        print_as_is(&table, columns[i].name);
    return table;
}

void cli_table_free(cli_table *table)
{
    tac_buffer_free(&table->scratch);
}

void cli_cell_empty(cli_table *table)
{
    static const char *const spellings[] = {
        [CLI_FORMAT_TEXT] = "-", [CLI_FORMAT_JSONL] = "null", [CLI_FORMAT_CSV] = ""};
    print_as_is(table, spellings[table->format]);
}

void cli_cell_whole(cli_table *table, uint64_t value)
{
    char digits[21];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    print_as_is(table, digits);
}

void cli_cell_fixed(cli_table *table, tac_fixed value)
{
    char digits[TAC_FIXED_TEXT_SIZE + 1] = "";
    tac_format_fixed(value, digits);
    print_as_is(table, digits);
}

void cli_cell_boolean(cli_table *table, bool value)
{
    print_as_is(table, value ? "true" : "false");
}

/* Some spreadsheets trim spaces and quotes first, and some take the full-width signs too. */
static bool starts_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (strncmp(text, signs[i], strlen(signs[i])) == 0)
            return true;
    return false;
}

/* A spreadsheet that splits at semicolons starts a cell after each, quoted or not. */
static void append_csv_text(tac_buffer *out, const char *text)
{
    cli_append(out, "\"");
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            cli_append(out, "'");
        if (*at == '"')
            cli_append(out, "\"");
        tac_buffer_append(out, at, 1);
    }
    cli_append(out, "\"");
}

/* In JSON a semicolon is always inside a string, where it has another spelling. */
static void append_csv_json(tac_buffer *out, const tac_buffer *json)
{
    cli_append(out, "\"");
    for (const uint8_t *at = json->bytes; at < json->bytes + json->size; at++) {
        if (*at == ';' || *at == '"')
            cli_append(out, *at == ';' ? "\\u003b" : "\"\"");
        else
            tac_buffer_append(out, at, 1);
    }
    cli_append(out, "\"");
}

void cli_cell_text(cli_table *table, const char *text)
{
    if (!text) {
        cli_cell_empty(table);
        return;
    }
    if (table->format == CLI_FORMAT_JSONL)
        cli_append_json_string(&table->scratch, text);
    else if (table->format == CLI_FORMAT_CSV)
        append_csv_text(&table->scratch, text);
    else
        cli_append(&table->scratch, text);
    print_scratch(table);
}

void cli_cell_json(cli_table *table, const tac_buffer *json)
{
    table->failed |= json->failed;
    if (json->size == 0) {
        cli_cell_empty(table);
        return;
    }
    if (table->format == CLI_FORMAT_CSV)
        append_csv_json(&table->scratch, json);
    else
        tac_buffer_append(&table->scratch, json->bytes, json->size);
    print_scratch(table);
}
