/* Lists of MessagePack whose items are known by their place. A fault sticks, so a reader checks only once. */
#pragma once

#include <tactus/internal/wire.h>

typedef struct tac_tuple {
    const tac_node *items;
    uint32_t left;
    bool *damaged;
} tac_tuple;

/* `list` may be NULL, or anything but a list, which counts as damage. */
tac_tuple tac_tuple_of(const tac_node *list, bool *damaged);

/* Each takes the next item. After a fault they give nil, zero or nothing. */
const tac_node *tac_tuple_take(tac_tuple *tuple);
tac_tuple tac_tuple_take_tuple(tac_tuple *tuple);
uint64_t tac_tuple_take_whole(tac_tuple *tuple, uint64_t most);
int64_t tac_tuple_take_integer(tac_tuple *tuple);
const char *tac_tuple_take_text(tac_tuple *tuple); /* NULL for nil */
tac_bytes tac_tuple_take_bytes(tac_tuple *tuple);

/* Appends the head of a list and its first numbers. The caller appends `more` items. */
void tac_pack_tuple(tac_buffer *out, const uint64_t *numbers, size_t count, uint32_t more);
#define TAC_PACK_TUPLE(out, more, ...)                   \
    tac_pack_tuple(out, (const uint64_t[]){__VA_ARGS__}, \
                   sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t), more)
