#include "base/context.h"

#include <tactus/internal/sized.h>

enum { LOG_BURST_SECONDS = 10 };

static tac_status check_limits(const tac_limits *limits, tac_error *error)
{
    const struct {
        const char *name;
        uint64_t value, least, most;
    } rows[] = {
#define ROW(member, flag, unit, initial, least, most, help) {#member, limits->member, (least), (most)},
        TAC_LIMITS(ROW)
#undef ROW
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (rows[i].value < rows[i].least || rows[i].value > rows[i].most)
            return tac_fail(error, TAC_ERROR_INVALID, rows[i].name, "must be from %U to %U, not %U",
                            rows[i].least, rows[i].most, rows[i].value);
    return TAC_OK;
}

tac_status tac_context_init(tac_context *context, const tac_server_config *config, uint64_t now,
                            tac_error *error)
{
    *context = (tac_context){
        .limits = tac_limits_default(), .now = now, .log = config->log, .log_context = config->log_context};
    tac_status status = tac_read_sized(&context->limits, config->limits, "tac_limits", error);
    return status == TAC_OK ? check_limits(&context->limits, error) : status;
}

tac_status tac_blame_setting(tac_status status, const char *member, tac_error *error)
{
    if (status != TAC_OK && error && !error->field[0])
        tac_error_within(error, member);
    return status;
}

void tac_context_set_time(tac_context *context, uint64_t now)
{
    uint64_t gap = now - context->now;
    context->awake += gap < TAC_LONGEST_GAP ? gap : TAC_LONGEST_GAP;
    context->now = now;
}

void tac_log_line(tac_context *context, tac_log_level level, const char *line)
{
    if (context->log)
        context->log(context->log_context, level, line);
}

void tac_log_report_unlogged(tac_context *context)
{
    if (context->unlogged > 0)
        TAC_LOG(context, TAC_LOG_WARNING, "%U lines were left out of this log (see --log-rate)",
                context->unlogged);
    context->unlogged = 0;
}

bool tac_log_admits(tac_context *context)
{
    uint64_t rate = context->limits.log_rate;
    if (!tac_bucket_take(&context->log_bucket, 1, rate, rate * LOG_BURST_SECONDS, context->now)) {
        context->unlogged++;
        return false;
    }
    tac_log_report_unlogged(context);
    return true;
}
