/* Which shapes meet which. Each shape is on one channel and has a response to every channel. */
#pragma once

#include <tactus/base.h>

/* Sets of channels, as bits. */
typedef struct tac_filter {
    uint32_t channel; /* its own: one bit */
    uint32_t notices; /* those that it overlaps or blocks */
    uint32_t blocks;
} tac_filter;

/* Of a pair's two responses the weaker wins. */
static inline bool filters_notice(const tac_filter *a, const tac_filter *b)
{
    return (a->notices & b->channel) && (b->notices & a->channel);
}

static inline bool filters_block(const tac_filter *a, const tac_filter *b)
{
    return (a->blocks & b->channel) && (b->blocks & a->channel);
}
