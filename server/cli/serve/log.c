#include "serve/log.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "serve/spool.h"
#include "terminal/json_text.h"
#include "terminal/report.h"

const char *const cli_log_formats[] = {"text", "json", NULL};

static cli_log_format log_format;

enum { TIME_SIZE = 48 };

static void format_now(char text[TIME_SIZE], bool with_milliseconds)
{
    struct timespec now = {0};
    struct tm parts = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &parts);
    size_t length = strftime(text, TIME_SIZE, "%Y-%m-%dT%H:%M:%S", &parts);
    if (with_milliseconds)
        length += (size_t)snprintf(text + length, TIME_SIZE - length, ".%03ld", now.tv_nsec / 1000000);
    snprintf(text + length, TIME_SIZE - length, "Z");
}

static void add_field(tac_buffer *entry, const char *name, const char *text)
{
    cli_append(entry, entry->size == 0 ? "{\"" : ",\"");
    cli_append(entry, name);
    cli_append(entry, "\":");
    cli_append_json_string(entry, text);
}

static tac_buffer begin_entry(const char *level)
{
    tac_buffer entry = {0};
    char now[TIME_SIZE];
    format_now(now, true);
    add_field(&entry, "time", now);
    add_field(&entry, "level", level);
    return entry;
}

static void close_entry(tac_buffer *entry, const char *message)
{
    add_field(entry, "message", message);
    cli_append(entry, "}\n");
}

static void end_entry(tac_buffer *entry, const char *message, FILE *stream)
{
    close_entry(entry, message);
    if (!entry->failed)
        fwrite(entry->bytes, 1, entry->size, stream);
    tac_buffer_free(entry);
}

/* What follows the prefix, or NULL if the text starts otherwise. */
static const char *after(const char *prefix, const char *text)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Adds the room and client that the line starts with, and returns what it says of the room. */
static const char *add_subject(tac_buffer *entry, const char *line)
{
    const char *name = after("room ", line);
    size_t length = name ? strcspn(name, ": ") : 0;
    const char *rest = name ? after(": ", name + length) : NULL;
    if (!rest || length > TAC_LONGEST_ROOM_NAME)
        return line;
    char room[TAC_LONGEST_ROOM_NAME + 1] = "";
    memcpy(room, name, length);
    add_field(entry, "room", room);

    const char *issuer = after("client ", rest);
    if (issuer && *issuer >= '0' && *issuer <= '9') {
        cli_append(entry, ",\"client\":");
        cli_append_whole(entry, strtoull(issuer, NULL, 10));
    }
    return rest;
}

static bool spool_line(tac_log_level level, const char *line)
{
    tac_buffer entry = {0};
    if (log_format == CLI_LOG_JSON) {
        entry = begin_entry(level == TAC_LOG_WARNING ? "warning" : "info");
        close_entry(&entry, add_subject(&entry, line));
    } else {
        char now[TIME_SIZE];
        format_now(now, false);
        cli_append(&entry, now);
        cli_append(&entry, level == TAC_LOG_WARNING ? " warning: " : " ");
        cli_append(&entry, line);
        cli_append(&entry, "\n");
    }
    bool is_taken = !entry.failed && cli_spool_write(entry.bytes, entry.size);
    tac_buffer_free(&entry);
    return is_taken;
}

void cli_log(void *context, tac_log_level level, const char *line)
{
    (void)context;
    static uint64_t left_out;
    if (left_out > 0) {
        tac_error gap;
        tac_fail(&gap, TAC_OK, NULL, "%U lines were left out of this log, whose reader fell behind",
                 left_out);
        left_out = spool_line(TAC_LOG_WARNING, gap.message) ? 0 : left_out;
    }
    left_out += left_out > 0 || !spool_line(level, line);
}

void cli_log_address(const char *url)
{
    if (log_format == CLI_LOG_TEXT) {
        puts(url);
        return;
    }
    tac_buffer entry = begin_entry("info");
    add_field(&entry, "url", url);
    end_entry(&entry, "listening", stdout);
}

static void log_failure(const char *subject, bool is_warning, const tac_error *error)
{
    char message[4096];
    snprintf(message, sizeof message, "%.3000s: %s%s%s", subject, error->field, error->field[0] ? ": " : "",
             error->message);
    tac_buffer entry = begin_entry(is_warning ? "warning" : "error");
    end_entry(&entry, message, stderr);
}

void cli_set_log_format(cli_log_format format)
{
    log_format = format;
    cli_divert_reports(format == CLI_LOG_JSON ? log_failure : NULL);
}
