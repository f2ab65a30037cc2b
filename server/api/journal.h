/* A room's recent events, as server-sent events. Each is written once, and all of the room's streams read it
 * from here, so a slow one holds no memory of its own. */
#pragma once

#include "api/call.h"

typedef struct tac_journal {
    tac_api *api;
    struct tac_journal *next;
    tac_room *room;      /* NULL once that has closed */
    uint64_t name;       /* random, so that an id from another journal is not taken for one of these */
    uint64_t first_tick; /* whose events it is sure to have heard */

    TAC_LIST(tac_buffer) entries; /* from `first` on */
    size_t first;
    uint64_t dropped, written; /* entries count from 1: it holds those after the one, up to the other */
    uint64_t weight;           /* bytes */

    uint64_t readers;
    uint64_t read_at; /* when it last had any, in time awake */
} tac_journal;

/* The room's, which starts now if it had none. NULL if memory ran out. */
tac_journal *tac_journal_of(tac_api *api, tac_room *room);

/* One that it still holds. */
const tac_buffer *tac_journal_entry(const tac_journal *journal, uint64_t number);

/* Appends an event, and takes `json` over. `number` is that of the last entry that its reader then has had.
 */
void tac_journal_format(const tac_journal *journal, uint64_t number, const char *kind, json_t *json,
                        tac_buffer *out);

/* Whether the id is of this journal, and if so its number. */
bool tac_journal_parse_id(const tac_journal *journal, const char *id, uint64_t *number);

/* For a room that has closed, whether it has a journal or not. */
void tac_journal_end(tac_room *room);

/* Frees those that nobody has read for `resume_timeout`; or all. */
void tac_journals_sweep(tac_api *api);
void tac_journals_free(tac_api *api);
