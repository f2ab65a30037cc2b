/* Channels and profiles, built in and defined, and the filters that their names stand for. */
#pragma once

#include "state/world.h"

enum {
    TAC_CHANNEL_STATIC,
    TAC_CHANNEL_DYNAMIC,
    TAC_CHANNEL_CHARACTER,
    TAC_CHANNEL_PROJECTILE,
    TAC_CHANNEL_DEBRIS,
    TAC_CHANNEL_TRIGGER,
    TAC_CHANNEL_CAMERA,
    TAC_CHANNEL_VISIBILITY,
    TAC_BUILT_IN_CHANNELS
};

#define TAC_ALL_CHANNELS "all"

static inline uint32_t channel_count(const tac_world *world)
{
    return TAC_BUILT_IN_CHANNELS + world->channels.count;
}

/* Of a shape that names no channel and no profile. */
static inline uint32_t usual_channel(tac_body_type body_type, bool trigger)
{
    if (trigger)
        return TAC_CHANNEL_TRIGGER;
    return body_type == TAC_STATIC ? TAC_CHANNEL_STATIC : TAC_CHANNEL_DYNAMIC;
}

/* These give NULL, or TAC_NONE, if there is none. */
const char *tac_channel_name(const tac_world *world, uint32_t number);
const char *tac_profile_name(const tac_world *world, uint32_t index);
uint32_t tac_find_channel(const tac_world *world, const char *name);
const tac_responses *tac_find_profile(const tac_world *world, const char *name);

/* Each does nothing if the world has the very same, and refuses another of that name. */
tac_status tac_add_channel(tac_world *world, const char *name, tac_response response, tac_error *error);
tac_status tac_add_profile(tac_world *world, const char *name, const tac_responses *responses,
                           tac_error *error);

/* With no profile, it starts on `channel` and blocks everything. */
tac_status tac_resolve_responses(const tac_world *world, const tac_filtering *filtering, uint32_t channel,
                                 tac_responses *responses, tac_error *error);

tac_filter tac_filter_of(const tac_world *world, const tac_responses *responses);

/* For a query, which is on `visibility` unless it says otherwise. */
tac_status tac_resolve_filter(const tac_world *world, const tac_filtering *filtering, tac_filter *filter,
                              tac_error *error);
