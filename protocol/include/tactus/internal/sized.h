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

/* A caller's struct, which may be NULL, would silently lose its fields if it did not start from its default.
 */
static inline tac_status tac_check_sized(const void *given, size_t our_size, const char *type,
                                         tac_error *error)
{
#if defined(__wasm__)
    given = NULL; /* Every caller is ours there, and bytes are dear. */
#endif
    if (!given)
        return TAC_OK;
    uint32_t size = *(const uint32_t *)given;
    if (size <= sizeof size)
        return tac_fail(error, TAC_ERROR_INVALID, "size", "is not set; start from %s_default", type);
    if (size > our_size)
        return tac_fail(error, TAC_ERROR_VERSION, "size", "this %s was made for a later release than %s",
                        type, tac_version());
    return TAC_OK;
}

/* Checks such a struct, and copies it over its default. */
static inline tac_status tac_read_sized(void *to, const void *from, const char *type, tac_error *error)
{
    tac_status status = tac_check_sized(from, *(const uint32_t *)to, type, error);
    if (status == TAC_OK && from)
        tac_copy_sized(to, from);
    return status;
}
