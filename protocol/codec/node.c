#include <tactus/internal/node.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <tactus/convert.h>
#include <tactus/internal/suggest.h>

/* From here on a double no longer tells neighbouring whole numbers apart. */
#define FIRST_INEXACT_WHOLE 9007199254740992.0

static const char *const type_names[] = {
    [TAC_NODE_NIL] = "null",
    [TAC_NODE_BOOLEAN] = "true or false",
    [TAC_NODE_WHOLE] = "a whole number",
    [TAC_NODE_NEGATIVE] = "a negative integer",
    [TAC_NODE_REAL] = "a number",
    [TAC_NODE_TEXT] = "text",
    [TAC_NODE_BYTES] = "bytes",
    [TAC_NODE_EXTENSION] = "an extension",
    [TAC_NODE_LIST] = "a list",
    [TAC_NODE_MAP] = "an object",
};

static bool is_word(const tac_node *node, const char *word)
{
    return node->type == TAC_NODE_TEXT && strcmp(node->text, word) == 0 && node->count == strlen(word);
}

const tac_node *tac_node_find(const tac_node *map, const char *key)
{
    for (uint32_t i = 0; map && map->type == TAC_NODE_MAP && i < map->count; i++)
        if (is_word(tac_node_key(map, i), key))
            return tac_node_value(map, i);
    return NULL;
}

const tac_node *tac_node_find_number(const tac_node *map, uint64_t key)
{
    for (uint32_t i = 0; map && map->type == TAC_NODE_MAP && i < map->count; i++)
        if (tac_node_key(map, i)->type == TAC_NODE_WHOLE && tac_node_key(map, i)->whole == key)
            return tac_node_value(map, i);
    return NULL;
}

/* The words for a node, built as an error's message because that quotes and escapes. */
static tac_error describe(const tac_node *node)
{
    tac_error found = {0};
    if (node->type == TAC_NODE_BOOLEAN)
        tac_fail(&found, TAC_OK, NULL, "%s", node->boolean ? "true" : "false");
    else if (node->type == TAC_NODE_WHOLE)
        tac_fail(&found, TAC_OK, NULL, "%U", node->whole);
    else if (node->type == TAC_NODE_NEGATIVE)
        tac_fail(&found, TAC_OK, NULL, "-%U", 0 - (uint64_t)node->negative);
    else if (node->type == TAC_NODE_REAL)
        (void)snprintf(found.message, sizeof found.message, "%.15g", node->real);
    else if (node->type == TAC_NODE_TEXT)
        tac_fail(&found, TAC_OK, NULL, "the text %q", node->text);
    else if (node->type == TAC_NODE_LIST)
        tac_fail(&found, TAC_OK, NULL, "a list of %u", node->count);
    else
        tac_fail(&found, TAC_OK, NULL, "%s", type_names[node->type]);
    return found;
}

tac_status tac_node_mismatch(const tac_node *node, const char *field, const char *wanted, tac_error *error)
{
    if (node) {
        tac_error found = describe(node);
        tac_fail(error, TAC_ERROR_INVALID, field, "expected %s, found %s", wanted, found.message);
    } else {
        tac_fail(error, TAC_ERROR_INVALID, field, "is missing: expected %s", wanted);
    }
    return TAC_ERROR_INVALID;
}

tac_status tac_node_expect(const tac_node *node, tac_node_type type, const char *field, tac_error *error)
{
    return node && node->type == type ? TAC_OK : tac_node_mismatch(node, field, type_names[type], error);
}

tac_status tac_node_boolean(const tac_node *node, const char *field, bool *result, tac_error *error)
{
    tac_status status = tac_node_expect(node, TAC_NODE_BOOLEAN, field, error);
    if (status == TAC_OK)
        *result = node->boolean;
    return status;
}

static bool read_whole(const tac_node *node, uint64_t *value)
{
    if (node->type == TAC_NODE_WHOLE) {
        *value = node->whole;
        return true;
    }
    if (node->type != TAC_NODE_REAL || !(node->real >= 0 && node->real < FIRST_INEXACT_WHOLE))
        return false;
    *value = (uint64_t)node->real;
    return (double)*value == node->real;
}

