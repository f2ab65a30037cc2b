#include <tactus/error.h>
#include <tactus/internal/errors.h>

#include <stdarg.h>
#include <string.h>

#include "base/text.h"

enum { LONGEST_QUOTE = 64 };

const char *tac_status_name(tac_status status)
{
    switch (status) {
#define NAME_CASE(constant, number, name) \
    case constant:                        \
        return name;
        TAC_STATUSES(NAME_CASE)
#undef NAME_CASE
    }
    return "unknown";
}

static void write_argument(tac_writer *writer, char letter, va_list *arguments)
{
    switch (letter) {
    case 's':
        tac_write_text(writer, va_arg(*arguments, const char *), SIZE_MAX);
        break;
    case 'q':
        tac_write_char(writer, '"');
        tac_write_text(writer, va_arg(*arguments, const char *), LONGEST_QUOTE);
        tac_write_char(writer, '"');
        break;
    case 'u': {
        uint32_t count = va_arg(*arguments, uint32_t);
        tac_write_whole(writer, count);
        break;
    }
    case 'U':
        tac_write_whole(writer, va_arg(*arguments, uint64_t));
        break;
    case 'f':
        tac_write_fixed(writer, va_arg(*arguments, tac_fixed));
        break;
    default:
        tac_write_char(writer, letter);
    }
}

tac_status tac_fail(tac_error *error, tac_status status, const char *field, const char *format, ...)
{
    if (!error)
        return status;

    /* Built aside, so that an argument may be the error's own text. */
    tac_error built = {.status = status};
    tac_writer writer = tac_writer_on(built.field, sizeof built.field);
    tac_write_text(&writer, field ? field : "", SIZE_MAX);

    writer = tac_writer_on(built.message, sizeof built.message);
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at; at++) {
        if (at[0] == '%' && at[1])
            write_argument(&writer, *++at, &arguments);
        else
            tac_write_char(&writer, *at);
    }
    va_end(arguments);
    *error = built;
    return status;
}

static void prefix_field(tac_error *error, const char *name, const size_t *index)
{
    if (!error)
        return;
    char inner[sizeof error->field];
    memcpy(inner, error->field, sizeof inner);
    tac_writer writer = tac_writer_on(error->field, sizeof error->field);
    tac_write_text(&writer, name, SIZE_MAX);
    if (index) {
        tac_write_char(&writer, '[');
        tac_write_whole(&writer, *index);
        tac_write_char(&writer, ']');
    }
    if (inner[0] && inner[0] != '[')
        tac_write_char(&writer, '.');
    tac_write_text(&writer, inner, SIZE_MAX);
}

void tac_error_within(tac_error *error, const char *name)
{
    prefix_field(error, name, NULL);
}

void tac_error_within_item(tac_error *error, const char *name, size_t index)
{
    prefix_field(error, name, &index);
}

tac_status tac_out_of_memory(tac_error *error)
{
    return tac_fail(error, TAC_ERROR_MEMORY, "", "out of memory; nothing was changed");
}

void tac_error_out_of_item(tac_error *error)
{
    const char *dot = error ? strchr(error->field, '.') : NULL;
    if (dot)
        memmove(error->field, dot + 1, strlen(dot));
}
