/* Rows on standard output, in which users' text is never obeyed by a terminal or a spreadsheet. */
#pragma once

#include <tactus/internal/buffer.h>

typedef enum cli_format { CLI_FORMAT_TEXT, CLI_FORMAT_JSONL, CLI_FORMAT_CSV } cli_format;

typedef struct cli_column {
    const char *name;
    int width; /* as text; a longer cell pushes the rest along */
} cli_column;

typedef struct cli_table {
    cli_format format;
    const cli_column *columns;
    size_t column_count, next;
    tac_buffer scratch;
    bool failed; /* memory ran out */
} cli_table;

/* Prints the heading, if the format has one. */
cli_table cli_table_start(cli_format format, const cli_column *columns, size_t column_count);
void cli_table_free(cli_table *table);

/* Each prints the next cell, and after a row's last ends the line. */
void cli_cell_empty(cli_table *table);
void cli_cell_whole(cli_table *table, uint64_t value);
void cli_cell_fixed(cli_table *table, tac_fixed value);
void cli_cell_boolean(cli_table *table, bool value);
void cli_cell_text(cli_table *table, const char *text); /* NULL is empty */

/* An object, as json_text.h writes it. */
void cli_cell_json(cli_table *table, const tac_buffer *json);
