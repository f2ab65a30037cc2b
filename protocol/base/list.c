#include <tactus/internal/list.h>

#include <stdlib.h>
#include <string.h>

bool tac_list_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    if (needed > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}
