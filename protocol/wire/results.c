#include <tactus/internal/results.h>

#include "wire/table.h"

static void write_vector(tac_buffer *out, tac_spelling spelling, tac_key key, tac_vec3 vector)
{
    tac_key_pack(out, spelling, key);
    tac_pack_vector(out, spelling, vector);
}

static void write_whole(tac_buffer *out, tac_spelling spelling, tac_key key, uint64_t whole)
{
    tac_key_pack(out, spelling, key);
    tac_pack_whole(out, whole);
}

static void write_hit(tac_buffer *out, tac_spelling spelling, const tac_hit *hit)
{
    bool has_triangle = hit->triangle != TAC_NO_TRIANGLE;
    tac_pack_map(out, 5U + hit->inside + has_triangle + (hit->material != NULL));
    write_whole(out, spelling, TAC_KEY_BODY, hit->body);
    write_whole(out, spelling, TAC_KEY_SHAPE, hit->shape);
    tac_key_pack(out, spelling, TAC_KEY_DISTANCE);
    tac_pack_quantity(out, spelling, hit->distance);
    write_vector(out, spelling, TAC_KEY_POINT, hit->point);
    write_vector(out, spelling, TAC_KEY_NORMAL, hit->normal);
    if (hit->inside) {
        tac_key_pack(out, spelling, TAC_KEY_DEPTH);
        tac_pack_quantity(out, spelling, hit->depth);
    }
    if (has_triangle)
        write_whole(out, spelling, TAC_KEY_TRIANGLE, hit->triangle);
    if (hit->material) {
        tac_key_pack(out, spelling, TAC_KEY_MATERIAL);
        tac_pack_text(out, hit->material);
    }
}

void tac_result_write(tac_buffer *out, tac_spelling spelling, const tac_answer *answer)
{
    tac_pack_map(out, 2);
    write_whole(out, spelling, TAC_KEY_FOUND, answer->found);
    tac_key_pack(out, spelling, TAC_KEY_HITS);
    tac_pack_list(out, answer->count);
    for (uint32_t i = 0; i < answer->count; i++)
        write_hit(out, spelling, &answer->hits[i]);
}

/* Reads the keys of one map, and does nothing more after the first failure. */
typedef struct reader {
    const tac_node *map;
    tac_status status;
    tac_error *error;
} reader;

static const tac_node *find(const reader *from, tac_key key)
{
    return tac_key_find(from->map, TAC_COMPACT, key);
}

static uint64_t read_whole(reader *from, tac_key key, uint64_t max)
{
    uint64_t whole = 0;
    if (from->status == TAC_OK)
        from->status = tac_node_whole(find(from, key), tac_key_name(key), 0, max, &whole, from->error);
    return whole;
}

static tac_fixed read_number(reader *from, tac_key key, const tac_node *node)
{
    tac_fixed number = 0;
    if (from->status == TAC_OK)
        from->status = tac_node_integer(node, tac_key_name(key), &number, from->error);
    return number;
}

static tac_vec3 read_vector(reader *from, tac_key key)
{
    const tac_node *list = find(from, key);
    tac_fixed parts[3] = {0};
    if (list && list->type == TAC_NODE_LIST && list->count == 3)
        for (int i = 0; i < 3; i++)
            parts[i] = read_number(from, key, &list->items[i]);
    else if (from->status == TAC_OK)
        from->status = tac_node_mismatch(list, tac_key_name(key), "a list [x, y, z]", from->error);
    return (tac_vec3){parts[0], parts[1], parts[2]};
}

static tac_status read_hit(const tac_node *map, tac_hit *hit, tac_error *error)
{
    reader from = {map, TAC_OK, error};
    const tac_node *depth = find(&from, TAC_KEY_DEPTH);
    const tac_node *material = find(&from, TAC_KEY_MATERIAL);
    *hit = (tac_hit){.triangle = TAC_NO_TRIANGLE, .inside = depth != NULL};
    hit->body = read_whole(&from, TAC_KEY_BODY, TAC_MAX_ID);
    hit->shape = (uint32_t)read_whole(&from, TAC_KEY_SHAPE, UINT32_MAX);
    hit->distance = read_number(&from, TAC_KEY_DISTANCE, find(&from, TAC_KEY_DISTANCE));
    hit->point = read_vector(&from, TAC_KEY_POINT);
    hit->normal = read_vector(&from, TAC_KEY_NORMAL);
    if (depth)
        hit->depth = read_number(&from, TAC_KEY_DEPTH, depth);
    if (find(&from, TAC_KEY_TRIANGLE))
        hit->triangle = (uint32_t)read_whole(&from, TAC_KEY_TRIANGLE, UINT32_MAX);
    if (material && from.status == TAC_OK)
        return tac_node_text(material, "material", &hit->material, error);
    return from.status;
}

static tac_status read_result(const tac_node *map, tac_arena *arena, tac_answer *result, tac_error *error)
{
    reader from = {map, TAC_OK, error};
    const tac_node *list = find(&from, TAC_KEY_HITS);
    from.status = tac_node_expect(list, TAC_NODE_LIST, "hits", error);
    uint32_t found = (uint32_t)read_whole(&from, TAC_KEY_FOUND, UINT32_MAX);
    if (from.status != TAC_OK)
        return from.status;
    *result = tac_answer_into(tac_arena_take(arena, list->count, sizeof(tac_hit)), list->count);
    if (!result->hits)
        return tac_out_of_memory(error);
    result->found = found;
    for (; result->count < list->count && from.status == TAC_OK; result->count++)
        from.status = read_hit(&list->items[result->count], &result->hits[result->count], error);
    return from.status;
}

tac_status tac_results_read(const tac_message *message, tac_arena *arena, const tac_answer **results,
                            uint32_t *count, tac_error *error)
{
    const tac_node *list = tac_message_find(message, TAC_KEY_RESULTS);
    tac_status status = tac_node_expect(list, TAC_NODE_LIST, "results", error);
    if (status != TAC_OK)
        return status;
    tac_answer *read = tac_arena_take(arena, list->count, sizeof *read);
    if (!read)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; i < list->count && status == TAC_OK; i++) {
        status = read_result(&list->items[i], arena, &read[i], error);
        if (status != TAC_OK)
            tac_error_within_item(error, "results", i);
    }
    *results = read;
    *count = list->count;
    return status;
}
