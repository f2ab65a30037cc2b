/* What happened in a world's last step. docs/events.md has the rules. */
#pragma once

#include <string.h>

#include <tactus/base.h>

/* The numbers are sent to clients, and never reused. Skip a type that you do not know. */
typedef enum tac_event_type {
    TAC_EVENT_LEFT_WORLD = 1, /* the body passed `max_position` and was despawned */
    TAC_EVENT_TRIGGER_ENTER = 2,
    TAC_EVENT_TRIGGER_EXIT = 3,
    TAC_EVENT_CONTACT_BEGIN = 4,
    TAC_EVENT_CONTACT_HIT = 5,
    TAC_EVENT_CONTACT_END = 6,
    TAC_EVENT_SLEEP = 7,
    TAC_EVENT_WAKE = 8,
    TAC_EVENT_TOO_MANY_ENTERS = 9, /* more than `max_enters_per_tick`; it names no body */
    TAC_EVENT_JOINT_BROKEN = 10,
    TAC_EVENT_JOINT_REMOVED = 11, /* with one of its bodies */
    TAC_EVENT_SPACE_ENTER = 12,   /* through a portal; `other` is the host */
    TAC_EVENT_SPACE_EXIT = 13,
    TAC_EVENT_FRACTURED = 14 /* one for each piece, which is `other` */
} tac_event_type;

/* A field that does not apply to the type is 0. A name is NULL if its body has none, and is given even if
 * the body has been despawned. */
typedef struct tac_event {
    uint32_t size;
    tac_event_type type;
    tac_id body;
    const char *name;

    /* Of trigger events: the body that has the trigger. */
    tac_id trigger;
    const char *trigger_name;

    /* Of contact events, in which `body` has the lower id. */
    tac_id other;
    const char *other_name;
    uint32_t shape, other_shape; /* indices in the bodies */
    tac_vec3 point;              /* in the world */
    tac_vec3 normal;             /* from `body` to `other` */
    tac_fixed impulse;           /* along the normal, in N·s */
    tac_fixed speed;             /* at which they met, in m/s; of a hit only */

    /* Of joint events, in which `body` is its body B and `other` its body A. */
    tac_id joint;
    const char *joint_name;
} tac_event;

static inline tac_event tac_event_default(void)
{
    tac_event event;
    memset(&event, 0, sizeof event);
    event.size = sizeof event;
    return event;
}

/* Such as "trigger_enter". */
TAC_API const char *tac_event_type_name(tac_event_type type);

/* Events come sorted: wakes, triggers, contacts, sleeps, then the rest; each group by its ids. The list is
 * not state: the next command or step clears it, and a loaded or copied world has none. */
TAC_API uint32_t tac_world_event_count(const tac_world *world);
TAC_API bool tac_world_event_at(const tac_world *world, uint32_t index, tac_event *event);
