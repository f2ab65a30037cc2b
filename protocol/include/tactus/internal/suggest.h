/* Finds what a mistyped word was meant to be. */
#pragma once

#include <tactus/internal/errors.h>

/* Start it with tac_suggest, offer it every known word, then read `nearest` or call tac_fail_unknown. */
typedef struct tac_suggestion {
    const char *typed;
    const char *nearest; /* NULL if none comes close */
    size_t distance;
    char known[256]; /* the words offered, as a list for a message */
} tac_suggestion;

TAC_API tac_suggestion tac_suggest(const char *typed);
TAC_API void tac_suggestion_offer(tac_suggestion *suggestion, const char *word);

/* Whether the nearest is only a key or two away, and so surely what was meant. */
TAC_API bool tac_suggestion_is_slip(const tac_suggestion *suggestion);

/* TAC_ERROR_INVALID: `unknown key "raduis" (did you mean "radius"?)` where `noun` is "key", or else
 * with the list of known words. */
TAC_API tac_status tac_fail_unknown(tac_error *error, const char *field, const char *noun,
                                    const tac_suggestion *suggestion);
