#include "room/channel.h"

#include <string.h>

/* Past this many changes that wait, a press is merged with the one before, so buttons never lag far. */
enum { MOST_TOGGLES = 4 };

static void make_latest(tac_channel *channel, const tac_input_sample *sample)
{
    uint32_t changed = channel->latest.buttons ^ sample->buttons;
    for (int i = 0; i < TAC_BUTTONS; i++)
        if (changed >> i & 1 && ++channel->toggles[i] > MOST_TOGGLES)
            channel->toggles[i] -= 2;
    channel->latest = *sample;
}

static void take_due(tac_channel *channel, uint64_t tick)
{
    size_t due = 0;
    for (; due < channel->early.count && channel->early.items[due].tick <= tick; due++)
        make_latest(channel, &channel->early.items[due]);
    channel->early.count -= due;
    if (due > 0)
        memmove(channel->early.items, channel->early.items + due,
                channel->early.count * sizeof channel->latest);
}

bool tac_channel_take(tac_channel *channel, const tac_input_sample *sample, uint64_t next, uint64_t stale)
{
    if (sample->tick != 0 && sample->tick < channel->last_tick)
        return true;
    /* A sender may change its mind within a tick. */
    if (sample->tick == channel->last_tick && sample->tick != 0 && channel->early.count > 0) {
        channel->early.items[channel->early.count - 1] = *sample;
        return true;
    }
    if (sample->tick > next && !TAC_LIST_ADD(channel->early, *sample))
        return false;
    if (sample->tick != 0)
        channel->last_tick = sample->tick;
    if (sample->tick > next)
        return true;
    take_due(channel, next);
    make_latest(channel, sample);
    if (sample->tick != 0 && sample->tick < stale) {
        channel->shown_buttons = sample->buttons;
        memset(channel->toggles, 0, sizeof channel->toggles);
    }
    return true;
}

tac_input_sample tac_channel_advance(tac_channel *channel, uint64_t tick)
{
    take_due(channel, tick);
    for (int i = 0; i < TAC_BUTTONS; i++)
        if (channel->toggles[i] > 0) {
            channel->toggles[i]--;
            channel->shown_buttons ^= UINT32_C(1) << i;
        }
    tac_input_sample shown = channel->latest;
    shown.buttons = channel->shown_buttons;
    return shown;
}

bool tac_channel_is_idle(const tac_channel *channel)
{
    static const tac_input_sample neutral;
    static const uint8_t none[TAC_BUTTONS];
    return channel->early.count == 0 && tac_inputs_match(&channel->latest, &neutral) &&
           memcmp(channel->toggles, none, sizeof none) == 0;
}
