#include "state/text_heap.h"

#include "state/changes.h"
#include "state/table.h"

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

typedef uint64_t text_visitor(tac_world *world, tac_text *text);

/* Returns the sum of what the visits return. */
static uint64_t each_text(tac_world *world, text_visitor *visit)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < world->by_name.count; i++)
        sum += visit(world, &world->bodies.items[world->by_name.items[i]].state.name);
    for (uint32_t i = 0; i < world->joints_by_name.count; i++)
        sum += visit(world, &world->joints.items[world->joints_by_name.items[i]].state.name);
    for (uint32_t i = 0; i < world->data.count; i++) {
        sum += visit(world, &world->data.items[i].key);
        sum += visit(world, &world->data.items[i].text);
    }
    for (uint32_t i = 0; i < world->ended_meetings.count; i++) {
        tac_meeting_state *meeting = &world->meetings.items[world->ended_meetings.items[i]].state;
        sum += visit(world, &meeting->name_a);
        sum += visit(world, &meeting->name_b);
    }
    for (uint32_t number = 0; number < TAC_ROW_KINDS; number++) {
        const tac_kind *kind = tac_kind_of((tac_kind_number)(TAC_FIRST_ROW_KIND + number));
        for (uint32_t i = 0; kind->text_count > 0 && i < world->rows[number].count; i++) {
            tac_text *end = (tac_text *)(world->rows[number].items + (size_t)(i + 1) * kind->size);
            for (tac_text *text = end - kind->text_count; text < end; text++)
                sum += visit(world, text);
        }
    }
    return sum;
}

static uint64_t count_bytes(tac_world *world, tac_text *text)
{
    (void)world;
    return (uint64_t)text->length + 1;
}

static uint64_t carry_over(tac_world *world, tac_text *text)
{
    if (text->length > 0)
        *text = tac_keep_text(world, world->old_text.items + text->offset, text->length);
    return count_bytes(world, text);
}

/* A full heap is left behind for one twice the size of what still lives in it. */
bool tac_reserve_text(tac_world *world, uint64_t bytes)
{
    if (world->text.count + bytes <= world->text.capacity)
        return true;
    bytes += each_text(world, count_bytes);
    if (!TAC_RESERVE(&world->host, world->old_text, 2 * bytes + SMALLEST_HEAP))
        return false;

    tac_bytes full = world->text;
    world->text = world->old_text;
    world->text.count = 0;
    world->old_text = full;
    each_text(world, carry_over);
    tac_forget_stamps(world);
    return true;
}
