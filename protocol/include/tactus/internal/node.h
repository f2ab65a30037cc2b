/* A parsed document. MessagePack and JSON both become this tree, so one decoder serves both. */
#pragma once

#include <tactus/internal/errors.h>

/* The most lists and maps that may stand inside one another. */
enum { TAC_MAX_DEPTH = 32 };

typedef enum tac_node_type {
    TAC_NODE_NIL,
    TAC_NODE_BOOLEAN,
    TAC_NODE_WHOLE,    /* an integer from 0 up */
    TAC_NODE_NEGATIVE, /* an integer below 0 */
    TAC_NODE_REAL,
    TAC_NODE_TEXT,
    TAC_NODE_BYTES,
    TAC_NODE_EXTENSION, /* a MessagePack extension: it can only be skipped */
    TAC_NODE_LIST,
    TAC_NODE_MAP
} tac_node_type;

typedef struct tac_node {
    tac_node_type type;
    uint32_t count; /* bytes of a text or of bytes, items of a list, pairs of a map */
    union {
        bool boolean;
        uint64_t whole;
        int64_t negative;
        double real;
        const char *text;             /* UTF-8, with a NUL after it */
        const uint8_t *bytes;         /* points into the input */
        const struct tac_node *items; /* of a map: key, value, key, value; keys are texts or wholes */
    };
} tac_node;

static inline const tac_node *tac_node_key(const tac_node *map, size_t index)
{
    return &map->items[2 * index];
}

static inline const tac_node *tac_node_value(const tac_node *map, size_t index)
{
    return &map->items[2 * index + 1];
}

/* The value under a key. NULL if there is none, or if `map` is NULL or not a map. */
TAC_API const tac_node *tac_node_find(const tac_node *map, const char *key);
TAC_API const tac_node *tac_node_find_number(const tac_node *map, uint64_t key);

/* The calls below refuse a node of the wrong kind, and NULL as missing, with TAC_ERROR_INVALID and
 * `field` as the place. They then leave the result alone. */

TAC_API tac_status tac_node_expect(const tac_node *node, tac_node_type type, const char *field,
                                   tac_error *error);
TAC_API tac_status tac_node_boolean(const tac_node *node, const char *field, bool *result, tac_error *error);

/* 100, 100.0 and 1e2 are the same whole number. */
TAC_API tac_status tac_node_whole(const tac_node *node, const char *field, uint64_t min, uint64_t max,
                                  uint64_t *result, tac_error *error);

/* An integer as it stands, such as a raw Q32.32. */
TAC_API tac_status tac_node_integer(const tac_node *node, const char *field, int64_t *result,
                                    tac_error *error);

/* A plain number of any type, rounded once. */
TAC_API tac_status tac_node_number(const tac_node *node, const char *field, tac_fixed min, tac_fixed max,
                                   tac_fixed *result, tac_error *error);

/* Text with no NUL inside it. */
TAC_API tac_status tac_node_text(const tac_node *node, const char *field, const char **result,
                                 tac_error *error);

/* The index of one of `count` names. */
TAC_API tac_status tac_node_choice(const tac_node *node, const char *field, const char *const *names,
                                   uint32_t count, uint32_t *result, tac_error *error);

/* Refuses anything but a map whose keys are all among `count` names, and suggests the nearest. */
TAC_API tac_status tac_node_check_keys(const tac_node *map, const char *const *names, uint32_t count,
                                       tac_error *error);

/* Refuses with `expected <wanted>, found <the node>`. */
TAC_API tac_status tac_node_mismatch(const tac_node *node, const char *field, const char *wanted,
                                     tac_error *error);
