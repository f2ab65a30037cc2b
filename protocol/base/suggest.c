#include <tactus/internal/suggest.h>

#include <string.h>

enum { LONGEST_WORD = 48, SHORTEST_PART = 3, EDITS_IN_A_SLIP = 2 };

/* From the likeliest reason for typing one word in place of another. */
typedef enum likeness { SLIP, ABBREVIATION, PART, RESEMBLANCE, UNLIKE } likeness;

typedef struct folded_word {
    char letters[LONGEST_WORD + 1];
    size_t length;
} folded_word;

/* Drops case and separators, so that "halfExtents" and "half-extents" equal "half_extents". */
static folded_word fold(const char *word)
{
    folded_word folded = {{0}, 0};
    for (; *word && folded.length < LONGEST_WORD; word++) {
        if (*word >= 'A' && *word <= 'Z')
            folded.letters[folded.length++] = (char)(*word - 'A' + 'a');
        else if (*word != '_' && *word != '-' && *word != ' ')
            folded.letters[folded.length++] = *word;
    }
    return folded;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b. */
static size_t edit_distance(const folded_word *a, const folded_word *b)
{
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b->length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a->length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b->length; j++) {
            size_t replaced = above[j - 1] + (a->letters[i - 1] != b->letters[j - 1]);
            row[j] = smaller(replaced, smaller(above[j], row[j - 1]) + 1);
            bool swapped = i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                           a->letters[i - 2] == b->letters[j - 1];
            if (swapped)
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a->length % 3][b->length];
}

/* Such as "pos" of "position", or "angvel" of "angular_velocity". */
static bool is_short_for(const folded_word *part, const folded_word *whole)
{
    size_t matched = 0;
    for (size_t i = 0; i < whole->length; i++)
        matched += whole->letters[i] == part->letters[matched];
    return part->length >= SHORTEST_PART && part->letters[0] == whole->letters[0] && matched == part->length;
}

/* Such as "velocity" of "linear_velocity". */
static bool is_part_of(const folded_word *part, const folded_word *whole)
{
    return part->length >= SHORTEST_PART && strstr(whole->letters, part->letters);
}

static likeness judge(const folded_word *typed, const folded_word *known, size_t edits)
{
    size_t longer = typed->length > known->length ? typed->length : known->length;
    bool few_edits = edits <= (longer + 1) / 3;
    if (few_edits && edits <= EDITS_IN_A_SLIP)
        return SLIP;
    if (is_short_for(typed, known))
        return ABBREVIATION;
    if (is_part_of(typed, known) || is_part_of(known, typed))
        return PART;
    return few_edits ? RESEMBLANCE : UNLIKE;
}

/* Orders by likeness, then by edits, then by how soon the words part. SIZE_MAX if they are unlike. */
static size_t distance_between(const folded_word *typed, const folded_word *known)
{
    size_t edits = edit_distance(typed, known);
    likeness kind = judge(typed, known, edits);
    size_t shared = 0;
    while (shared < typed->length && typed->letters[shared] == known->letters[shared])
        shared++;
    size_t base = LONGEST_WORD + 1;
    return kind == UNLIKE ? SIZE_MAX : (kind * base + edits) * base + (LONGEST_WORD - shared);
}

static void add_to_known(tac_suggestion *suggestion, const char *word)
{
    static const char more[] = "...";
    char *known = suggestion->known;
    size_t used = strlen(known);
    if (used > 0 && known[used - 1] == '.')
        return;
    if (used > 0) {
        known[used++] = ',';
        known[used++] = ' ';
    }
    if (used + strlen(word) + 2 + sizeof more > sizeof suggestion->known)
        word = more;
    memcpy(known + used, word, strlen(word) + 1);
}

tac_suggestion tac_suggest(const char *typed)
{
    return (tac_suggestion){.typed = typed, .distance = SIZE_MAX};
}

void tac_suggestion_offer(tac_suggestion *suggestion, const char *word)
{
    add_to_known(suggestion, word);
    folded_word typed = fold(suggestion->typed);
    folded_word known = fold(word);
    size_t distance = distance_between(&typed, &known);
    if (distance < suggestion->distance) {
        suggestion->nearest = word;
        suggestion->distance = distance;
    }
}

bool tac_suggestion_is_slip(const tac_suggestion *suggestion)
{
    size_t base = LONGEST_WORD + 1;
    return suggestion->distance / base / base == SLIP;
}

tac_status tac_fail_unknown(tac_error *error, const char *field, const char *noun,
                            const tac_suggestion *suggestion)
{
    if (suggestion->nearest)
        return tac_fail(error, TAC_ERROR_INVALID, field, "unknown %s %q (did you mean %q?)", noun,
                        suggestion->typed, suggestion->nearest);
    return tac_fail(error, TAC_ERROR_INVALID, field, "unknown %s %q (expected one of: %s)", noun,
                    suggestion->typed, suggestion->known);
}
