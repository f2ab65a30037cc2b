/* What every libFuzzer target shares. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tactus/error.h>
#include <tactus/internal/errors.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Stays in every build, unlike assert. */
#define REQUIRE(condition) require_at(condition, #condition, __FILE__, __LINE__)

static inline void require_at(bool holds, const char *condition, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
    abort();
}

static inline bool is_printable(const char *text)
{
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < 0x20 || *at == 0x7F)
            return false;
    return tac_is_text(text, strlen(text));
}

/* Whatever the input, a refusal has a cause, and is safe to print. */
static inline void require_clear_error(tac_status status, const tac_error *error)
{
    REQUIRE(error->status == status);
    REQUIRE(error->message[0] != '\0');
    REQUIRE(is_printable(error->field) && is_printable(error->message));
}
