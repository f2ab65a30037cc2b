/* The meetings whose beginning has been reported and whose end has not. Each body lists its own, so those
 * of sleeping bodies cost nothing. */
#pragma once

#include "state/world.h"

static inline uint32_t meeting_count(const tac_world *world)
{
    return world->meetings.count - world->vacant_meetings.count;
}

bool tac_reserve_meetings(tac_world *world, uint64_t more);

/* Both of its bodies exist, unless it has ended. Returns the slot. */
uint32_t tac_add_meeting(tac_world *world, const tac_meeting_state *state);
void tac_remove_meeting(tac_world *world, uint32_t slot);

/* Keeps its key and type. */
void tac_rewrite_meeting(tac_world *world, uint32_t slot, const tac_meeting_state *state);

/* Before a body goes. Its meetings take both names and wait in `ended_meetings` for the next report. */
void tac_end_meetings_of(tac_world *world, uint32_t body);

/* After a body has changed its type, or all but its first `kept_shapes`. */
void tac_end_stale_touches(tac_world *world, uint32_t body, uint32_t kept_shapes);

/* The meetings that a step must confirm or end, sorted by key. */
typedef struct tac_recalled {
    tac_pair_key key;
    uint32_t meeting;
    bool goes_on;
} tac_recalled;

typedef struct tac_recall {
    tac_recalled *items, *spare;
    uint32_t count;
} tac_recall;

tac_recall tac_carve_recall(tac_carver *carver, uint64_t meetings);

/* Whether a step looks at a body for meetings of this type. Only the solver's pairs can touch. */
bool tac_is_examined(const tac_world *world, const tac_body *body, tac_meeting_type type);

typedef void tac_body_visitor(void *context, uint32_t slot);
void tac_visit_examined(const tac_world *world, tac_meeting_type type, tac_body_visitor *visit,
                        void *context);

/* Lists the meetings of one type that an examined body is in. */
void tac_recall_meetings(const tac_world *world, tac_meeting_type type, tac_recall *recall);

/* NULL if there is none. */
tac_recalled *tac_find_recalled(const tac_recall *recall, const tac_pair_key *key);
