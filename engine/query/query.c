#include "query/hits.h"
#include "query/nearest_first.h"
#include "query/prepare.h"
#include "state/materials.h"
#include "state/text_heap.h"

typedef struct inquiry {
    const tac_world *world;
    tac_prepared_query *prepared;
    tac_answer *answer;
    uint32_t room; /* for hits */
} inquiry;

static bool admits(const tac_prepared_query *prepared, const tac_collider *shape)
{
    if (shape->body == prepared->ignored)
        return false;
    return prepared->query.triggers ? filters_notice(&prepared->filter, &shape->query_filter)
                                    : filters_block(&prepared->filter, &shape->query_filter);
}

static const char *material_of(const tac_world *world, const tac_shape_state *shape, const tac_touch *touch)
{
    bool listed = touch->triangle != TAC_NO_TRIANGLE && touch->material < shape->material_count;
    return material_name(world, listed ? shape->materials[touch->material] : shape->material);
}

static tac_hit describe(const inquiry *asked, const tac_collider *shape, const tac_touch *touch)
{
    const tac_body_state *body = &asked->world->bodies.items[shape->body].state;
    const tac_pose *pose = &shape->pose;
    return (tac_hit){.body = body->id,
                     .name = body->name.length > 0 ? text_at(asked->world, body->name) : NULL,
                     .material = material_of(asked->world, &shape->state, touch),
                     .shape = shape->state.index,
                     .triangle = touch->triangle,
                     .distance = touch->distance,
                     .depth = touch->depth,
                     .point = asked->prepared->query.type == TAC_QUERY_RAY
                                  ? point_along(&asked->prepared->search.line, touch->distance)
                                  : add(pose->position, out_of_frame(&pose->axes, touch->point)),
                     .normal = out_of_frame(&pose->axes, touch->normal),
                     .inside = touch->inside};
}

static void try_shape(void *context, uint32_t slot)
{
    const inquiry *asked = context;
    tac_prepared_query *prepared = asked->prepared;
    const tac_collider *shape = &asked->world->shapes.items[slot];
    if (!admits(prepared, shape))
        return;
    tac_search *search = &prepared->search;
    tac_touch touch = TAC_NO_TOUCH;
    prepared->test(search, shape, &touch);
    if (touch.distance > search->horizon)
        return;

    tac_answer *answer = asked->answer;
    tac_find find = prepared->query.find;
    answer->found = find == TAC_FIND_ALL ? answer->found + 1 : 1;
    if (find != TAC_FIND_ALL)
        search->horizon = find == TAC_FIND_ANY ? -1 : touch.distance;
    if (asked->room > 0) {
        const tac_hit hit = describe(asked, shape, &touch);
        tac_keep_hit(answer, asked->room, &hit);
    }
}

static uint32_t room_for(tac_find find, uint32_t capacity)
{
    if (find == TAC_FIND_ALL)
        return capacity;
    return find == TAC_FIND_CLOSEST && capacity > 0;
}

tac_status tac_world_query(const tac_world *world, const tac_query *query, tac_answer *answer,
                           tac_error *error)
{
    tac_status status = tac_answer_check(answer, error);
    if (status != TAC_OK)
        return status;
    answer->count = answer->found = 0;
    tac_prepared_query prepared;
    status = tac_prepare_query(world, query, &prepared, error);
    if (status != TAC_OK)
        return status;

    tac_search *search = &prepared.search;
    search->work_left = answer->work_left;
    inquiry asked = {world, &prepared, answer, room_for(prepared.query.find, answer->capacity)};
    tac_visit_nearest_first(&world->static_tree, search, try_shape, &asked);
    tac_visit_nearest_first(&world->moving_tree, search, try_shape, &asked);
    answer->work_left = search->work_left;
    if (answer->work_left == 0) {
        answer->count = answer->found = 0;
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "the work allowed has run out; ask less at once, or with a shorter max_distance or "
                        "smaller shapes");
    }
    tac_sort_hits(answer);
    return TAC_OK;
}
