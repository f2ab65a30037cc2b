/* Giving a session to a new connection. */
#include <sodium.h>

#include "hub/peer.h"

/* A client that starts afresh counts its attempts from so far on that none of its former self's can pass. */
enum { ATTEMPTS_OF_ONE_LIFE = 1 << 16 };

static void hash_secret(const char *secret, uint8_t hash[TAC_SECRET_HASH_SIZE])
{
    crypto_generichash(hash, TAC_SECRET_HASH_SIZE, (const unsigned char *)secret, strlen(secret), NULL, 0);
}

/* The credentials count too, so that clients who choose the same nonce badly cannot take each other's place.
 */
static void derive_secret(tac_hub *hub, const tac_message *join, uint8_t *bytes, size_t size)
{
    if (sodium_is_zero(hub->secret_key, sizeof hub->secret_key))
        hub->random(hub->random_context, hub->secret_key, sizeof hub->secret_key);
    const char *const texts[] = {join->nonce, join->token, join->key, join->room, join->name};
    crypto_generichash_state state;
    crypto_generichash_init(&state, hub->secret_key, sizeof hub->secret_key, size);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const char *text = texts[i] ? texts[i] : "";
        crypto_generichash_update(&state, (const unsigned char *)text, strlen(text) + 1);
    }
    crypto_generichash_final(&state, bytes, size);
}

void tac_hub_make_secret(tac_hub *hub, const tac_message *join, char secret[TAC_SECRET_LENGTH + 1],
                         uint8_t hash[TAC_SECRET_HASH_SIZE])
{
    uint8_t bytes[TAC_SECRET_LENGTH / 2];
    if (join->nonce)
        derive_secret(hub, join, bytes, sizeof bytes);
    else
        hub->random(hub->random_context, bytes, sizeof bytes);
    sodium_bin2hex(secret, TAC_SECRET_LENGTH + 1, bytes, sizeof bytes);
    hash_secret(secret, hash);
}

/* Only hashes are compared, so the time taken tells nothing of a secret. */
tac_member *tac_hub_find_session(const tac_hub *hub, const uint8_t hash[TAC_SECRET_HASH_SIZE],
                                 tac_room **room)
{
    for (size_t i = 0; i < hub->rooms.count; i++) {
        *room = hub->rooms.items[i];
        for (size_t j = 0; j < (*room)->members.count; j++) {
            tac_member *member = (*room)->members.items[j];
            if (member->resumable && memcmp(member->secret_hash, hash, TAC_SECRET_HASH_SIZE) == 0)
                return member;
        }
    }
    return NULL;
}

/* A client that has crashed remembers no count, so a fresh attempt is numbered by its clock. That may have
 * been reset, so it is compared only for as long as an earlier join can still be on its way. */
static bool is_overtaken(const tac_room *room, const tac_member *member, const tac_message *join)
{
    if (join->attempt == 0)
        return false;
    if (!join->fresh)
        return join->attempt <= member->attempt;
    const tac_context *context = room->context;
    return join->attempt < member->fresh_attempt &&
           context->awake - member->fresh_at <= context->limits.handshake_timeout * TAC_MILLISECOND;
}

/* A join that fails here leaves the session as it was. */
static tac_reason judge(const tac_hub *hub, const tac_room *room, const tac_member *member,
                        const tac_message *join, tac_error *why)
{
    if (!member && hub->recovering > 0) {
        tac_fail(why, TAC_OK, NULL, "rooms are still being recovered from their replays");
        return TAC_REASON_UNREADY;
    }
    if (!member) {
        tac_fail(why, TAC_OK, NULL, "no session has that secret, or it has ended; join afresh");
        return TAC_REASON_NO_SESSION;
    }
    if (room->phase != TAC_ROOM_OPEN) {
        tac_fail(why, TAC_OK, NULL, "the room is closing");
        return room->is_suspended ? TAC_REASON_RESTARTING : TAC_REASON_STOPPING;
    }
    if (!join->resume && member->has_spoken) {
        tac_fail(why, TAC_OK, NULL, "this join has been welcomed; only its secret resumes the session");
        return TAC_REASON_FORBIDDEN;
    }
    if (is_overtaken(room, member, join)) {
        tac_fail(why, TAC_OK, NULL, "attempt %U has already resumed this session",
                 join->fresh ? member->fresh_attempt : member->attempt);
        return TAC_REASON_REPLACED;
    }
    if (join->epoch != room->epoch)
        return TAC_REASON_NONE;
    if (join->received > member->backlog.sent) {
        tac_fail(why, TAC_OK, NULL, "join.received: is %U, but only %U were sent", join->received,
                 member->backlog.sent);
        return TAC_REASON_BAD_FRAME;
    }
    if (join->received < member->backlog.lost_news && !join->fresh) {
        tac_fail(why, TAC_OK, NULL,
                 "the messages up to number %U are no longer kept; resume with \"fresh\" to do without them",
                 member->backlog.lost_news);
        return TAC_REASON_NO_SESSION;
    }
    return TAC_REASON_NONE;
}

void tac_peer_resume(tac_peer *peer, const tac_message *join, tac_message welcome)
{
    uint8_t hash[TAC_SECRET_HASH_SIZE];
    hash_secret(welcome.secret, hash);
    tac_room *room = NULL;
    tac_member *member = tac_hub_find_session(peer->hub, hash, &room);
    tac_error why;
    tac_reason obstacle = judge(peer->hub, room, member, join, &why);
    if (obstacle != TAC_REASON_NONE) {
        tac_peer_dismiss(peer, obstacle, why.message);
        return;
    }
    if (member->peer)
        tac_peer_dismiss(member->peer, TAC_REASON_REPLACED, "another connection has resumed the session");
    if (join->fresh) {
        member->attempt += ATTEMPTS_OF_ONE_LIFE;
        member->fresh_attempt = join->attempt;
        member->fresh_at = room->context->awake;
    } else if (join->attempt != 0) {
        member->attempt = join->attempt;
    }

    /* What a client has counted of an earlier epoch means nothing here. */
    bool is_new_epoch = join->epoch != room->epoch, has_forgotten = join->fresh || is_new_epoch;
    uint64_t received = is_new_epoch ? 0 : join->received;
    if (is_new_epoch)
        member->query_count = join->query_count;
    if (has_forgotten || received < member->backlog.lost_world) {
        received = tac_backlog_keep_news(&member->backlog, received);
        tac_member_forget_world(member);
    }
    tac_backlog_confirm(&member->backlog, received);
    if (join->fresh)
        tac_member_drop_inputs(member);
    member->has_spoken |= join->resume != NULL;
    welcome.received = received;
    tac_peer_enter(peer, room, member, welcome);
    if (has_forgotten && member->role == TAC_ROLE_BACKEND)
        tac_room_tell_members(room, member);
    if (has_forgotten)
        tac_room_tell_loans(room, member);
    TAC_LOG_LIMITED(room->context, TAC_LOG_INFO, "room %s: client %u resumed from %s", room->name,
                    member->issuer, peer->address);
}
