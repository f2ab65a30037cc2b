#include "snapshot/receive/trail.h"

#include <math.h>

/* A third of a second at the highest rate, which is more than the picture ever runs behind. */
enum { LONGEST_TRAIL = 80 };

/* Ticks, and the share of its real time that a late body takes over the way. */
#define LONGEST_GLIDE 30.0
#define CATCHING_UP 0.9

static void drop_passed(tac_trail *trail, double shown)
{
    size_t passed = 0;
    while (passed + 1 < trail->count &&
           (trail->items[passed + 1].tick <= shown || trail->count - passed > LONGEST_TRAIL))
        passed++;
    /* If nobody draws, the trail still starts in time to be drawn. */
    trail->items[passed].tick = fmin(trail->items[passed].tick, fmax(shown, trail->items[0].tick));
    trail->count -= passed;
    memmove(trail->items, trail->items + passed, trail->count * sizeof *trail->items);
}

bool tac_trail_add(tac_trail *trail, uint64_t still_until, double shown, uint64_t tick,
                   const tac_rounded_pose *pose)
{
    if (!TAC_LIST_RESERVE(*trail, 2))
        return false;
    double arrives = (double)tick;
    if (trail->count > 0) {
        tac_footprint last = trail->items[trail->count - 1];
        double sets_off = fmax((double)still_until, shown);
        /* A body that a budget held back has been standing on screen. It takes as long over the way as it
         * really did, and does not leap to catch up. */
        double took =
            fmin((double)(tick - (still_until > last.told ? still_until : last.told)), LONGEST_GLIDE);
        if (shown > (double)still_until && shown > (double)last.told)
            arrives = fmax(arrives, fmax(shown, last.tick) + took * CATCHING_UP);
        arrives = fmax(arrives, last.tick + CATCHING_UP);
        if (sets_off > last.tick) {
            last.tick = sets_off;
            last.jumped = false;
            trail->items[trail->count++] = last;
        }
    }
    tac_footprint *print = &trail->items[trail->count++];
    *print = (tac_footprint){.tick = arrives, .told = tick};
    memcpy(print->words, pose->words, sizeof print->words);
    drop_passed(trail, shown);
    return true;
}

void tac_trail_break(tac_trail *trail)
{
    if (trail->count > 0)
        trail->items[trail->count - 1].jumped = true;
}

/* Rotations are blended along a straight line and scaled back to length 1, the short way round. */
static void blend(const int32_t from[TAC_POSE_WORDS], const int32_t to[TAC_POSE_WORDS], double share,
                  tac_precision precision, float pose[TAC_POSE_WORDS])
{
    double step = 1.0 / (1 << precision.position_bits), agreement = 0, square = 0, parts[TAC_POSE_WORDS];
    for (int i = 0; i < TAC_POSITION_WORDS; i++)
        pose[i] = (float)((from[i] * (1 - share) + to[i] * share) * step);
    for (int i = TAC_POSITION_WORDS; i < TAC_POSE_WORDS; i++)
        agreement += (double)from[i] * to[i];
    for (int i = TAC_POSITION_WORDS; i < TAC_POSE_WORDS; i++) {
        parts[i] = from[i] * (1 - share) + to[i] * (agreement < 0 ? -share : share);
        square += parts[i] * parts[i];
    }
    double scale = square > 0 ? 1 / sqrt(square) : 0;
    for (int i = TAC_POSITION_WORDS; i < TAC_POSE_WORDS; i++)
        pose[i] = (float)(parts[i] * scale);
}

bool tac_trail_pose(const tac_trail *trail, double tick, tac_precision precision, float pose[TAC_POSE_WORDS])
{
    size_t next = 0;
    while (next < trail->count && trail->items[next].tick <= tick)
        next++;
    if (next == 0)
        return false;
    const tac_footprint *from = &trail->items[next - 1];
    if (next == trail->count || from[1].jumped)
        blend(from->words, from->words, 0, precision, pose);
    else
        blend(from->words, from[1].words, (tick - from->tick) / (from[1].tick - from->tick), precision, pose);
    return true;
}
