/* The server's log, on standard error: a line of text, or of JSON, for each thing that happens. */
#pragma once

#include <tactus/server.h>

typedef enum cli_log_format { CLI_LOG_TEXT, CLI_LOG_JSON } cli_log_format;
extern const char *const cli_log_formats[];

/* As JSON, the log also takes whatever cli_fail and cli_warn print from then on. */
void cli_set_log_format(cli_log_format format);

/* The `log` of a tac_server_config. It needs no context. */
void cli_log(void *context, tac_log_level level, const char *line);

/* Says on standard output that the server listens there. */
void cli_log_address(const char *url);
