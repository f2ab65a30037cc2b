/* What a snapshot client asks for, at its join and later. */
#include <tactus/internal/interest.h>

#include "room/room.h"

static tac_status check_range(const char *field, uint64_t value, uint64_t least, uint64_t most,
                              tac_error *error)
{
    if (value == 0 || (value >= least && value <= most))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, NULL, "join.%s: must be from %U to %U, not %U", field, least,
                    most, value);
}

static tac_status check_join(const tac_member *member, const tac_message *join, tac_error *error)
{
    tac_status status = check_range("position_bits", join->position_bits, 1, TAC_MOST_POSITION_BITS, error);
    if (status == TAC_OK)
        status = check_range("rotation_bits", join->rotation_bits, TAC_LEAST_ROTATION_BITS,
                             TAC_MOST_ROTATION_BITS, error);
    if (status == TAC_OK)
        status = check_range("budget", join->budget, TAC_LEAST_BUDGET, UINT32_MAX, error);
    if (status == TAC_OK && join->coding > 0 && member->parked.spelling != TAC_COMPACT)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "join.coding: needs \"compact\"");
    return status;
}

static uint64_t interval_for(uint64_t wanted, uint64_t tick_rate)
{
    return wanted > 0 ? (tick_rate + wanted - 1) / wanted : 1;
}

tac_status tac_watch_start(const tac_room *room, tac_member *member, const tac_message *join,
                           tac_error *error)
{
    tac_status status = check_join(member, join, error);
    if (status != TAC_OK)
        return status;
    const tac_feed_config config = {
        .spelling = member->parked.spelling,
        .coded = join->coding >= TAC_POSE_CODING,
        .precision = {join->position_bits > 0 ? (uint32_t)join->position_bits : TAC_POSITION_BITS,
                      join->rotation_bits > 0 ? (uint32_t)join->rotation_bits : TAC_ROTATION_BITS},
        .budget = join->budget};
    uint64_t rate = room->clock.rate;
    const tac_reel reel = {.interval = join->media_rate > 0 ? interval_for(join->media_rate, rate) : 0,
                           .throttle = {.tick_rate = rate, .budget = join->budget}};
    member->watch = (tac_watch){.viewer = tac_viewer_create(&config, &member->grants),
                                .interval = interval_for(join->snapshot_rate, rate),
                                .awaits_wish = join->has_interest,
                                .snapshot_rate = join->snapshot_rate,
                                .media_rate = join->media_rate,
                                .states_wish = join->has_interest,
                                .reel = reel};
    return member->watch.viewer ? TAC_OK : tac_out_of_memory(error);
}

void tac_watch_describe(const tac_member *member, tac_message *welcome)
{
    const tac_feed_config *config = &member->watch.viewer->config;
    welcome->position_bits = config->precision.position_bits;
    welcome->rotation_bits = config->precision.rotation_bits;
    welcome->budget = config->budget;
    welcome->coding = config->coded ? TAC_POSE_CODING : 0;
}

void tac_watch_restart(tac_member *member)
{
    member->watch.acknowledged = member->watch.snapshot_tick = 0;
    member->watch.must_restart = true;
}

void tac_watch_end(tac_room *room, tac_member *member)
{
    (void)room;
    tac_reel_clear(&member->watch.reel);
    tac_viewer_release(member->watch.viewer);
}

void tac_watch_confine(tac_member *member, const tac_interest *interest)
{
    tac_watch *watch = &member->watch;
    watch->confinement = *interest;
    watch->imposed = tac_area_of(interest);
    watch->has_new_imposed = watch->has_unnoted_confinement = true;
}

/* The client may have just left, which is no fault of the backend's. */
static void confine(tac_room *room, const tac_interest *interest)
{
    tac_member *member = tac_room_find_member(room, interest->issuer);
    if (!member)
        return;
    tac_watch_confine(member, interest);
    if (member->mode == TAC_MODE_LOCKSTEP && tac_area_narrows(&member->watch.imposed))
        TAC_LOG_LIMITED(room->context, TAC_LOG_WARNING,
                        "room %s: client %u is in lockstep, so an interest hides nothing from it", room->name,
                        member->issuer);
}

static tac_status take_interest(tac_room *room, tac_member *member, const tac_message *message,
                                tac_error *error)
{
    tac_interest interest;
    tac_status status = tac_interest_read(message, &interest, error);
    if (status != TAC_OK)
        return status;
    if (interest.issuer == 0) {
        member->watch.wish = tac_area_of(&interest);
        member->watch.has_new_wish = true;
        member->watch.awaits_wish = false;
    } else if (member->role == TAC_ROLE_BACKEND) {
        confine(room, &interest);
    } else {
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "issuer", "only a backend may set a client's interest");
    }
    return TAC_OK;
}

tac_status tac_watch_take(tac_room *room, tac_member *member, const tac_message *message, tac_error *error)
{
    tac_watch *watch = &member->watch;
    if (message->type == TAC_MESSAGE_INTEREST)
        return take_interest(room, member, message, error);
    if (message->type == TAC_MESSAGE_RESYNC) {
        watch->wants_resync = true;
    } else if (message->type == TAC_MESSAGE_MEDIA) {
        tac_throttle_hear_echo(&watch->reel.throttle, room->tick, message->echo);
    } else if (message->tick > watch->acknowledged && message->tick <= watch->snapshot_tick) {
        watch->acknowledged = message->tick;
        watch->seen = message->seen;
    }
    return TAC_OK;
}
