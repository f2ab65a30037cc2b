/* Names, keys and values, end to end in one array, so that a copy of the world is one memcpy. */
#pragma once

#include "state/world.h"

/* Makes room for texts of `bytes` in all, each counted with its NUL. Texts that have been handed out
 * stay readable until the next call, so a command may point at them. */
bool tac_reserve_text(tac_world *world, uint64_t bytes);

tac_text tac_keep_text(tac_world *world, const char *bytes, size_t length);

/* NULL is kept as the empty text. */
static inline tac_text keep_string(tac_world *world, const char *string)
{
    return tac_keep_text(world, string, string ? strlen(string) : 0);
}

static inline const char *text_at(const tac_world *world, tac_text text)
{
    return text.length > 0 ? world->text.items + text.offset : "";
}

static inline const char *name_or_null(const tac_world *world, tac_text name)
{
    return name.length > 0 ? text_at(world, name) : NULL;
}
