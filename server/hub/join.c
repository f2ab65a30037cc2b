/* Letting a stranger into a room. */
#include "hub/peer.h"

static bool turn_away(tac_peer *peer, tac_reason reason, const char *why)
{
    tac_peer_dismiss(peer, reason, why);
    return false;
}

static bool check_form(tac_peer *peer, const tac_message *join)
{
    tac_error error;
    if (join->protocol != TAC_PROTOCOL_VERSION) {
        tac_fail(&error, TAC_ERROR_VERSION, NULL, "this server speaks protocol %u, not %U",
                 (uint32_t)TAC_PROTOCOL_VERSION, join->protocol);
        return turn_away(peer, TAC_REASON_VERSION, error.message);
    }
    if (join->name && strlen(join->name) > TAC_LONGEST_MEMBER_NAME) {
        tac_fail(&error, TAC_ERROR_INVALID, NULL, "join.name: may be %u bytes at most",
                 (uint32_t)TAC_LONGEST_MEMBER_NAME);
        return turn_away(peer, TAC_REASON_BAD_FRAME, error.message);
    }
    if (join->nonce && strlen(join->nonce) != TAC_SECRET_LENGTH)
        return turn_away(peer, TAC_REASON_BAD_FRAME, "join.nonce: must be 32 random characters");
    return true;
}

static bool check_room(tac_peer *peer, const tac_room *room, tac_role role)
{
    if (peer->hub->draining && role != TAC_ROLE_BACKEND)
        return turn_away(peer, TAC_REASON_STOPPING, "the server is stopping");
    if (room->phase != TAC_ROOM_OPEN)
        return turn_away(peer, TAC_REASON_STOPPING, "the room is closing");
    if (tac_room_is_ailing(room))
        return turn_away(peer, TAC_REASON_UNREADY, "the room is paused");
    if (tac_room_is_full(room))
        return turn_away(peer, TAC_REASON_FULL, "the room is full");
    return true;
}

static tac_status check_lockstep(const tac_message *join, const tac_grants *grants, tac_error *error)
{
    if (join->revision != tac_physics_revision())
        return tac_fail(error, TAC_ERROR_VERSION, NULL,
                        "lockstep needs physics revision %u, and the client has %U; snapshots work with any",
                        tac_physics_revision(), join->revision);
    if (join->features < TAC_FEATURE_LEVEL)
        return tac_fail(error, TAC_ERROR_VERSION, NULL,
                        "lockstep needs feature level %u, and the client has %U; snapshots work with any",
                        (uint32_t)TAC_FEATURE_LEVEL, join->features);
    if (tac_grants_limit_view(grants))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "lockstep shows the whole world, and the token limits what you see");
    if (!(grants->flags & TAC_GRANT_LOCKSTEP))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "lockstep needs the grant \"lockstep\"; snapshots need none");
    return TAC_OK;
}

void tac_peer_enter(tac_peer *peer, tac_room *room, tac_member *member, tac_message welcome)
{
    const tac_context *context = &peer->hub->context;
    peer->room = room;
    peer->member = member;
    peer->phase = TAC_PEER_JOINED;
    peer->since = context->awake;
    member->peer = peer;
    member->outbox = &peer->outbox;

    welcome.type = TAC_MESSAGE_WELCOME;
    welcome.protocol = TAC_PROTOCOL_VERSION;
    welcome.revision = tac_physics_revision();
    welcome.features = TAC_FEATURE_LEVEL;
    welcome.mode = member->mode;
    welcome.role = member->role;
    welcome.compact = member->parked.spelling == TAC_COMPACT;
    welcome.issuer = member->issuer;
    welcome.next_id = tac_make_id(member->issuer, 1) + member->spawns;
    welcome.tick = room->tick;
    welcome.tick_rate = room->clock.rate;
    welcome.max_frame = tac_peer_frame_limit(peer);
    welcome.resume_timeout = member->resumable ? context->limits.resume_timeout : 0;
    welcome.input_timeout = context->limits.input_timeout;
    welcome.sequence = member->sequence;
    welcome.query_count = member->query_count;
    welcome.attempt = member->attempt;
    welcome.epoch = room->epoch;
    tac_reel_clear(&member->watch.reel);
    tac_watch_describe(member, &welcome);
    tac_outbox_say(&peer->outbox, welcome);

    peer->outbox.spelling = member->parked.spelling;
    peer->outbox.backlog = member->parked.backlog;
    if (member->resumable)
        tac_outbox_put_backlog(&peer->outbox);
    if (room->state != TAC_ROOM_RUNNING)
        tac_room_tell_state(room, member);
    tac_room_tell_presence(room, member, TAC_MEMBER_HERE);
}

