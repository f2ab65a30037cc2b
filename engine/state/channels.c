#include "state/channels.h"

#include "state/checksum.h"

static const char *const built_in_channels[TAC_BUILT_IN_CHANNELS] = {
    "static", "dynamic", "character", "projectile", "debris", "trigger", "camera", "visibility"};

#define BIT(channel) (UINT32_C(1) << TAC_CHANNEL_##channel)
#define IGNORING(channel, ignored)                                           \
    {                                                                        \
        TAC_CHANNEL_##channel, ~(uint32_t)(ignored), ~(uint32_t)(ignored), 0 \
    }

static const struct {
    const char *name;
    tac_responses responses;
} built_in_profiles[] = {
    {"static", IGNORING(STATIC, 0)},
    {"dynamic", IGNORING(DYNAMIC, 0)},
    {"character", IGNORING(CHARACTER, BIT(CAMERA))},
    {"projectile", IGNORING(PROJECTILE, BIT(PROJECTILE) | BIT(CAMERA))},
    {"debris", IGNORING(DEBRIS, BIT(DEBRIS) | BIT(CHARACTER) | BIT(CAMERA))},
    {"trigger", {TAC_CHANNEL_TRIGGER, UINT32_MAX, 0, 0}},
    {"camera", IGNORING(CAMERA, BIT(TRIGGER))},
    {"visibility", IGNORING(VISIBILITY, BIT(TRIGGER))},
    {"invisible_wall", IGNORING(STATIC, BIT(CAMERA) | BIT(VISIBILITY))},
};

const char *tac_channel_name(const tac_world *world, uint32_t number)
{
    if (number < TAC_BUILT_IN_CHANNELS)
        return built_in_channels[number];
    return number < channel_count(world) ? world->channels.items[number - TAC_BUILT_IN_CHANNELS].name : NULL;
}

const char *tac_profile_name(const tac_world *world, uint32_t index)
{
    if (index < TAC_COUNT_OF(built_in_profiles))
        return built_in_profiles[index].name;
    index -= TAC_COUNT_OF(built_in_profiles);
    return index < world->profiles.count ? world->profiles.items[index].name : NULL;
}

uint32_t tac_find_channel(const tac_world *world, const char *name)
{
    for (uint32_t number = 0; number < channel_count(world); number++)
        if (strcmp(tac_channel_name(world, number), name) == 0)
            return number;
    return TAC_NONE;
}

const tac_responses *tac_find_profile(const tac_world *world, const char *name)
{
    for (uint32_t i = 0; i < TAC_COUNT_OF(built_in_profiles); i++)
        if (strcmp(built_in_profiles[i].name, name) == 0)
            return &built_in_profiles[i].responses;
    for (uint32_t i = 0; i < world->profiles.count; i++)
        if (strcmp(world->profiles.items[i].name, name) == 0)
            return &world->profiles.items[i].responses;
    return NULL;
}

tac_status tac_add_channel(tac_world *world, const char *name, tac_response response, tac_error *error)
{
    uint32_t known = tac_find_channel(world, name);
    if (known != TAC_NONE && known >= TAC_BUILT_IN_CHANNELS &&
        world->channels.items[known - TAC_BUILT_IN_CHANNELS].response == response)
        return TAC_OK;
    if (known != TAC_NONE || strcmp(name, TAC_ALL_CHANNELS) == 0)
        return tac_fail(error, TAC_ERROR_TAKEN, "name",
                        "%q is built in or names another channel; choose a new name", name);
    if (channel_count(world) == TAC_MOST_CHANNELS)
        return tac_fail(error, TAC_ERROR_LIMIT, "op", "a world holds %u channels; let profiles share one",
                        (uint32_t)TAC_MOST_CHANNELS);
    if (!TAC_RESERVE(&world->host, world->channels, TAC_MOST_CHANNELS))
        return tac_out_of_memory(error);

    tac_channel_state channel = {.number = channel_count(world), .response = response};
    set_name(channel.name, name);
    TAC_PUSH(world->channels, channel);
    world->hash_sum += tac_hash_object(world, TAC_KIND_CHANNEL, &channel);
    return TAC_OK;
}

