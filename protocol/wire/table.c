#include "wire/table.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

_Static_assert(sizeof(tac_mode) == 4 && sizeof(tac_status) == 4, "choices are stored as uint32_t");

#define NAME_AT(constant, number, name) [number] = (name),
static const char *const key_names[] = {TAC_KEYS(NAME_AT)};
static const char *const status_names[] = {TAC_STATUSES(NAME_AT)};

static const char *const type_names[] = {"unknown",  "join",   "welcome", "command", "answer",  "snapshot",
                                         "ack",      "events", "state",   "tick",    "ping",    "pong",
                                         "status",   "leave",  "goodbye", "query",   "results", "geometry",
                                         "input",    "timing", "message", "lend",    "resync",  "past_state",
                                         "interest", "member", "media",   "receipt"};
static const char *const mode_names[] = {"snapshots", "lockstep"};
static const char *const role_names[] = {"player", "backend", "spectator"};
static const char *const compression_names[] = {"none", "zstd"};
static const char *const access_names[] = {"none", "input", "commands"};
static const char *const presence_names[] = {"here", "away", "left"};
static const char *const state_names[] = {"running", "slow", "paused", "halted"};
static const char *const reason_names[] = {
    "none",    "left",    "stopping", "bad_frame", "too_large",  "version",    "forbidden", "no_room", "full",
    "unready", "timeout", "too_slow", "replaced",  "no_session", "restarting", "kicked",    "closed"};

static const tac_choices types = {type_names, COUNT_OF(type_names), true};
static const tac_choices modes = {mode_names, COUNT_OF(mode_names), false};
static const tac_choices roles = {role_names, COUNT_OF(role_names), false};
static const tac_choices compressions = {compression_names, COUNT_OF(compression_names), true};
static const tac_choices accesses = {access_names, COUNT_OF(access_names), false};
static const tac_choices presences = {presence_names, COUNT_OF(presence_names), true};
static const tac_choices states = {state_names, COUNT_OF(state_names), true};
static const tac_choices reasons = {reason_names, COUNT_OF(reason_names), true};
static const tac_choices statuses = {status_names, COUNT_OF(status_names), true};

#define SLOT(key_, member, type_) \
    .key = TAC_KEY_##key_, .offset = offsetof(tac_message, member), .type = TAC_SLOT_##type_
#define REQUIRED .required = true

enum { MOST_SLOTS = 28 };

