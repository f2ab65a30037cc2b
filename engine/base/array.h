/* Flat arrays and pools. Growing is a step of its own, so whatever follows it cannot fail. */
#pragma once

#include <string.h>

#include <tactus/host.h>
#include <tactus/internal/search.h>

/* The absence of an index. */
#define TAC_NONE UINT32_MAX

#define TAC_COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

#define TAC_ARRAY(type)           \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

typedef TAC_ARRAY(uint32_t) tac_slots;

void *tac_reallocate(const tac_host *host, void *memory, size_t size);

/* `items` is the address of the array's pointer. On failure the array stays as it was. tac_grow
 * adds room to spare. */
bool tac_resize(const tac_host *host, void *items, uint32_t *capacity, uint64_t count, size_t item_size);
bool tac_grow(const tac_host *host, void *items, uint32_t *capacity, uint64_t wanted, size_t item_size);

/* Makes room for `wanted` items in all. */
#define TAC_RESERVE(host, array, wanted)       \
    ((uint64_t)(wanted) <= (array).capacity || \
     tac_grow(host, &(array).items, &(array).capacity, wanted, sizeof((array).items[0])))

#define TAC_RELEASE(host, array) tac_reallocate(host, (array).items, 0)

/* These need the room to be there. */
#define TAC_PUSH(array, item) ((array).items[(array).count++] = (item))

#define TAC_INSERT(array, index, item)                                \
    (memmove((array).items + (index) + 1, (array).items + (index),    \
             ((array).count++ - (index)) * sizeof((array).items[0])), \
     (array).items[index] = (item))

#define TAC_ERASE(array, index, erased)                                                              \
    ((array).count -= (erased), memmove((array).items + (index), (array).items + (index) + (erased), \
                                        ((array).count - (index)) * sizeof((array).items[0])))

/* A pool is an array whose items keep their slots, and a list of the vacant ones. */
#define TAC_RESERVE_POOL(host, array, vacant, more)                \
    (TAC_RESERVE(host, array, (uint64_t)(array).count + (more)) && \
     TAC_RESERVE(host, vacant, (uint64_t)(array).count + (more)))

#define TAC_TAKE_SLOT(array, vacant) ((vacant).count ? (vacant).items[--(vacant).count] : (array).count++)