static tac_member applicant_of(const tac_peer *peer, const tac_message *join, const tac_admission *admission,
                               tac_error *no_lockstep)
{
    tac_message terms = *join;
    terms.role = admission->role;
    terms.name = admission->player[0] ? admission->player : join->name;
    terms.resumable &= peer->hub->context.limits.resume_timeout > 0;
    if (join->mode == TAC_MODE_LOCKSTEP && check_lockstep(join, &admission->grants, no_lockstep) != TAC_OK)
        terms.mode = TAC_MODE_SNAPSHOTS;
    tac_member applicant = tac_member_of(&terms, &admission->grants);
    applicant.attempt = join->nonce ? join->attempt : 0;
    return applicant;
}

static void admit(tac_peer *peer, tac_room *room, const tac_message *join, const tac_admission *admission)
{
    tac_hub *hub = peer->hub;
    tac_error error, no_lockstep = {0};
    tac_member applicant = applicant_of(peer, join, admission, &no_lockstep);
    char secret[TAC_SECRET_LENGTH + 1] = "";
    if (applicant.resumable)
        tac_hub_make_secret(hub, join, secret, applicant.secret_hash);
    if (tac_watch_start(room, &applicant, join, &error) != TAC_OK) {
        turn_away(peer, error.status == TAC_ERROR_MEMORY ? TAC_REASON_UNREADY : TAC_REASON_BAD_FRAME,
                  error.message);
        return;
    }
    tac_status spent = tac_keys_spend(&hub->keys, &hub->context, admission, &error);
    tac_member *member = spent == TAC_OK ? tac_room_add_member(room, &applicant) : NULL;
    if (!member) {
        tac_watch_end(room, &applicant);
        turn_away(peer, TAC_REASON_UNREADY, spent == TAC_OK ? "out of memory" : error.message);
        return;
    }
    tac_peer_enter(peer, room, member, (tac_message){.secret = secret, .text = no_lockstep.message});
    if (member->role == TAC_ROLE_BACKEND)
        tac_room_tell_members(room, member);
    TAC_LOG_LIMITED(room->context, TAC_LOG_INFO, "room %s: client %u joined from %s (%s, %s) as %q",
                    room->name, member->issuer, peer->address, tac_role_name(member->role),
                    tac_mode_name(member->mode), member->name);
}

/* Returns whether this join has come before, and so has been dealt with. */
static bool welcome_again(tac_peer *peer, const tac_message *join)
{
    char secret[TAC_SECRET_LENGTH + 1];
    uint8_t hash[TAC_SECRET_HASH_SIZE];
    tac_hub_make_secret(peer->hub, join, secret, hash);
    tac_room *room = NULL;
    const tac_member *member = tac_hub_find_session(peer->hub, hash, &room);
    if (!member)
        return false;
    tac_error no_lockstep = {0};
    if (join->mode != member->mode && join->mode == TAC_MODE_LOCKSTEP)
        (void)check_lockstep(join, &member->grants, &no_lockstep);
    tac_peer_resume(peer, &(tac_message){.attempt = join->attempt, .epoch = room->epoch},
                    (tac_message){.secret = secret, .text = no_lockstep.message});
    return true;
}

void tac_peer_join(tac_peer *peer, const tac_message *join)
{
    if (!check_form(peer, join))
        return;
    if (join->resume) {
        tac_peer_resume(peer, join, (tac_message){.secret = join->resume});
        return;
    }
    if (join->nonce && welcome_again(peer, join))
        return;
    const tac_credentials offered = {
        .key = join->key, .token = join->token, .room = join->room, .role = join->role};
    tac_admission admission;
    tac_error error;
    if (tac_keys_judge(&peer->hub->keys, &peer->hub->context, &offered, &admission, &error) != TAC_OK) {
        turn_away(peer, TAC_REASON_FORBIDDEN, error.message);
        return;
    }
    tac_room *room = tac_peer_look_for_room(peer, admission.room[0] ? admission.room : join->room);
    if (room && check_room(peer, room, admission.role))
        admit(peer, room, join, &admission);
}
