/* Letting a stranger into a room. */
#include "hub/peer.h"

enum { LONGEST_NAME = 64 };

static bool turn_away(tac_peer *peer, tac_reason reason, const char *why)
{
    tac_peer_dismiss(peer, reason, why);
    return false;
}

static bool check_credentials(tac_peer *peer, const tac_message *join, uint32_t *grants)
{
    tac_error error;
    if (join->protocol != TAC_PROTOCOL_VERSION) {
        tac_fail(&error, TAC_ERROR_VERSION, NULL, "this server speaks protocol %u, not %U",
                 (uint32_t)TAC_PROTOCOL_VERSION, join->protocol);
        return turn_away(peer, TAC_REASON_VERSION, error.message);
    }
    if (join->name && strlen(join->name) > LONGEST_NAME) {
        tac_fail(&error, TAC_ERROR_INVALID, NULL, "join.name: may be %u bytes at most",
                 (uint32_t)LONGEST_NAME);
        return turn_away(peer, TAC_REASON_BAD_FRAME, error.message);
    }
    if (tac_keys_admit(&peer->hub->keys, join->key, join->role, grants, &error) != TAC_OK)
        return turn_away(peer, TAC_REASON_FORBIDDEN, error.message);
    return true;
}

static bool check_room(tac_peer *peer, const tac_room *room)
{
    if (room->phase != TAC_ROOM_OPEN)
        return turn_away(peer, TAC_REASON_STOPPING, "the room is closing");
    if (room->state == TAC_ROOM_PAUSED)
        return turn_away(peer, TAC_REASON_UNREADY, "the room is paused");
    if (tac_room_is_full(room))
        return turn_away(peer, TAC_REASON_FULL, "the room is full");
    return true;
}

static tac_status check_lockstep(const tac_message *join, uint32_t grants, tac_error *error)
{
    if (join->revision != TAC_PHYSICS_REVISION)
        return tac_fail(error, TAC_ERROR_VERSION, NULL,
                        "lockstep needs physics revision %u, and the client has %U; snapshots work with any",
                        (uint32_t)TAC_PHYSICS_REVISION, join->revision);
    if (join->features < TAC_FEATURE_LEVEL)
        return tac_fail(error, TAC_ERROR_VERSION, NULL,
                        "lockstep needs feature level %u, and the client has %U; snapshots work with any",
                        (uint32_t)TAC_FEATURE_LEVEL, join->features);
    if (!(grants & TAC_GRANT_LOCKSTEP))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "lockstep needs the grant \"lockstep\"; snapshots need none");
    return TAC_OK;
}

static void welcome(tac_peer *peer, bool compact, const char *why_no_lockstep)
{
    const tac_room *room = peer->room;
    const tac_member *member = peer->member;
    tac_outbox_say(&peer->outbox, (tac_message){.type = TAC_MESSAGE_WELCOME,
                                                .protocol = TAC_PROTOCOL_VERSION,
                                                .revision = TAC_PHYSICS_REVISION,
                                                .features = TAC_FEATURE_LEVEL,
                                                .mode = member->mode,
                                                .role = member->role,
                                                .compact = compact,
                                                .issuer = member->issuer,
                                                .next_id = tac_make_id(member->issuer, 1),
                                                .tick = room->tick,
                                                .tick_rate = room->clock.rate,
                                                .position_bits = TAC_POSITION_BITS,
                                                .rotation_bits = TAC_ROTATION_BITS,
                                                .max_frame = tac_peer_frame_limit(peer),
                                                .text = why_no_lockstep});
    peer->outbox.spelling = compact ? TAC_COMPACT : TAC_PLAIN;
    if (room->state != TAC_ROOM_RUNNING)
        tac_room_tell_state(room, member);
}

void tac_peer_join(tac_peer *peer, const tac_message *join)
{
    tac_member applicant = {.role = join->role, .mode = join->mode, .outbox = &peer->outbox};
    if (!check_credentials(peer, join, &applicant.grants))
        return;
    tac_room *room = tac_peer_look_for_room(peer, join->room);
    if (!room || !check_room(peer, room))
        return;

    tac_error no_lockstep = {0};
    if (join->mode == TAC_MODE_LOCKSTEP && check_lockstep(join, applicant.grants, &no_lockstep) != TAC_OK)
        applicant.mode = TAC_MODE_SNAPSHOTS;
    uint64_t rate = join->snapshot_rate > 0 ? join->snapshot_rate : room->clock.rate;
    applicant.snapshot_interval = (room->clock.rate + rate - 1) / rate;
    peer->member = tac_room_add_member(room, &applicant, join->name);
    if (!peer->member) {
        turn_away(peer, TAC_REASON_UNREADY, "out of memory");
        return;
    }
    peer->room = room;
    peer->phase = TAC_PEER_JOINED;
    peer->since = peer->hub->context.awake;
    welcome(peer, join->compact || applicant.mode == TAC_MODE_LOCKSTEP, no_lockstep.message);
    TAC_LOG_LIMITED(room->context, TAC_LOG_INFO, "room %s: client %u joined from %s (%s, %s) as %q",
                    room->name, peer->member->issuer, peer->address, tac_role_name(applicant.role),
                    tac_mode_name(applicant.mode), join->name ? join->name : "");
}
