#include "query/desk.h"

#include <stdlib.h>

enum { WORK_PER_HULL_POINT = 200 };

tac_message tac_refusal_of(const tac_inquiry *inquiry, uint64_t tick, const tac_error *cause)
{
    return (tac_message){.type = TAC_MESSAGE_RESULTS,
                         .spelling = inquiry->spelling,
                         .echo = inquiry->echo,
                         .status = cause->status,
                         .tick = tick,
                         .field = cause->field,
                         .text = cause->message};
}

/* What one client may still have of a round, however it splits its queries into messages. */
typedef struct share {
    uint64_t work;
    uint32_t hits;
    tac_hit *room; /* for as many hits as it started with */
} share;

static tac_status build_hulls(const tac_world *world, const tac_query *query, share *left, tac_error *error)
{
    uint64_t work = 0;
    for (uint32_t i = 0; i < query->shape_count; i++)
        work += (uint64_t)WORK_PER_HULL_POINT * query->shapes[i].point_count;
    if (work == 0)
        return TAC_OK;
    if (work >= left->work)
        return tac_fail(error, TAC_ERROR_LIMIT, "shapes",
                        "building its hulls would pass the work allowed; name them with define_geometry");
    left->work -= work;
    tac_settings settings = tac_settings_default();
    tac_world_settings(world, &settings);
    return tac_query_build(query, &settings, error);
}

static tac_status answer_query(const tac_world *world, const tac_inquiry *inquiry, uint32_t index,
                               share *left, tac_buffer *frame, tac_error *error)
{
    tac_answer answer = tac_answer_into(left->room, left->hits > 0 ? left->hits : 1);
    const tac_query *query = &inquiry->queries[index];
    tac_status status = build_hulls(world, query, left, error);
    answer.work_left = left->work;
    if (status == TAC_OK)
        status = tac_world_query(world, query, &answer, error);
    tac_query_release(query);
    left->work = answer.work_left;
    left->hits -= answer.count < left->hits ? answer.count : left->hits;
    if (status == TAC_OK)
        tac_result_write(frame, inquiry->spelling, &answer);
    else
        tac_error_within_query(error, inquiry->listed, index);
    return status;
}

static tac_packet *answer_inquiry(const tac_world *world, const tac_inquiry *inquiry, share *left)
{
    const tac_message head = {.type = TAC_MESSAGE_RESULTS,
                              .spelling = inquiry->spelling,
                              .echo = inquiry->echo,
                              .tick = tac_world_tick(world)};
    tac_buffer frame = {0};
    size_t begun = tac_message_begin(&frame, &head, 1);
    tac_key_pack(&frame, inquiry->spelling, TAC_KEY_RESULTS);
    tac_pack_list(&frame, inquiry->count);
    tac_error error;
    tac_status status = left->room ? TAC_OK : tac_out_of_memory(&error);
    for (uint32_t i = 0; i < inquiry->count && status == TAC_OK; i++)
        status = answer_query(world, inquiry, i, left, &frame, &error);
    tac_message_end(&frame, begun);
    if (status == TAC_OK)
        return tac_packet_adopt(&frame);
    tac_buffer_free(&frame);
    const tac_message refusal = tac_refusal_of(inquiry, head.tick, &error);
    return tac_packet_of(&refusal);
}

static int compare_senders(const void *first, const void *second)
{
    const tac_inquiry *a = first;
    const tac_inquiry *b = second;
    if (a->issuer != b->issuer)
        return a->issuer < b->issuer ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void tac_desk_answer(tac_desk *desk, const tac_limits *limits)
{
    tac_keyframes_encode(&desk->encoding);
    if (desk->round.count == 0)
        return;
    tac_inquiry *inquiries = desk->round.items;
    qsort(inquiries, desk->round.count, sizeof *inquiries, compare_senders);
    share left = {.room = malloc(limits->max_query_hits * sizeof(tac_hit))};
    for (size_t i = 0; i < desk->round.count; i++) {
        if (i == 0 || inquiries[i].reader.read || inquiries[i].issuer != inquiries[i - 1].issuer) {
            bool is_backend = inquiries[i].role == TAC_ROLE_BACKEND;
            left.work = is_backend ? limits->max_backend_query_work : limits->max_player_query_work;
            left.hits = (uint32_t)limits->max_query_hits;
        }
        uint64_t before = left.work;
        const tac_still *still = inquiries[i].still ? inquiries[i].still : desk->still;
        inquiries[i].results = answer_inquiry(still->world, &inquiries[i], &left);
        inquiries[i].work = before - left.work;
        if (inquiries[i].reader.read)
            inquiries[i].reader.read(inquiries[i].reader.context, still->world, inquiries[i].results);
    }
    free(left.room);
}

void tac_inquiries_clear(tac_inquiries *inquiries)
{
    for (size_t i = 0; i < inquiries->count; i++) {
        tac_packet_release(inquiries->items[i].results);
        tac_still_release(inquiries->items[i].still);
        tac_arena_free(&inquiries->items[i].arena);
    }
    inquiries->count = 0;
}

void tac_desk_free(tac_desk *desk)
{
    tac_inquiries_clear(&desk->waiting);
    tac_inquiries_clear(&desk->round);
    free(desk->waiting.items);
    free(desk->round.items);
    tac_keyframes_deliver(&desk->ordered);
    tac_keyframes_deliver(&desk->encoding);
    free(desk->ordered.items);
    free(desk->encoding.items);
}
