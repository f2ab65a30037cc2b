/* Items of a pool that each belong to two owners, and lie in a doubly linked list of each. An item has
 * `next[2]`, `previous[2]` and a member that holds the slots of its two `owners`, which differ. */
#pragma once

#include "base/array.h"

/* Which of an item's links belong to the list of `owner`. */
#define TAC_SIDE_OF(item, owners, owner) ((item).owners[1] == (owner))

/* NOLINTBEGIN(bugprone-macro-parentheses): `owners` names a member */

/* Puts one side of an item at the front of the list that starts at `first`. */
#define TAC_LINK(items, owners, slot, side, first)                                                     \
    do {                                                                                               \
        uint32_t after = (first);                                                                      \
        (items)[slot].previous[side] = TAC_NONE;                                                       \
        (items)[slot].next[side] = after;                                                              \
        if (after != TAC_NONE)                                                                         \
            (items)[after].previous[TAC_SIDE_OF((items)[after], owners, (items)[slot].owners[side])] = \
                (slot);                                                                                \
        (first) = (slot);                                                                              \
    } while (0)

#define TAC_UNLINK(items, owners, slot, side, first)                                      \
    do {                                                                                  \
        uint32_t owner = (items)[slot].owners[side];                                      \
        uint32_t before = (items)[slot].previous[side];                                   \
        uint32_t after = (items)[slot].next[side];                                        \
        if (before == TAC_NONE)                                                           \
            (first) = after;                                                              \
        else                                                                              \
            (items)[before].next[TAC_SIDE_OF((items)[before], owners, owner)] = after;    \
        if (after != TAC_NONE)                                                            \
            (items)[after].previous[TAC_SIDE_OF((items)[after], owners, owner)] = before; \
    } while (0)

/* NOLINTEND(bugprone-macro-parentheses) */
