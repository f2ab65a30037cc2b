/* Prometheus's text format, version 0.0.4. No text here is escaped: none may hold a quote, a backslash or a
 * line's end, and a room's name cannot. */
#pragma once

#include <tactus/internal/buffer.h>

#include "base/tally.h"

/* One whose name ends in "_total" is a counter, and any other a gauge. */
void tac_metric_declare(tac_buffer *out, const char *name, const char *help);

/* `label` and its `text` may be NULL. */
void tac_metric_sample(tac_buffer *out, const char *name, const char *label, const char *text, double value);

/* Each declares a metric and gives all of it. */
void tac_metric_write(tac_buffer *out, const char *name, const char *help, double value);
void tac_metric_write_histogram(tac_buffer *out, const char *name, const char *help,
                                const tac_histogram *histogram);

uint64_t tac_histogram_count(const tac_histogram *histogram);
double tac_in_seconds(uint64_t nanoseconds);

/* In process.c: memory, processor time and descriptors. It reads files, so it is for a worker. */
void tac_metrics_write_process(tac_buffer *out);