tac_status tac_add_profile(tac_world *world, const char *name, const tac_responses *responses,
                           tac_error *error)
{
    const tac_responses *known = tac_find_profile(world, name);
    if (known && memcmp(known, responses, sizeof *known) == 0)
        return TAC_OK;
    if (known)
        return tac_fail(error, TAC_ERROR_TAKEN, "name",
                        "%q is built in or names another profile; choose a new name", name);
    if (world->profiles.count == TAC_MAX_PROFILES)
        return tac_fail(error, TAC_ERROR_LIMIT, "op",
                        "a world holds %u profiles; state the responses on the shape instead",
                        (uint32_t)TAC_MAX_PROFILES);
    if (!TAC_RESERVE(&world->host, world->profiles, TAC_MAX_PROFILES))
        return tac_out_of_memory(error);

    tac_profile_state profile = {.number = world->profiles.count + 1, .responses = *responses};
    set_name(profile.name, name);
    TAC_PUSH(world->profiles, profile);
    world->hash_sum += tac_hash_object(world, TAC_KIND_PROFILE, &profile);
    return TAC_OK;
}

static tac_status refuse_channel(const char *field, const char *name, tac_error *error)
{
    tac_fail(error, TAC_ERROR_NOT_FOUND, field, "no channel is named %q; define_channel makes one", name);
    return TAC_ERROR_NOT_FOUND;
}

/* A list's channels, with one more bit for "all". */
#define THE_REST (UINT64_C(1) << TAC_MOST_CHANNELS)

static tac_status read_list(const tac_world *world, tac_names names, const char *field, uint64_t taken,
                            uint64_t *set, tac_error *error)
{
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        uint32_t number =
            strcmp(name, TAC_ALL_CHANNELS) == 0 ? TAC_MOST_CHANNELS : tac_find_channel(world, name);
        tac_status status = number == TAC_NONE ? refuse_channel("", name, error) : TAC_OK;
        if (status == TAC_OK && (taken >> number & 1))
            status = tac_fail(error, TAC_ERROR_INVALID, "", "%q has two responses; keep one", name);
        if (status != TAC_OK) {
            tac_error_within_item(error, field, i);
            return status;
        }
        *set |= UINT64_C(1) << number;
    }
    return TAC_OK;
}

static tac_status apply_lists(const tac_world *world, const tac_filtering *filtering,
                              tac_responses *responses, tac_error *error)
{
    static const char *const fields[] = {"ignore", "overlap", "block"};
    const tac_names lists[] = {filtering->ignore, filtering->overlap, filtering->block};
    uint64_t taken = 0;
    for (tac_response response = TAC_IGNORE; response <= TAC_BLOCK; response++) {
        uint64_t set = 0;
        tac_status status = read_list(world, lists[response], fields[response], taken, &set, error);
        if (status != TAC_OK)
            return status;
        uint32_t changed = (uint32_t)(set & THE_REST ? ~taken : set);
        responses->notices = (responses->notices & ~changed) | (response >= TAC_OVERLAP ? changed : 0);
        responses->blocks = (responses->blocks & ~changed) | (response == TAC_BLOCK ? changed : 0);
        responses->named = (responses->named & ~changed) | (uint32_t)set;
        taken |= set;
    }
    return TAC_OK;
}

tac_status tac_resolve_responses(const tac_world *world, const tac_filtering *filtering, uint32_t channel,
                                 tac_responses *responses, tac_error *error)
{
    *responses = (tac_responses){channel, UINT32_MAX, UINT32_MAX, 0};
    if (filtering->profile) {
        const tac_responses *profile = tac_find_profile(world, filtering->profile);
        if (!profile)
            return tac_fail(error, TAC_ERROR_NOT_FOUND, "profile",
                            "no profile is named %q; define_profile makes one", filtering->profile);
        *responses = *profile;
    }
    if (filtering->channel)
        responses->channel = tac_find_channel(world, filtering->channel);
    if (responses->channel == TAC_NONE)
        return refuse_channel("channel", filtering->channel, error);
    return apply_lists(world, filtering, responses, error);
}

tac_filter tac_filter_of(const tac_world *world, const tac_responses *responses)
{
    tac_filter filter = {UINT32_C(1) << responses->channel, responses->notices, responses->blocks};
    for (uint32_t i = 0; i < world->channels.count; i++) {
        const tac_channel_state *channel = &world->channels.items[i];
        uint32_t unnamed = UINT32_C(1) << channel->number & ~responses->named;
        if (channel->response < TAC_BLOCK)
            filter.blocks &= ~unnamed;
        if (channel->response < TAC_OVERLAP)
            filter.notices &= ~unnamed;
    }
    return filter;
}

tac_status tac_resolve_filter(const tac_world *world, const tac_filtering *filtering, tac_filter *filter,
                              tac_error *error)
{
    tac_responses responses;
    tac_status status = tac_resolve_responses(world, filtering, TAC_CHANNEL_VISIBILITY, &responses, error);
    if (status == TAC_OK)
        *filter = tac_filter_of(world, &responses);
    return status;
}
