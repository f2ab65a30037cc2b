/* Public structs carry their size, so that a program built against one release works with another. */
#pragma once

#include <string.h>

#include <tactus/internal/errors.h>

/* Copies the fields that both structs have. Each starts with its size as a uint32_t, and keeps it. */
static inline void tac_copy_sized(void *to, const void *from)
{
    uint32_t to_size, from_size;
    memcpy(&to_size, to, sizeof to_size);
    memcpy(&from_size, from, sizeof from_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
    memcpy(to, &to_size, sizeof to_size);
}

/* The same from a caller's struct, which may be NULL, over its default. One that did not start from its own
 * default would silently lose its fields, and so is refused. */
static inline tac_status tac_read_sized(void *to, const void *from, const char *type, tac_error *error)
{
    if (!from)
        return TAC_OK;
    uint32_t size = *(const uint32_t *)from;
    if (size <= sizeof size)
        return tac_fail(error, TAC_ERROR_INVALID, "size", "is not set; start from %s_default", type);
    if (size > *(const uint32_t *)to)
        return tac_fail(error, TAC_ERROR_VERSION, "size", "this %s was made for a later release than %s", type,
                        tac_version());
    tac_copy_sized(to, from);
    return TAC_OK;
}
