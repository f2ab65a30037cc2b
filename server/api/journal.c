#include "api/journal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/json.h"

enum { ID_SIZE = 40 };

static void format_id(const tac_journal *journal, uint64_t number, char id[ID_SIZE])
{
    (void)snprintf(id, ID_SIZE, "%016" PRIx64 "-%" PRIu64, journal->name, number);
}

bool tac_journal_parse_id(const tac_journal *journal, const char *id, uint64_t *number)
{
    const char *dash = strchr(id, '-');
    char own[ID_SIZE];
    *number = dash ? strtoull(dash + 1, NULL, 10) : 0;
    format_id(journal, *number, own);
    return strcmp(own, id) == 0 && *number <= journal->written;
}

void tac_journal_format(const tac_journal *journal, uint64_t number, const char *kind, json_t *json,
                        tac_buffer *out)
{
    char id[ID_SIZE], head[3 * ID_SIZE];
    format_id(journal, number, id);
    (void)snprintf(head, sizeof head, "id: %s\nevent: %s\ndata: ", id, kind);
    tac_buffer_append(out, head, strlen(head));
    tac_json_append(out, json);
    tac_buffer_append(out, "\n", 1);
}

const tac_buffer *tac_journal_entry(const tac_journal *journal, uint64_t number)
{
    return &journal->entries.items[journal->first + (number - journal->dropped - 1)];
}

static void drop_oldest(tac_journal *journal)
{
    tac_buffer *items = journal->entries.items;
    journal->weight -= items[journal->first].capacity;
    tac_buffer_free(&items[journal->first++]);
    journal->dropped++;
    if (2 * journal->first < journal->entries.count)
        return;
    journal->entries.count -= journal->first;
    memmove(items, items + journal->first, journal->entries.count * sizeof *items);
    journal->first = 0;
}

static void drop_all(tac_journal *journal)
{
    while (journal->dropped < journal->written)
        drop_oldest(journal);
}

/* The newest entry stays, however large. One that cannot be made uses up its number, and so shows as a gap.
 */
static void add(tac_journal *journal, const char *kind, json_t *json)
{
    tac_buffer entry = {0};
    tac_journal_format(journal, journal->written + 1, kind, json, &entry);
    if (entry.failed || !TAC_LIST_ADD(journal->entries, entry)) {
        tac_buffer_free(&entry);
        drop_all(journal);
        journal->dropped = ++journal->written;
        return;
    }
    journal->written++;
    journal->weight += entry.capacity;
    while (journal->weight > journal->api->hub->context.limits.max_event_backlog &&
           journal->dropped + 1 < journal->written)
        drop_oldest(journal);
}

static void hear(void *context, const tac_packet *packet)
{
    tac_journal *journal = context;
    if (!packet && journal->room->tick < journal->first_tick)
        return;
    json_t *json = tac_json_of_packet(packet);
    const char *kind = json_string_value(json_object_get(json, "type"));
    add(journal, kind ? kind : "", json);
}

tac_journal *tac_journal_of(tac_api *api, tac_room *room)
{
    if (room->tap.hear)
        return room->tap.context;
    tac_journal *journal = malloc(sizeof *journal);
    if (!journal)
        return NULL;
    *journal = (tac_journal){.api = api,
                             .next = api->journals,
                             .room = room,
                             .first_tick = room->tick + 1 + tac_room_is_ticking(room)};
    api->hub->random(api->hub->random_context, &journal->name, sizeof journal->name);
    api->journals = journal;
    room->tap = (tac_tap){hear, journal};
    return journal;
}

void tac_journal_end(tac_room *room)
{
    tac_journal *journal = room->tap.context;
    if (!journal)
        return;
    add(journal, "closed",
        json_pack("{ss sI sb}", "type", "closed", "tick", (json_int_t)room->tick, "suspended",
                  room->is_suspended));
    journal->room = NULL;
    room->tap = (tac_tap){0};
}

static void destroy(tac_journal *journal)
{
    if (journal->room)
        journal->room->tap = (tac_tap){0};
    drop_all(journal);
    free(journal->entries.items);
    free(journal);
}

void tac_journals_sweep(tac_api *api)
{
    const tac_context *context = &api->hub->context;
    for (tac_journal **place = &api->journals; *place;) {
        tac_journal *journal = *place;
        if (journal->readers > 0 || (journal->room && context->awake - journal->read_at <=
                                                          context->limits.resume_timeout * TAC_MILLISECOND)) {
            place = &journal->next;
            continue;
        }
        *place = journal->next;
        destroy(journal);
    }
}

void tac_journals_free(tac_api *api)
{
    while (api->journals) {
        tac_journal *journal = api->journals;
        api->journals = journal->next;
        destroy(journal);
    }
}
