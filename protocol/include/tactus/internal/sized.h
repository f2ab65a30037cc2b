/* Public structs carry their size, so that a program built against one release works with another. */
#pragma once

#include <string.h>

#include <tactus/base.h>

/* Copies the fields that both structs have. Each starts with its size as a uint32_t, and keeps it. */
static inline void tac_copy_sized(void *to, const void *from)
{
    uint32_t to_size, from_size;
    memcpy(&to_size, to, sizeof to_size);
    memcpy(&from_size, from, sizeof from_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
    memcpy(to, &to_size, sizeof to_size);
}
