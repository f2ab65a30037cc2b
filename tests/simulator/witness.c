/* The server's side of the ledger. */
#include <tactus/internal/revision.h>

#include "simulator/ledger.h"

uint64_t event_hash(const tac_event *event)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    return ((event->body * odd + event->other) * odd + event->type) * odd + (uint64_t)event->impulse;
}

void witness_step(void *context, const tac_world *world, tac_rules *rules)
{
    (void)rules;
    trial *t = context;
    true_tick tick = {.checksum = tac_world_checksum(world)};
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++)
        tick.events += event_hash(&event);
    must(TAC_LIST_ADD(t->truth, tick), "keep a tick");
}

static void ignore_wake(void *context)
{
    (void)context;
}

static void say(trial *t, tac_message message)
{
    tac_buffer frame = {0};
    tac_message_write(&frame, &message);
    tac_peer_receive(t->witness, (tac_bytes){frame.bytes, frame.size});
    tac_buffer_free(&frame);
}

void witness_join(trial *t)
{
    must(TAC_LIST_ADD(t->truth, (true_tick){0}), "keep a tick");
    t->witness = tac_peer_create(&t->stage->hub, "the witness", (tac_link){ignore_wake, NULL});
    must(t->witness != NULL, "accept");
    say(t, (tac_message){.type = TAC_MESSAGE_JOIN,
                         .protocol = TAC_PROTOCOL_VERSION,
                         .revision = TAC_PHYSICS_REVISION,
                         .features = TAC_FEATURE_LEVEL,
                         .mode = TAC_MODE_LOCKSTEP,
                         .role = TAC_ROLE_BACKEND});
}

static void see(trial *t, uint64_t place, uint64_t tick)
{
    CHECK(t, place < t->deeds.count, "deed %U happened, and nobody sent it", place);
    if (place >= t->deeds.count)
        return;
    deed *done = &t->deeds.items[place];
    done->seen_at = tick;
    CHECK(t, ++done->times == 1, "deed %U happened twice", place);
}

static void see_commands(trial *t, const tac_message *tick)
{
    const tac_node *list = tac_message_find(tick, TAC_KEY_COMMANDS);
    for (uint32_t i = 0; list && i < list->count; i++) {
        tac_command command;
        must(tac_command_decode(&list->items[i].items[2], &t->arena, &command, NULL) == TAC_OK,
             "read a command");
        if (command.op == TAC_BATCH)
            see(t, (uint64_t)(command.batch.commands[1].set_data.value.number / TAC_ONE), tick->tick);
    }
}

void witness_listen(trial *t)
{
    tac_buffer *bytes = &t->stage->bytes;
    for (tac_buffer_clear(bytes); tac_outbox_take_message(&t->witness->outbox, bytes, SIZE_MAX);
         tac_buffer_clear(bytes)) {
        tac_message message;
        tac_arena_clear(&t->arena);
        must(tac_message_read(bytes->bytes, bytes->size, &t->arena, &message, NULL) == TAC_OK,
             "read a message");
        uint64_t place = 0;
        if (message.type == TAC_MESSAGE_MESSAGE) {
            memcpy(&place, message.payload.bytes, sizeof place);
            see(t, place, message.tick);
        } else if (message.type == TAC_MESSAGE_STATE) {
            t->witnessed = message.tick;
        } else if (message.type == TAC_MESSAGE_TICK) {
            message.tick = ++t->witnessed;
            see_commands(t, &message);
            if (message.tick % 64 == 0)
                say(t, (tac_message){.type = TAC_MESSAGE_PING});
        }
    }
}
