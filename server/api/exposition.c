#include "api/exposition.h"

#include <stdio.h>
#include <string.h>

#include "base/durations.h"

enum { LONGEST_LINE = 320 };

static void append(tac_buffer *out, const char *text)
{
    tac_buffer_append(out, text, strlen(text));
}

static void declare(tac_buffer *out, const char *name, const char *type, const char *help)
{
    char lines[2 * LONGEST_LINE];
    (void)snprintf(lines, sizeof lines, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
    append(out, lines);
}

void tac_metric_declare(tac_buffer *out, const char *name, const char *help)
{
    const char *ending = strrchr(name, '_');
    declare(out, name, strcmp(ending, "_total") == 0 ? "counter" : "gauge", help);
}

/* A game that links the server may have set a locale whose decimal point is a comma. */
static void format_number(double value, char *text, size_t size)
{
    (void)snprintf(text, size, "%.15g", value);
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
}

void tac_metric_sample(tac_buffer *out, const char *name, const char *label, const char *text, double value)
{
    char number[32], line[LONGEST_LINE];
    format_number(value, number, sizeof number);
    if (label)
        (void)snprintf(line, sizeof line, "%s{%s=\"%s\"} %s\n", name, label, text, number);
    else
        (void)snprintf(line, sizeof line, "%s %s\n", name, number);
    append(out, line);
}

void tac_metric_write(tac_buffer *out, const char *name, const char *help, double value)
{
    tac_metric_declare(out, name, help);
    tac_metric_sample(out, name, NULL, NULL, value);
}

double tac_in_seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / (double)TAC_SECOND;
}

uint64_t tac_histogram_count(const tac_histogram *histogram)
{
    uint64_t count = 0;
    for (size_t i = 0; i <= TAC_HISTOGRAM_BOUNDS; i++)
        count += histogram->counts[i];
    return count;
}

void tac_metric_write_histogram(tac_buffer *out, const char *name, const char *help,
                                const tac_histogram *histogram)
{
    char series[LONGEST_LINE / 2];
    uint64_t count = 0;
    declare(out, name, "histogram", help);
    (void)snprintf(series, sizeof series, "%s_bucket", name);
    for (size_t i = 0; i <= TAC_HISTOGRAM_BOUNDS; i++) {
        char bound[32] = "+Inf";
        if (i < TAC_HISTOGRAM_BOUNDS)
            format_number(tac_in_seconds(tac_histogram_bounds[i]), bound, sizeof bound);
        count += histogram->counts[i];
        tac_metric_sample(out, series, "le", bound, (double)count);
    }
    (void)snprintf(series, sizeof series, "%s_sum", name);
    tac_metric_sample(out, series, NULL, NULL, tac_in_seconds(histogram->sum));
    (void)snprintf(series, sizeof series, "%s_count", name);
    tac_metric_sample(out, series, NULL, NULL, (double)count);
}
