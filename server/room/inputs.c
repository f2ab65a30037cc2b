/* The door for inputs, and telling their senders how well they aim. */
#include <stdlib.h>

#include "room/room.h"

enum { MOST_BACKEND_INPUTS = 1024, TIMINGS_A_SECOND = 10 };

/* The first tick whose turn has not begun. */
static uint64_t next_tick(const tac_room *room)
{
    return room->tick + 1 + room->working;
}

int64_t tac_room_lead(const tac_room *room, uint64_t tick)
{
    enum { FURTHEST_TICKS = 1 << 24 };
    int64_t ticks = (int64_t)tick - (int64_t)next_tick(room);
    ticks = ticks > FURTHEST_TICKS ? FURTHEST_TICKS : ticks < -FURTHEST_TICKS ? -FURTHEST_TICKS : ticks;
    int64_t until_next = (int64_t)tac_clock_deadline(&room->clock) - (int64_t)room->context->now;
    return until_next / 1000 + ticks * 1000000 / room->clock.rate;
}

static void refuse(tac_member *member, tac_id body, tac_status status, const char *why)
{
    member->timing.status = status;
    member->timing.body = body;
    member->timing.why = why;
}

static size_t place_of(const tac_member *member, tac_id body)
{
    size_t place = 0;
    while (place < member->channels.count && member->channels.items[place].latest.body < body)
        place++;
    return place;
}

static tac_channel *find_channel(const tac_member *member, tac_id body)
{
    size_t place = place_of(member, body);
    bool found = place < member->channels.count && member->channels.items[place].latest.body == body;
    return found ? &member->channels.items[place] : NULL;
}

static void close_unused_channels(tac_member *member)
{
    size_t kept = 0;
    for (size_t i = 0; i < member->channels.count; i++) {
        tac_channel *channel = &member->channels.items[i];
        if (channel->refused || tac_channel_is_idle(channel))
            free(channel->early.items);
        else
            member->channels.items[kept++] = *channel;
    }
    member->channels.count = kept;
}

static tac_channel *open_channel(const tac_room *room, tac_member *member, tac_id body)
{
    tac_channel *channel = find_channel(member, body);
    if (channel)
        return channel;
    uint64_t most =
        member->role == TAC_ROLE_BACKEND ? MOST_BACKEND_INPUTS : room->context->limits.max_player_inputs;
    if (member->channels.count >= most)
        close_unused_channels(member);
    if (member->channels.count >= most || !TAC_LIST_RESERVE(member->channels, 1))
        return NULL;
    size_t place = place_of(member, body);
    channel = &member->channels.items[place];
    memmove(channel + 1, channel, (member->channels.count++ - place) * sizeof *channel);
    *channel = (tac_channel){.latest.body = body};
    return channel;
}

void tac_member_drop_inputs(tac_member *member)
{
    for (size_t i = 0; i < member->channels.count; i++)
        free(member->channels.items[i].early.items);
    member->channels.count = 0;
    member->input_sequence = 0;
}

static void take_sample(const tac_room *room, tac_member *member, const tac_input_sample *sample)
{
    const tac_limits *limits = &room->context->limits;
    uint64_t next = next_tick(room);
    uint64_t patience = limits->input_timeout * room->clock.rate / 1000;
    if (member->role == TAC_ROLE_SPECTATOR || !tac_grants_allow_op(&member->grants, TAC_SET_INPUT)) {
        refuse(member, sample->body, TAC_ERROR_FORBIDDEN, "your role or token allows no input");
        return;
    }
    if (sample->tick > next + limits->max_ahead * room->clock.rate / 1000) {
        refuse(member, sample->body, TAC_ERROR_LIMIT, "its tick is too far ahead");
        return;
    }
    tac_channel *channel = open_channel(room, member, sample->body);
    if (!channel)
        refuse(member, sample->body, TAC_ERROR_LIMIT, "you hold input for as many bodies as you may");
    else if (!tac_channel_take(channel, sample, next, next > patience ? next - patience : 0))
        refuse(member, sample->body, TAC_ERROR_MEMORY, "out of memory");
}

/* A later message repeats all that still matters of an earlier one, so one that has been overtaken is
 * dropped. */
tac_status tac_room_take_input(const tac_room *room, tac_member *member, const tac_message *message,
                               tac_arena *arena, tac_error *error)
{
    const tac_input_sample *samples = NULL;
    uint32_t count = 0;
    tac_status status = tac_input_read(message, arena, &samples, &count, error);
    if (status != TAC_OK)
        tac_error_within(error, "input");
    if (status != TAC_OK ||
        (message->input_sequence != 0 && message->input_sequence <= member->input_sequence))
        return status;
    member->input_heard_at = room->context->awake;
    for (uint32_t i = 0; i < count; i++)
        take_sample(room, member, &samples[i]);
    if (message->input_sequence == 0)
        return TAC_OK;
    tac_input_receipt *timing = &member->timing;
    int64_t lead = message->tick != 0 ? tac_room_lead(room, message->tick) : 0;
    if (timing->input_sequence == 0 || lead < timing->lead)
        timing->lead = lead;
    timing->input_sequence = member->input_sequence = message->input_sequence;
    return TAC_OK;
}

void tac_room_gather_inputs(tac_room *room)
{
    const tac_context *context = room->context;
    room->turn.inputs.count = 0;
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        bool silent = tac_member_is_away(member) || context->awake - member->input_heard_at >
                                                        context->limits.input_timeout * TAC_MILLISECOND;
        for (size_t j = 0; j < member->channels.count; j++) {
            tac_held_input input = {tac_channel_advance(&member->channels.items[j], room->tick + 1),
                                    member->role == TAC_ROLE_BACKEND, TAC_OK};
            input.sample.issuer = member->issuer;
            if (!silent && !TAC_LIST_ADD(room->turn.inputs, input))
                return;
        }
    }
}

static void note_verdict(const tac_room *room, const tac_held_input *input)
{
    static const tac_input_sample neutral;
    tac_member *member = tac_room_find_member(room, input->sample.issuer);
    tac_channel *channel = member ? find_channel(member, input->sample.body) : NULL;
    if (!channel)
        return;
    channel->refused = input->status != TAC_OK;
    if (channel->refused && !tac_inputs_match(&input->sample, &neutral))
        refuse(member, input->sample.body, input->status,
               input->status == TAC_ERROR_FORBIDDEN   ? "the body is not yours, and is not lent to you"
               : input->status == TAC_ERROR_NOT_FOUND ? "there is no such body"
                                                      : "the body takes no input");
}

void tac_room_send_timings(tac_room *room)
{
    for (size_t i = 0; i < room->turn.inputs.count; i++)
        note_verdict(room, &room->turn.inputs.items[i]);
    if (room->tick % ((room->clock.rate + TIMINGS_A_SECOND - 1) / TIMINGS_A_SECOND) != 0)
        return;
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        const tac_input_receipt *timing = &member->timing;
        if (timing->input_sequence != 0 || timing->status != TAC_OK)
            tac_outbox_say_latest(member->outbox, (tac_message){.type = TAC_MESSAGE_TIMING,
                                                                .tick = room->tick,
                                                                .input_sequence = timing->input_sequence,
                                                                .lead = timing->lead,
                                                                .status = timing->status,
                                                                .body = timing->body,
                                                                .text = timing->why});
        member->timing = (tac_input_receipt){0};
    }
}
