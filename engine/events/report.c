#include "events/report.h"

#include "base/sort.h"
#include "commands/record.h"
#include "events/meetings.h"
#include "state/text_heap.h"
#include "state/walk.h"

/* Events are sorted by group, then by joint, then by key, then by type. */
static const struct {
    const char *name;
    int group;
} types[] = {
    [0] = {"unknown", 0},
    [TAC_EVENT_WAKE] = {"wake", 1},
    [TAC_EVENT_TRIGGER_ENTER] = {"trigger_enter", 2},
    [TAC_EVENT_TRIGGER_EXIT] = {"trigger_exit", 2},
    [TAC_EVENT_CONTACT_BEGIN] = {"contact_begin", 3},
    [TAC_EVENT_CONTACT_HIT] = {"contact_hit", 3},
    [TAC_EVENT_CONTACT_END] = {"contact_end", 3},
    [TAC_EVENT_SLEEP] = {"sleep", 4},
    [TAC_EVENT_LEFT_WORLD] = {"left_world", 5},
    [TAC_EVENT_TOO_MANY_ENTERS] = {"too_many_enters", 6},
    [TAC_EVENT_JOINT_BROKEN] = {"joint_broken", 7},
    [TAC_EVENT_JOINT_REMOVED] = {"joint_removed", 7},
    [TAC_EVENT_SPACE_ENTER] = {"space_enter", 8},
    [TAC_EVENT_SPACE_EXIT] = {"space_exit", 8},
    [TAC_EVENT_FRACTURED] = {"fractured", 9},
};

void tac_report_body(tac_world *world, tac_event_type type, const tac_body_state *body)
{
    TAC_PUSH(world->events, ((tac_kept_event){.type = type, .key.body_a = body->id, .name_a = body->name}));
}

tac_kept_event *tac_report_meeting(tac_world *world, tac_event_type type, uint32_t slot)
{
    const tac_meeting *meeting = &world->meetings.items[slot];
    const tac_meeting_state *state = &meeting->state;
    tac_kept_event *event = &world->events.items[world->events.count++];
    *event =
        (tac_kept_event){.type = type, .key = state->key, .point = state->point, .normal = state->normal};
    event->name_a = state->ended ? state->name_a : world->bodies.items[meeting->bodies[0]].state.name;
    event->name_b = state->ended ? state->name_b : world->bodies.items[meeting->bodies[1]].state.name;
    return event;
}

void tac_close_meeting(tac_world *world, uint32_t slot)
{
    const tac_meeting_state *state = &world->meetings.items[slot].state;
    if (state->hit_speed > 0) {
        tac_kept_event *hit = tac_report_meeting(world, TAC_EVENT_CONTACT_HIT, slot);
        hit->speed = state->hit_speed;
        hit->impulse = state->hit_impulse;
    }
    tac_report_meeting(
        world, state->type == TAC_MEETING_OVERLAP ? TAC_EVENT_TRIGGER_EXIT : TAC_EVENT_CONTACT_END, slot);
    tac_remove_meeting(world, slot);
}

static bool event_before(const void *first, const void *second)
{
    const tac_kept_event *a = first;
    const tac_kept_event *b = second;
    if (types[a->type].group != types[b->type].group)
        return types[a->type].group < types[b->type].group;
    if (a->joint != b->joint)
        return a->joint < b->joint;
    return numbered_key_before(&a->key, a->type, &b->key, b->type);
}

void tac_sort_events(tac_world *world)
{
    if (world->events.count > 1)
        sort_items(world->events.items, world->events.count, sizeof(tac_kept_event),
                   carver_of(&world->scratch).memory, event_before);
}

const char *tac_event_type_name(tac_event_type type)
{
    return types[(uint32_t)type < TAC_COUNT_OF(types) ? type : 0].name;
}

uint32_t tac_world_event_count(const tac_world *world)
{
    return world->events.count;
}

bool tac_world_event_at(const tac_world *world, uint32_t index, tac_event *event)
{
    if (index >= world->events.count)
        return false;
    const tac_kept_event *kept = &world->events.items[index];
    tac_event own = {.type = kept->type,
                     .body = kept->key.body_a,
                     .name = name_or_null(world, kept->name_a),
                     .shape = kept->key.shape_a,
                     .other_shape = kept->key.shape_b,
                     .point = kept->point,
                     .normal = kept->normal,
                     .impulse = kept->impulse,
                     .speed = kept->speed,
                     .joint = kept->joint,
                     .joint_name = name_or_null(world, kept->joint_name)};
    if (tac_is_trigger_event(kept->type)) {
        own.trigger = own.body;
        own.trigger_name = own.name;
        own.body = kept->key.body_b;
        own.name = name_or_null(world, kept->name_b);
    } else {
        own.other = kept->key.body_b;
        own.other_name = name_or_null(world, kept->name_b);
    }
    tac_hand_out(event, &own, sizeof own);
    return true;
}
