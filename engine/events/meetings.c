#include "events/meetings.h"

#include "base/sort.h"
#include "events/watch.h"
#include "state/checksum.h"
#include "state/directory.h"
#include "state/walk.h"

bool tac_reserve_meetings(tac_world *world, uint64_t more)
{
    const tac_host *host = &world->host;
    uint64_t total = meeting_count(world) + more;
    return TAC_RESERVE(host, world->meetings, total) && TAC_RESERVE(host, world->vacant_meetings, total) &&
           TAC_RESERVE(host, world->ended_meetings, total);
}

static void link_meeting(tac_world *world, uint32_t slot)
{
    tac_meeting *meetings = world->meetings.items;
    tac_meeting *meeting = &meetings[slot];
    for (int side = 0; side < 2; side++) {
        uint32_t body = find_id(world, side ? meeting->state.key.body_b : meeting->state.key.body_a);
        meeting->bodies[side] = body;
        TAC_STAMP(world->bodies, body);
        TAC_LINK(meetings, bodies, slot, side, world->bodies.items[body].first_meeting);
    }
    world->watched.overlaps += meeting->state.type == TAC_MEETING_OVERLAP;
}

static void unlink_meeting(tac_world *world, uint32_t slot)
{
    tac_meeting *meetings = world->meetings.items;
    const tac_meeting *meeting = &meetings[slot];
    for (int side = 0; side < 2; side++) {
        TAC_STAMP(world->bodies, meeting->bodies[side]);
        TAC_UNLINK(meetings, bodies, slot, side, world->bodies.items[meeting->bodies[side]].first_meeting);
    }
    world->watched.overlaps -= meeting->state.type == TAC_MEETING_OVERLAP;
}

uint32_t tac_add_meeting(tac_world *world, const tac_meeting_state *state)
{
    uint32_t slot = TAC_TAKE_SLOT(world->meetings, world->vacant_meetings);
    world->meetings.items[slot] = (tac_meeting){.state = *state};
    world->hash_sum += tac_hash_object(world, TAC_KIND_MEETING, state);
    if (state->ended)
        TAC_PUSH(world->ended_meetings, slot);
    else
        link_meeting(world, slot);
    return slot;
}

void tac_remove_meeting(tac_world *world, uint32_t slot)
{
    tac_meeting_state *state = &world->meetings.items[slot].state;
    if (!state->ended)
        unlink_meeting(world, slot);
    world->hash_sum -= tac_hash_object(world, TAC_KIND_MEETING, state);
    state->type = 0;
    TAC_PUSH(world->vacant_meetings, slot);
}

void tac_rewrite_meeting(tac_world *world, uint32_t slot, const tac_meeting_state *state)
{
    tac_meeting_state *kept = &world->meetings.items[slot].state;
    world->hash_sum += tac_hash_object(world, TAC_KIND_MEETING, state);
    world->hash_sum -= tac_hash_object(world, TAC_KIND_MEETING, kept);
    *kept = *state;
}

static void end_meeting(tac_world *world, uint32_t slot)
{
    const tac_meeting *meeting = &world->meetings.items[slot];
    tac_meeting_state ended = meeting->state;
    ended.ended = true;
    ended.name_a = world->bodies.items[meeting->bodies[0]].state.name;
    ended.name_b = world->bodies.items[meeting->bodies[1]].state.name;
    unlink_meeting(world, slot);
    tac_rewrite_meeting(world, slot, &ended);
    TAC_PUSH(world->ended_meetings, slot);
}

void tac_end_meetings_of(tac_world *world, uint32_t body)
{
    while (world->bodies.items[body].first_meeting != TAC_NONE)
        end_meeting(world, world->bodies.items[body].first_meeting);
}

void tac_end_stale_touches(tac_world *world, uint32_t body, uint32_t kept_shapes)
{
    const tac_body *bodies = world->bodies.items;
    for (uint32_t slot = bodies[body].first_meeting, next = 0; slot != TAC_NONE; slot = next) {
        const tac_meeting *meeting = &world->meetings.items[slot];
        int side = TAC_SIDE_OF(*meeting, bodies, body);
        next = meeting->next[side];
        uint32_t shape = side ? meeting->state.key.shape_b : meeting->state.key.shape_a;
        bool can_touch = is_dynamic(&bodies[body]) || is_dynamic(&bodies[meeting->bodies[!side]]);
        if (meeting->state.type == TAC_MEETING_TOUCH && (shape >= kept_shapes || !can_touch))
            end_meeting(world, slot);
    }
}

tac_recall tac_carve_recall(tac_carver *carver, uint64_t meetings)
{
    tac_recall recall = {0};
    recall.items = carve(carver, meetings, sizeof(tac_recalled));
    recall.spare = carve(carver, meetings / 2, sizeof(tac_recalled));
    return recall;
}

bool tac_is_examined(const tac_world *world, const tac_body *body, tac_meeting_type type)
{
    return took_part(world, body) || (type == TAC_MEETING_OVERLAP && body->changed_index != TAC_NONE);
}

void tac_visit_examined(const tac_world *world, tac_meeting_type type, tac_body_visitor *visit, void *context)
{
    for (uint32_t i = 0; i < world->starts.count; i++)
        visit(context, world->awake.items[i]);
    for (uint32_t i = 0; i < world->changed.count && type == TAC_MEETING_OVERLAP; i++)
        if (!took_part(world, &world->bodies.items[world->changed.items[i]]))
            visit(context, world->changed.items[i]);
}

typedef struct recalling {
    const tac_world *world;
    tac_meeting_type type;
    tac_recall *recall;
} recalling;

/* Where both bodies are examined, the first speaks for them. */
static void recall_from(void *context, uint32_t body)
{
    const recalling *job = context;
    const tac_body *bodies = job->world->bodies.items;
    for (uint32_t slot = bodies[body].first_meeting; slot != TAC_NONE;) {
        const tac_meeting *meeting = &job->world->meetings.items[slot];
        int side = TAC_SIDE_OF(*meeting, bodies, body);
        if (meeting->state.type == job->type &&
            (side == 0 || !tac_is_examined(job->world, &bodies[meeting->bodies[0]], job->type)))
            TAC_PUSH(*job->recall, ((tac_recalled){meeting->state.key, slot, false}));
        slot = meeting->next[side];
    }
}

static bool recalled_before(const void *a, const void *b)
{
    return key_before(&((const tac_recalled *)a)->key, &((const tac_recalled *)b)->key);
}

void tac_recall_meetings(const tac_world *world, tac_meeting_type type, tac_recall *recall)
{
    recalling job = {world, type, recall};
    recall->count = 0;
    if (meeting_count(world) > 0)
        tac_visit_examined(world, type, recall_from, &job);
    sort_items(recall->items, recall->count, sizeof(tac_recalled), recall->spare, recalled_before);
}

tac_recalled *tac_find_recalled(const tac_recall *recall, const tac_pair_key *key)
{
    uint32_t low = 0;
    TAC_LOWER_BOUND(low, recall->count, key_before(&recall->items[middle].key, key));
    return low < recall->count && !key_before(key, &recall->items[low].key) ? &recall->items[low] : NULL;
}
