/* One body's part of the `coded` field. */
#pragma once

#include "snapshot/coding/poses.h"

typedef struct tac_body_coder {
    tac_range_coder range;
    tac_coded *snapshot;
    uint64_t base;
    int64_t one;
    tac_motion last; /* of the body before, which stands in for a missing reference */
} tac_body_coder;

/* Below TAC_ACTIVITIES: asleep, standing, or moving. */
static inline int tac_activity(const tac_motion *motion)
{
    return motion->asleep ? 0 : 1 + (motion->path != TAC_PATH_STAYS || motion->turns);
}

/* `from` may be NULL. When writing, `motion` comes with its words and `asleep`. False if what was read is out
 * of range. */
bool tac_code_body(tac_body_coder *coder, const tac_motion *from, tac_motion *motion);
