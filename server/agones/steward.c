#include "agones/steward.h"

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* The fleet's capacity stands if the server can hold that many. */
static void begin(tac_steward *steward, const tac_agones_record *record, const tac_agones_load *load,
                  uint64_t now)
{
    steward->has_begun = true;
    steward->capacity = record->capacity > 0 ? least(record->capacity, load->most_rooms) : load->most_rooms;
    steward->allocated_at = steward->busy_at = steward->agreed_at = now;
    steward->last = *record;
}

static void take_note(tac_steward *steward, const tac_agones_record *record, const tac_agones_load *load,
                      uint64_t now)
{
    bool has_moved = record->state != steward->last.state;
    bool is_allocation = strcmp(record->last_allocated, steward->last.last_allocated) != 0 ||
                         record->count > steward->expected_count ||
                         (has_moved && record->state == TAC_AGONES_ALLOCATED);
    if (is_allocation)
        steward->allocated_at = now;
    if (is_allocation || has_moved)
        steward->may_ask_at = now;
    if (is_allocation || load->rooms > 0 || load->is_opening || load->ended != steward->ended)
        steward->busy_at = now;
    steward->is_leaving = record->state == TAC_AGONES_ALLOCATED &&
                          steward->when_empty != TAC_AGONES_EMPTY_STAY &&
                          now - steward->busy_at >= steward->patience;

    uint64_t rooms = least(load->rooms, steward->capacity);
    bool is_short = record->has_counter && record->count < rooms;
    if (!is_short && (record->state != TAC_AGONES_READY || load->rooms == 0))
        steward->agreed_at = now;
    uint64_t surplus = record->count > rooms ? record->count - rooms : 0;
    bool is_overdue = now - steward->allocated_at >= steward->patience;
    steward->freed = is_overdue ? surplus : least(surplus, steward->freed + load->ended - steward->ended);

    steward->ended = load->ended;
    steward->expected_count = record->count;
    steward->last = *record;
}

/* Asking to be ready, or shut down, would undo an allocation made meanwhile. So the capacity goes to zero
 * first: a record that shows this also shows every allocation there will be. */
static tac_agones_verb choose_state(const tac_steward *steward, const tac_agones_record *record,
                                    const tac_agones_load *load, uint64_t now)
{
    if (steward->is_leaving && record->stored_capacity == 0 && record->capacity == 0)
        return steward->when_empty == TAC_AGONES_EMPTY_READY ? TAC_AGONES_ASK_READY : TAC_AGONES_ASK_SHUTDOWN;
    /* The local SDK server starts as Ready, and still expects to be told. */
    bool is_new = record->state == TAC_AGONES_STARTING ||
                  (record->state == TAC_AGONES_READY && !steward->has_asked_ready);
    if (is_new && load->is_ready)
        return TAC_AGONES_ASK_READY;
    /* A fleet deletes Ready servers as it pleases. */
    if (record->state == TAC_AGONES_READY && now - steward->agreed_at >= TAC_AGONES_LAG)
        return TAC_AGONES_ASK_ALLOCATE;
    return TAC_AGONES_WAIT;
}

static tac_agones_step choose_counter(tac_steward *steward, const tac_agones_record *record,
                                      const tac_agones_load *load, uint64_t now)
{
    uint64_t rooms = least(load->rooms, steward->capacity);
    uint64_t capacity = load->is_ready && !steward->is_leaving ? steward->capacity : rooms;
    if (record->capacity != capacity)
        return (tac_agones_step){TAC_AGONES_SET_CAPACITY, (int64_t)capacity};
    int64_t change = -(int64_t)steward->freed;
    if (record->count < rooms && now - steward->agreed_at >= TAC_AGONES_LAG)
        change = (int64_t)(rooms - record->count);
    steward->freed = 0;
    steward->expected_count += (uint64_t)change;
    if (change > 0)
        steward->agreed_at = now;
    return (tac_agones_step){change != 0 ? TAC_AGONES_MOVE_COUNT : TAC_AGONES_WAIT, change};
}

tac_agones_step tac_steward_decide(tac_steward *steward, const tac_agones_record *record,
                                   const tac_agones_load *load, uint64_t now)
{
    if (!steward->has_begun)
        begin(steward, record, load, now);
    take_note(steward, record, load, now);
    /* With rooms left it waits for SIGTERM, which drains them. */
    if (record->state == TAC_AGONES_SHUTDOWN)
        return (tac_agones_step){.verb =
                                     load->rooms > 0 || load->is_opening ? TAC_AGONES_WAIT : TAC_AGONES_STOP};
    tac_agones_verb verb =
        now >= steward->may_ask_at ? choose_state(steward, record, load, now) : TAC_AGONES_WAIT;
    if (verb == TAC_AGONES_WAIT && record->has_counter)
        return choose_counter(steward, record, load, now);
    if (verb != TAC_AGONES_WAIT)
        steward->may_ask_at = now + TAC_AGONES_REPEAT;
    steward->has_asked_ready |= verb == TAC_AGONES_ASK_READY;
    return (tac_agones_step){.verb = verb};
}

void tac_steward_doubt(tac_steward *steward)
{
    steward->may_ask_at = 0;
}
