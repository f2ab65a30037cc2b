#include "engine/events/journal.h"

#include <stdio.h>
#include <stdlib.h>

journal *journal_of(tac_world *world)
{
    journal *log = until_test_ends(calloc(1, sizeof *log), free);
    log->world = world;
    return log;
}

static void write_word(journal *log, const char *separator, const char *word)
{
    size_t used = strlen(log->text);
    if (word)
        snprintf(log->text + used, sizeof log->text - used, "%s%s", used > 0 ? separator : "", word);
}

const char *follow(journal *log, uint32_t ticks)
{
    log->count = 0;
    log->text[0] = '\0';
    for (uint32_t tick = 0; tick < ticks; tick++) {
        step(log->world, 1);
        tac_event event = {.size = sizeof event};
        for (uint32_t i = 0; tac_world_event_at(log->world, i, &event); i++) {
            assert_that(log->count < JOURNAL_SIZE);
            write_word(log, ", ", tac_event_type_name(event.type));
            write_word(log, " ", event.trigger_name);
            write_word(log, " ", event.name);
            write_word(log, " ", event.other_name);
            event.name = event.trigger_name = event.other_name = NULL;
            log->ticks[log->count] = tac_world_tick(log->world);
            log->events[log->count++] = event;
        }
    }
    assert_that(tac_world_checksum(log->world) == tac_world_recompute_checksum(log->world));
    return log->text;
}

tac_shape as_trigger(tac_shape shape)
{
    shape.trigger = true;
    return shape;
}

tac_shape reporting(tac_shape shape)
{
    shape.events = true;
    return shape;
}

tac_id spawn_napper(tac_world *world, tac_shape shape, body_plan plan)
{
    tac_command command = spawn_command(&shape, 1, plan);
    command.spawn.sleep_events = true;
    return apply(world, command);
}
