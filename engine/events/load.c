#include "events/load.h"

#include "events/meetings.h"
#include "state/directory.h"
#include "state/walk.h"

/* The field that is wrong, or NULL. Whether the bodies do meet is for the next step to find. */
static const char *fault_of(const tac_world *world, const tac_meeting_state *meeting)
{
    const tac_pair_key *key = &meeting->key;
    uint32_t count = world->meetings.count;
    if (key->body_a == key->body_b ||
        (count > 0 && !meeting_before(&world->meetings.items[count - 1].state, meeting)))
        return "key";
    if (meeting->type == TAC_MEETING_TOUCH && key->body_a > key->body_b)
        return "key";
    if (meeting->type == TAC_MEETING_OVERLAP &&
        (key->shape_a > 0 || key->shape_b > 0 || meeting->hit_speed > 0 || !is_zero(meeting->point) ||
         !is_zero(meeting->normal)))
        return "type";
    if (meeting->hit_speed == 0 && meeting->hit_impulse > 0)
        return "hit_impulse";
    if (meeting->ended)
        return NULL;
    if (meeting->name_a.length > 0 || meeting->name_b.length > 0)
        return "ended";
    bool found = tac_find_shape(world, key->body_a, key->shape_a) != TAC_NONE &&
                 tac_find_shape(world, key->body_b, key->shape_b) != TAC_NONE;
    return found ? NULL : "key";
}

tac_status tac_load_meeting(tac_world *world, tac_saved_world *saved, tac_error *error)
{
    tac_section_reader *section = &saved->sections[TAC_KIND_MEETING];
    tac_meeting_state meeting;
    tac_status status = tac_read_object(section, world, &meeting, error);
    if (status != TAC_OK)
        return status;
    const char *fault = fault_of(world, &meeting);
    if (fault)
        return tac_refuse_object(section, fault, "is out of order, or does not fit the rest", error);
    if (!tac_reserve_meetings(world, 1))
        return tac_out_of_memory(error);
    tac_add_meeting(world, &meeting);
    return TAC_OK;
}
