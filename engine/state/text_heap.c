#include "state/text_heap.h"

enum { SMALLEST_HEAP = 1024 };

tac_text tac_keep_text(tac_world *world, const char *bytes, size_t length)
{
    if (length == 0)
        return (tac_text){0, 0};
    tac_text text = {world->text.count, (uint32_t)length};
    memcpy(world->text.items + text.offset, bytes, length);
    world->text.items[text.offset + length] = '\0';
    world->text.count += text.length + 1;
    return text;
}

static uint64_t living_bytes(const tac_world *world)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < world->by_name.count; i++)
        bytes += world->bodies.items[world->by_name.items[i]].state.name.length + 1;
    for (uint32_t i = 0; i < world->data.count; i++)
        bytes += world->data.items[i].key.length + world->data.items[i].text.length + 2;
    for (uint32_t i = 0; i < world->ended_meetings.count; i++) {
        const tac_meeting_state *meeting = &world->meetings.items[world->ended_meetings.items[i]].state;
        bytes += meeting->name_a.length + meeting->name_b.length + 2;
    }
    return bytes;
}

static void carry_over(tac_world *world, tac_text *text)
{
    if (text->length > 0)
        *text = tac_keep_text(world, world->old_text.items + text->offset, text->length);
}

/* A full heap is left behind for one twice the size of what still lives in it. */
bool tac_reserve_text(tac_world *world, uint64_t bytes)
{
    if (world->text.count + bytes <= world->text.capacity)
        return true;
    if (!TAC_RESERVE(&world->host, world->old_text, 2 * (living_bytes(world) + bytes) + SMALLEST_HEAP))
        return false;

    tac_bytes full = world->text;
    world->text = world->old_text;
    world->text.count = 0;
    world->old_text = full;
    for (uint32_t i = 0; i < world->by_name.count; i++)
        carry_over(world, &world->bodies.items[world->by_name.items[i]].state.name);
    for (uint32_t i = 0; i < world->data.count; i++) {
        carry_over(world, &world->data.items[i].key);
        carry_over(world, &world->data.items[i].text);
    }
    for (uint32_t i = 0; i < world->ended_meetings.count; i++) {
        tac_meeting_state *meeting = &world->meetings.items[world->ended_meetings.items[i]].state;
        carry_over(world, &meeting->name_a);
        carry_over(world, &meeting->name_b);
    }
    return true;
}
