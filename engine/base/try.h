/* Passing a refusal on. */
#pragma once

#include <tactus/internal/errors.h>

#define TRY(call)                    \
    do {                             \
        tac_status outcome = (call); \
        if (outcome != TAC_OK)       \
            return outcome;          \
    } while (0)
