#include <tactus/internal/interest.h>
#include <tactus/internal/pack.h>

#include "wire/table.h"

tac_status tac_interest_check(const tac_interest *interest, tac_error *error)
{
    const tac_vec3 *low = &interest->low, *high = &interest->high;
    if (interest->issuer > TAC_MAX_ISSUER)
        return tac_fail(error, TAC_ERROR_INVALID, "issuer", "is not an issuer");
    if (interest->follow > TAC_MAX_ID)
        return tac_fail(error, TAC_ERROR_INVALID, "follow", "is not an id");
    if (interest->follow != TAC_NO_ID && interest->has_centre)
        return tac_fail(error, TAC_ERROR_INVALID, "centre", "cannot be given together with \"follow\"");
    if (interest->radius < 0)
        return tac_fail(error, TAC_ERROR_INVALID, "radius", "must be above 0");
    if (interest->radius > 0 && interest->follow == TAC_NO_ID && !interest->has_centre)
        return tac_fail(error, TAC_ERROR_INVALID, "radius", "needs \"follow\" or \"centre\"");
    if (interest->has_box && (high->x < low->x || high->y < low->y || high->z < low->z))
        return tac_fail(error, TAC_ERROR_INVALID, "high", "is below \"low\" on an axis");
    return TAC_OK;
}

static tac_status read_point(const tac_message *message, tac_key key, tac_vec3 *point, tac_error *error)
{
    return tac_unpack_vector(tac_message_find(message, key), message->spelling, tac_key_name(key), point,
                             error);
}

static tac_status read_ball(const tac_message *message, tac_interest *interest, tac_error *error)
{
    const tac_node *follow = tac_message_find(message, TAC_KEY_FOLLOW);
    const tac_node *radius = tac_message_find(message, TAC_KEY_RADIUS);
    interest->has_centre = tac_message_find(message, TAC_KEY_CENTRE) != NULL;
    tac_status status =
        follow ? tac_node_whole(follow, "follow", 1, TAC_MAX_ID, &interest->follow, error) : TAC_OK;
    if (status == TAC_OK && interest->has_centre)
        status = read_point(message, TAC_KEY_CENTRE, &interest->centre, error);
    if (status == TAC_OK && radius)
        status = tac_unpack_quantity(radius, message->spelling, "radius", &interest->radius, error);
    if (status == TAC_OK && radius && interest->radius == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "radius", "must be above 0");
    return status;
}

/* A misspelt key would show a player what a backend meant to hide, so none is skipped. */
tac_status tac_interest_read(const tac_message *message, tac_interest *interest, tac_error *error)
{
    static const tac_key keys[] = {TAC_KEY_TYPE,   TAC_KEY_ISSUER, TAC_KEY_FOLLOW, TAC_KEY_CENTRE,
                                   TAC_KEY_RADIUS, TAC_KEY_LOW,    TAC_KEY_HIGH};
    *interest = tac_interest_default();
    interest->issuer = message->issuer < UINT32_MAX ? (uint32_t)message->issuer : UINT32_MAX;
    interest->has_box = tac_message_find(message, TAC_KEY_LOW) || tac_message_find(message, TAC_KEY_HIGH);
    tac_status status = tac_message_check_keys(message, keys, sizeof keys / sizeof *keys, error);
    if (status == TAC_OK)
        status = read_ball(message, interest, error);
    if (status == TAC_OK && interest->has_box)
        status = read_point(message, TAC_KEY_LOW, &interest->low, error);
    if (status == TAC_OK && interest->has_box)
        status = read_point(message, TAC_KEY_HIGH, &interest->high, error);
    return status == TAC_OK ? tac_interest_check(interest, error) : status;
}

static tac_buffer *key(tac_buffer *out, tac_key key)
{
    tac_key_pack(out, TAC_COMPACT, key);
    return out;
}

void tac_interest_write(tac_buffer *out, const tac_interest *interest)
{
    const tac_message head = {
        .type = TAC_MESSAGE_INTEREST, .spelling = TAC_COMPACT, .issuer = interest->issuer};
    bool follows = interest->follow != TAC_NO_ID, has_radius = interest->radius > 0;
    size_t begun = tac_message_begin(
        out, &head, 0U + follows + interest->has_centre + has_radius + 2U * interest->has_box);
    if (follows)
        tac_pack_whole(key(out, TAC_KEY_FOLLOW), interest->follow);
    if (interest->has_centre)
        tac_pack_vector(key(out, TAC_KEY_CENTRE), TAC_COMPACT, interest->centre);
    if (has_radius)
        tac_pack_integer(key(out, TAC_KEY_RADIUS), interest->radius);
    if (interest->has_box) {
        tac_pack_vector(key(out, TAC_KEY_LOW), TAC_COMPACT, interest->low);
        tac_pack_vector(key(out, TAC_KEY_HIGH), TAC_COMPACT, interest->high);
    }
    tac_message_end(out, begun);
}