tac_status tac_node_whole(const tac_node *node, const char *field, uint64_t min, uint64_t max,
                          uint64_t *result, tac_error *error)
{
    uint64_t value = 0;
    if (node && read_whole(node, &value) && value >= min && value <= max) {
        *result = value;
        return TAC_OK;
    }
    tac_error wanted;
    tac_fail(&wanted, TAC_OK, NULL, "a whole number from %U to %U", min, max);
    return tac_node_mismatch(node, field, wanted.message, error);
}

tac_status tac_node_integer(const tac_node *node, const char *field, int64_t *result, tac_error *error)
{
    if (node && node->type == TAC_NODE_NEGATIVE)
        *result = node->negative;
    else if (node && node->type == TAC_NODE_WHOLE && node->whole <= INT64_MAX)
        *result = (int64_t)node->whole;
    else
        return tac_node_mismatch(node, field, "a signed 64-bit integer", error);
    return TAC_OK;
}

/* A double holds every integer that Q32.32 does, so going through one rounds nothing. */
static double as_double(const tac_node *node)
{
    if (node->type == TAC_NODE_WHOLE)
        return (double)node->whole;
    if (node->type == TAC_NODE_NEGATIVE)
        return (double)node->negative;
    return node->type == TAC_NODE_REAL ? node->real : (double)NAN;
}

tac_status tac_node_number(const tac_node *node, const char *field, tac_fixed min, tac_fixed max,
                           tac_fixed *result, tac_error *error)
{
    if (node && node->type == TAC_NODE_TEXT)
        return tac_node_mismatch(node, field, "a number, with no quotes or unit", error);
    tac_fixed value = 0;
    if (node && tac_fixed_from_double(as_double(node), &value) && value >= min && value <= max) {
        *result = value;
        return TAC_OK;
    }
    tac_error wanted;
    tac_fail(&wanted, TAC_OK, NULL, "a number from %f to %f", min, max);
    return tac_node_mismatch(node, field, wanted.message, error);
}

tac_status tac_node_text(const tac_node *node, const char *field, const char **result, tac_error *error)
{
    if (!node || node->type != TAC_NODE_TEXT)
        return tac_node_mismatch(node, field, type_names[TAC_NODE_TEXT], error);
    if (strlen(node->text) != node->count) {
        tac_fail(error, TAC_ERROR_INVALID, field, "text may not hold a NUL character, as after %q",
                 node->text);
        return TAC_ERROR_INVALID;
    }
    *result = node->text;
    return TAC_OK;
}

static tac_status find_name(const tac_node *node, const char *field, const char *noun,
                            const char *const *names, uint32_t count, uint32_t *result, tac_error *error)
{
    const char *text = "";
    tac_status status = tac_node_text(node, field, &text, error);
    if (status != TAC_OK)
        return status;
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(text, names[i]) == 0) {
            *result = i;
            return TAC_OK;
        }
    }
    tac_suggestion suggestion = tac_suggest(text);
    for (uint32_t i = 0; i < count; i++)
        tac_suggestion_offer(&suggestion, names[i]);
    return tac_fail_unknown(error, field, noun, &suggestion);
}

tac_status tac_node_choice(const tac_node *node, const char *field, const char *const *names, uint32_t count,
                           uint32_t *result, tac_error *error)
{
    return find_name(node, field, "value", names, count, result, error);
}

tac_status tac_node_check_keys(const tac_node *map, const char *const *names, uint32_t count,
                               tac_error *error)
{
    tac_status status = tac_node_expect(map, TAC_NODE_MAP, NULL, error);
    for (uint32_t i = 0; status == TAC_OK && i < map->count; i++) {
        const tac_node *key = tac_node_key(map, i);
        uint32_t index = 0;
        if (key->type == TAC_NODE_WHOLE)
            return tac_fail(error, TAC_ERROR_INVALID, NULL, "unknown key %U", key->whole);
        status = find_name(key, NULL, "key", names, count, &index, error);
    }
    return status;
}