/* clang-format off */
static const tac_slot slots[][MOST_SLOTS] = {
    /* The version comes first, so that it is known even if the rest is of another protocol. */
    [TAC_MESSAGE_JOIN] = {
        {SLOT(PROTOCOL, protocol, WHOLE), REQUIRED},
        {SLOT(ROOM, room, TEXT)},
        {SLOT(MODE, mode, CHOICE), .choices = &modes},
        {SLOT(ROLE, role, CHOICE), .choices = &roles},
        {SLOT(KEY, key, TEXT)},
        {SLOT(NAME, name, TEXT)},
        {SLOT(COMPACT, compact, BOOLEAN)},
        {SLOT(SNAPSHOT_RATE, snapshot_rate, WHOLE)},
        {SLOT(PHYSICS_REVISION, revision, WHOLE)},
        {SLOT(FEATURE_LEVEL, features, WHOLE)},
        {SLOT(TOKEN, token, TEXT)},
        {SLOT(NONCE, nonce, TEXT)},
        {SLOT(RESUMABLE, resumable, BOOLEAN)},
        {SLOT(RESUME, resume, TEXT)},
        {SLOT(RECEIVED, received, WHOLE)},
        {SLOT(ATTEMPT, attempt, WHOLE)},
        {SLOT(FRESH, fresh, BOOLEAN)},
        {SLOT(COMPRESSION, compression, CHOICE), .choices = &compressions},
        {SLOT(HISTORY, history, BOOLEAN)},
        {SLOT(POSITION_BITS, position_bits, WHOLE)},
        {SLOT(ROTATION_BITS, rotation_bits, WHOLE)},
        {SLOT(INTEREST, has_interest, BOOLEAN)},
        {SLOT(BUDGET, budget, WHOLE)},
        {SLOT(CODING, coding, WHOLE)},
        {SLOT(MEDIA_RATE, media_rate, WHOLE)},
        {SLOT(EPOCH, epoch, WHOLE)},
        {SLOT(QUERY_COUNT, query_count, WHOLE)}},
    [TAC_MESSAGE_WELCOME] = {
        {SLOT(PROTOCOL, protocol, WHOLE), REQUIRED},
        {SLOT(PHYSICS_REVISION, revision, WHOLE), REQUIRED},
        {SLOT(FEATURE_LEVEL, features, WHOLE), REQUIRED},
        {SLOT(MODE, mode, CHOICE), .choices = &modes, REQUIRED},
        {SLOT(ROLE, role, CHOICE), .choices = &roles, REQUIRED},
        {SLOT(COMPACT, compact, BOOLEAN), REQUIRED},
        {SLOT(ISSUER, issuer, WHOLE), REQUIRED},
        {SLOT(NEXT_ID, next_id, WHOLE), REQUIRED},
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(TICK_RATE, tick_rate, WHOLE), REQUIRED},
        {SLOT(POSITION_BITS, position_bits, WHOLE), REQUIRED},
        {SLOT(ROTATION_BITS, rotation_bits, WHOLE), REQUIRED},
        {SLOT(MAX_FRAME, max_frame, WHOLE), REQUIRED},
        {SLOT(MESSAGE, text, TEXT)},
        {SLOT(SECRET, secret, TEXT)},
        {SLOT(RESUME_TIMEOUT, resume_timeout, WHOLE)},
        {SLOT(INPUT_TIMEOUT, input_timeout, WHOLE)},
        {SLOT(SEQUENCE, sequence, WHOLE)},
        {SLOT(QUERY_COUNT, query_count, WHOLE)},
        {SLOT(ATTEMPT, attempt, WHOLE)},
        {SLOT(RECEIVED, received, WHOLE)},
        {SLOT(BUDGET, budget, WHOLE)},
        {SLOT(CODING, coding, WHOLE)},
        {SLOT(EPOCH, epoch, WHOLE)}},
    [TAC_MESSAGE_COMMAND] = {
        {SLOT(SEQUENCE, sequence, WHOLE)},
        {SLOT(TICK, tick, WHOLE)},
        {SLOT(EXPIRES, expires, WHOLE)}},
    [TAC_MESSAGE_ANSWER] = {
        {SLOT(SEQUENCE, sequence, WHOLE), REQUIRED},
        {SLOT(STATUS, status, CHOICE), .choices = &statuses, REQUIRED},
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(ID, id, WHOLE)},
        {SLOT(FIELD, field, TEXT)},
        {SLOT(MESSAGE, text, TEXT)}},
    [TAC_MESSAGE_SNAPSHOT] = {
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(BASE, base, WHOLE)},
        {SLOT(CHECKSUM, checksum, CHECKSUM), REQUIRED},
        {SLOT(VIEW, view, WHOLE), REQUIRED},
        {SLOT(JOINT_VIEW, joint_view, WHOLE)}},
    [TAC_MESSAGE_ACK] = {
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(SEEN, seen, WHOLE)},
        {SLOT(RECEIVED, received, WHOLE)}},
    [TAC_MESSAGE_EVENTS] = {
        {SLOT(TICK, tick, WHOLE), REQUIRED}},
    [TAC_MESSAGE_STATE] = {
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(CHECKSUM, checksum, CHECKSUM), REQUIRED},
        {SLOT(COMPRESSION, compression, CHOICE), .choices = &compressions},
        {SLOT(SIZE, world_size, WHOLE)}},
    [TAC_MESSAGE_PAST_STATE] = {
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(CHECKSUM, checksum, CHECKSUM), REQUIRED},
        {SLOT(COMPRESSION, compression, CHOICE), .choices = &compressions},
        {SLOT(SIZE, world_size, WHOLE)}},
    [TAC_MESSAGE_LEAVE] = {
        {SLOT(TICK, tick, WHOLE)}},
    [TAC_MESSAGE_RESYNC] = {
        {SLOT(TICK, tick, WHOLE)}},
    [TAC_MESSAGE_TICK] = {
        {SLOT(CHECKSUM, checksum, CHECKSUM), REQUIRED}},
    [TAC_MESSAGE_PING] = {
        {SLOT(ECHO, echo, WHOLE)},
        {SLOT(ROOM, room, TEXT)},
        {SLOT(RECEIVED, received, WHOLE)}},
    [TAC_MESSAGE_PONG] = {
        {SLOT(ECHO, echo, WHOLE), REQUIRED},
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(STATE, state, CHOICE), .choices = &states, REQUIRED},
        {SLOT(LEAD, lead, INTEGER)},
        {SLOT(HELD, held, WHOLE)}},
    [TAC_MESSAGE_STATUS] = {
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(STATE, state, CHOICE), .choices = &states, REQUIRED},
        {SLOT(MESSAGE, text, TEXT)}},
    [TAC_MESSAGE_GOODBYE] = {
        {SLOT(REASON, reason, CHOICE), .choices = &reasons, REQUIRED},
        {SLOT(MESSAGE, text, TEXT)},
        {SLOT(RETRY_AFTER, retry_after, WHOLE)}},
    [TAC_MESSAGE_QUERY] = {
        {SLOT(ECHO, echo, WHOLE)},
        {SLOT(TICK, tick, WHOLE)}},
    [TAC_MESSAGE_INPUT] = {
        {SLOT(INPUT_SEQUENCE, input_sequence, WHOLE)},
        {SLOT(TICK, tick, WHOLE)},
        {SLOT(BODY, body, WHOLE)},
        {SLOT(BUTTONS, buttons, WHOLE)}},
    [TAC_MESSAGE_TIMING] = {
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(INPUT_SEQUENCE, input_sequence, WHOLE)},
        {SLOT(LEAD, lead, INTEGER)},
        {SLOT(STATUS, status, CHOICE), .choices = &statuses},
        {SLOT(BODY, body, WHOLE)},
        {SLOT(MESSAGE, text, TEXT)}},
    [TAC_MESSAGE_MESSAGE] = {
        {SLOT(SEQUENCE, sequence, WHOLE)},
        {SLOT(TICK, tick, WHOLE)},
        {SLOT(EXPIRES, expires, WHOLE)},
        {SLOT(ISSUER, issuer, WHOLE)},
        {SLOT(TO, to, WHOLE)},
        {SLOT(PAYLOAD, payload, BYTES), REQUIRED}},
    [TAC_MESSAGE_LEND] = {
        {SLOT(SEQUENCE, sequence, WHOLE)},
        {SLOT(TICK, tick, WHOLE)},
        {SLOT(EXPIRES, expires, WHOLE)},
        {SLOT(BODY, body, WHOLE)},
        {SLOT(NAME, name, TEXT)},
        {SLOT(TO, to, WHOLE)},
        {SLOT(ACCESS, access, CHOICE), .choices = &accesses, REQUIRED}},
    [TAC_MESSAGE_INTEREST] = {
        {SLOT(ISSUER, issuer, WHOLE)}},
    [TAC_MESSAGE_MEMBER] = {
        {SLOT(ISSUER, issuer, WHOLE), REQUIRED},
        {SLOT(PRESENCE, presence, CHOICE), .choices = &presences, REQUIRED},
        {SLOT(ROLE, role, CHOICE), .choices = &roles, REQUIRED},
        {SLOT(NAME, name, TEXT)}},
    [TAC_MESSAGE_MEDIA] = {
        {SLOT(ECHO, echo, WHOLE)},
        {SLOT(PAYLOAD, payload, BYTES)}},
    [TAC_MESSAGE_RECEIPT] = {
        {SLOT(MESSAGE, text, TEXT), REQUIRED}},
    [TAC_MESSAGE_GEOMETRY] = {
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(NAME, name, TEXT), REQUIRED}},
    [TAC_MESSAGE_RESULTS] = {
        {SLOT(ECHO, echo, WHOLE), REQUIRED},
        {SLOT(STATUS, status, CHOICE), .choices = &statuses, REQUIRED},
        {SLOT(TICK, tick, WHOLE), REQUIRED},
        {SLOT(FIELD, field, TEXT)},
        {SLOT(MESSAGE, text, TEXT)}},
};
/* clang-format on */

