#include "memory.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <tactus/inspect.h>

enum { PAGE = 4096 };

typedef struct block {
    struct block *next, **link; /* the pointer that leads to this one */
    size_t size;
    _Alignas(max_align_t) char bytes[];
} block;

static block *add_block(ledger *blocks, size_t size)
{
    block *added = calloc(1, sizeof(block) + size);
    if (!added)
        return NULL;
    added->size = size;
    added->next = blocks->first;
    if (added->next)
        added->next->link = &added->next;
    added->link = &blocks->first;
    return blocks->first = added;
}

void *ledger_reallocate(void *context, void *memory, size_t size)
{
    block *added = size > 0 ? add_block(context, size) : NULL;
    if (memory && (added || size == 0)) {
        block *old = (block *)((char *)memory - offsetof(block, bytes));
        if (added)
            memcpy(added->bytes, old->bytes, old->size < size ? old->size : size);
        *old->link = old->next;
        if (old->next)
            old->next->link = old->link;
        free(old);
    }
    return added ? added->bytes : NULL;
}

typedef struct census {
    tac_contact_info last;
    uint32_t contacts;
} census;

/* The points of a patch come together. */
static void count_patch(void *context, const tac_contact_info *point)
{
    census *count = context;
    count->contacts += point->body_a != count->last.body_a || point->body_b != count->last.body_b ||
                       memcmp(&point->normal, &count->last.normal, sizeof point->normal) != 0;
    count->last = *point;
}

footprint footprint_of(const tac_world *world, const ledger *blocks)
{
    census count = {0};
    tac_inspector inspector = tac_inspector_default();
    inspector.context = &count;
    inspector.contact = count_patch;
    tac_world_inspect(world, &inspector);

    static const char zeros[PAGE];
    footprint total = {.contacts = count.contacts};
    for (const block *each = blocks->first; each; each = each->next) {
        total.reserved += each->size;
        for (size_t at = 0; at < each->size; at += PAGE) {
            size_t size = each->size - at < PAGE ? each->size - at : PAGE;
            total.written += memcmp(each->bytes + at, zeros, size) != 0 ? size : 0;
        }
    }
    return total;
}
