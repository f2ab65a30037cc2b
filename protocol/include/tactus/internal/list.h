/* A growing array of any one type. */
#pragma once

#include <tactus/base.h>

/* Starts zeroed. Its owner frees `items`. */
#define TAC_LIST(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `more` items beyond its count. False if memory ran out; the list is then unchanged. */
#define TAC_LIST_RESERVE(list, more) \
    tac_list_grow(&(list).items, &(list).capacity, (list).count + (more), sizeof((list).items[0]))

#define TAC_LIST_ADD(list, item) (TAC_LIST_RESERVE(list, 1) && ((list).items[(list).count++] = (item), true))

TAC_API bool tac_list_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);