_Static_assert(COUNT_OF(slots) == COUNT_OF(type_names), "every type has a row");

const tac_slot *tac_message_slots(tac_message_type type)
{
    return slots[type < COUNT_OF(slots) ? type : TAC_MESSAGE_UNKNOWN];
}

const tac_choices *tac_message_types(void)
{
    return &types;
}

const char *tac_name_of(const tac_choices *names, uint32_t number)
{
    return number < names->count ? names->names[number] : "unknown";
}

const char *tac_message_type_name(tac_message_type type)
{
    return tac_name_of(&types, type);
}

bool tac_message_is_latest_wins(tac_message_type type)
{
    return type == TAC_MESSAGE_INPUT || type == TAC_MESSAGE_ACK || type == TAC_MESSAGE_PING ||
           type == TAC_MESSAGE_SNAPSHOT || type == TAC_MESSAGE_PONG || type == TAC_MESSAGE_TIMING;
}

bool tac_message_is_counted(tac_message_type type)
{
    return !tac_message_is_latest_wins(type) && type != TAC_MESSAGE_WELCOME && type != TAC_MESSAGE_GOODBYE &&
           type != TAC_MESSAGE_MEDIA;
}

const char *tac_mode_name(tac_mode mode)
{
    return tac_name_of(&modes, mode);
}

const char *tac_role_name(tac_role role)
{
    return tac_name_of(&roles, role);
}

const char *tac_room_state_name(tac_room_state state)
{
    return tac_name_of(&states, state);
}

const char *tac_reason_name(tac_reason reason)
{
    return tac_name_of(&reasons, reason);
}

const char *tac_key_name(tac_key key)
{
    return key_names[key];
}
