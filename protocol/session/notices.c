#include "session/notices.h"

#include <stdlib.h>

#include <tactus/internal/sized.h>
#include <tactus/internal/world.h>

void tac_notices_free(tac_notices *notices)
{
    free(notices->waiting.items);
    free(notices->events.items);
    tac_arena_free(&notices->arena);
}

tac_notice *tac_notices_add(tac_notices *notices, tac_notice_type type, uint64_t tick)
{
    bool fits = TAC_LIST_RESERVE(notices->waiting, 1);
    notices->failed |= !fits;
    tac_notice *notice = fits ? &notices->waiting.items[notices->waiting.count++] : &notices->lost;
    *notice = (tac_notice){.size = sizeof *notice, .type = type, .tick = tick};
    return notice;
}

static bool copy_name(const char **name, tac_arena *arena)
{
    return !*name || (*name = tac_arena_text(arena, *name, strlen(*name))) != NULL;
}

const tac_event *tac_event_copy(const tac_event *event, tac_arena *arena)
{
    tac_event *copy = tac_arena_take(arena, 1, sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *event;
    bool whole = copy_name(&copy->name, arena) && copy_name(&copy->trigger_name, arena) &&
                 copy_name(&copy->other_name, arena) && copy_name(&copy->joint_name, arena);
    return whole ? copy : NULL;
}

void tac_notices_add_event(tac_notices *notices, tac_told_event told)
{
    told.event = tac_event_copy(told.event, &notices->arena);
    notices->failed |= !told.event || !TAC_LIST_ADD(notices->events, told);
}

bool tac_notices_take(tac_notices *notices, tac_notice *notice)
{
    if (notices->first_waiting < notices->waiting.count) {
        tac_copy_sized(notice, &notices->waiting.items[notices->first_waiting++]);
        return true;
    }
    notices->first_waiting = notices->waiting.count = 0;
    if (notices->first_event < notices->events.count) {
        const tac_told_event *told = &notices->events.items[notices->first_event++];
        tac_copy_sized(notice, &(tac_notice){.size = sizeof(tac_notice),
                                             .type = TAC_NOTICE_EVENT,
                                             .tick = told->tick,
                                             .event = told->event,
                                             .certainty = told->certainty,
                                             .prediction = told->prediction});
        return true;
    }
    notices->first_event = notices->events.count = 0;
    tac_arena_clear(&notices->arena);
    return false;
}

tac_status tac_notice_result(const tac_notice *notice, uint32_t index, tac_answer *answer, tac_error *error)
{
    tac_status status = tac_answer_check(answer, error);
    if (status != TAC_OK)
        return status;
    answer->count = answer->found = 0;
    if (index >= notice->result_count)
        return tac_fail(error, TAC_ERROR_NOT_FOUND, "index", "is %u, and the notice has %u results", index,
                        notice->result_count);
    const tac_answer *result = (const tac_answer *)notice->results + index;
    answer->found = result->found;
    answer->count = result->count < answer->capacity ? result->count : answer->capacity;
    for (size_t i = 0; i < answer->count; i++)
        memcpy((char *)answer->hits + i * answer->hit_size, &result->hits[i], answer->hit_size);
    return TAC_OK;
}
