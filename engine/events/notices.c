#include "events/notices.h"

#include "state/columns.h"

#define NOTICE(...) COLUMN(tac_notice_state, __VA_ARGS__)
static const tac_state_field notice[] = {
    NOTICE(1, serial, UINT64, A_COUNT),
    NOTICE(2, type, UINT64, TAC_EVENT_JOINT_BROKEN, UINT8_MAX),
    NOTICE(3, body, UINT64, AN_ID_OR_NONE),
    NOTICE(4, other, UINT64, AN_ID_OR_NONE),
    NOTICE(5, joint, UINT64, AN_ID_OR_NONE),
    NOTICE(6, name, TEXT, 0, TAC_MAX_NAME_BYTES),
    NOTICE(7, other_name, TEXT, 0, TAC_MAX_NAME_BYTES),
    NOTICE(8, joint_name, TEXT, 0, TAC_MAX_NAME_BYTES),
};

static const char *fault_of_notice(const tac_world *world, const void *row)
{
    const tac_notice_state *posted = row;
    if (posted->serial != row_count(world, TAC_KIND_NOTICE))
        return "serial";
    return tac_event_type_name((tac_event_type)posted->type) == tac_event_type_name(0) ? "type" : NULL;
}

const tac_kind tac_notice_kind = {KIND(notice, true, 3, 1), .events_per_row = 1, .fault_of = fault_of_notice};

void tac_post_notice(tac_world *world, tac_notice_state posted)
{
    posted.serial = row_count(world, TAC_KIND_NOTICE);
    tac_put_row(world, TAC_KIND_NOTICE, &posted);
}

void tac_report_notices(tac_world *world)
{
    uint32_t count = row_count(world, TAC_KIND_NOTICE);
    for (uint32_t i = 0; i < count; i++) {
        const tac_notice_state *posted = tac_row_at(world, TAC_KIND_NOTICE, i);
        const tac_kept_event event = {.type = (tac_event_type)posted->type,
                                      .key = {posted->body, posted->other, 0, 0},
                                      .joint = posted->joint,
                                      .name_a = posted->name,
                                      .name_b = posted->other_name,
                                      .joint_name = posted->joint_name};
        TAC_PUSH(world->events, event);
    }
    tac_erase_rows(world, TAC_KIND_NOTICE, (tac_run){0, count});
}
