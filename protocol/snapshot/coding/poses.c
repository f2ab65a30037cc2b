/* Which bodies a coded snapshot has, and what each builds on. Those that the base had come first as one bit
 * each, and the others as gaps between ids. */
#include "snapshot/coding/body.h"

#include <stdlib.h>

static void forget(tac_model *model)
{
    const tac_odds even = TAC_EVEN_ODDS;
    for (size_t at = 0; at < sizeof *model; at += sizeof even)
        memcpy((char *)model + at, &even, sizeof even);
}

tac_coded *tac_coded_create(uint64_t tick, const tac_coded *base)
{
    tac_coded *snapshot = malloc(sizeof *snapshot);
    if (!snapshot)
        return NULL;
    *snapshot = base ? *base : (tac_coded){0};
    snapshot->tick = tick;
    memset(&snapshot->bodies, 0, sizeof snapshot->bodies);
    if (!base)
        forget(&snapshot->model);
    return snapshot;
}

void tac_coded_destroy(tac_coded *snapshot)
{
    if (snapshot)
        free(snapshot->bodies.items);
    free(snapshot);
}

/* False if what was read is out of range. */
static bool begin(tac_body_coder *coder, tac_coded *snapshot, const tac_coded *base, tac_precision precision)
{
    coder->snapshot = snapshot;
    coder->base = base ? base->tick : 0;
    coder->one = INT64_C(1) << precision.rotation_bits;
    coder->last.words[TAC_POSE_WORDS - 1] = (int32_t)coder->one;

    static const int32_t none[TAC_AXIS_COUNT];
    bool changed = memcmp(base ? base->gravity : none, snapshot->gravity, sizeof none) != 0;
    if (!tac_code_bit(&coder->range, &snapshot->model.new_gravity, changed))
        return true;
    for (int axis = 0; axis < TAC_AXIS_COUNT; axis++) {
        int64_t pull = tac_code_integer(&coder->range, &snapshot->model.gravity, snapshot->gravity[axis]);
        if (llabs(pull) > TAC_MOST_GRAVITY)
            return false;
        snapshot->gravity[axis] = (int32_t)pull;
    }
    return true;
}

static bool code_again(tac_body_coder *coder, const tac_coded_body *before, bool again)
{
    return tac_code_bit(&coder->range, &coder->snapshot->model.again[tac_activity(&before->motion)], again);
}

/* Moves `next` on to the body, or to where it would be. */
static bool seek(const tac_coded *snapshot, tac_id id, size_t *next)
{
    while (*next < snapshot->bodies.count && snapshot->bodies.items[*next].id < id)
        ++*next;
    return *next < snapshot->bodies.count && snapshot->bodies.items[*next].id == id;
}

void tac_encode_poses(tac_coded *snapshot, const tac_coded *base, const tac_anchors *anchors,
                      tac_precision precision, tac_buffer *out)
{
    tac_body_coder coder = {.range = tac_range_writer(out)};
    tac_model *model = &snapshot->model;
    tac_coded_body *bodies = snapshot->bodies.items;
    size_t others = snapshot->bodies.count;
    begin(&coder, snapshot, base, precision);
    for (size_t i = 0, next = 0; base && i < base->bodies.count; i++) {
        const tac_coded_body *before = &base->bodies.items[i];
        if (code_again(&coder, before, seek(snapshot, before->id, &next))) {
            tac_code_body(&coder, &before->motion, &bodies[next].motion);
            others--;
        }
    }

    tac_code_whole(&coder.range, &model->count, others);
    tac_id last = 0;
    for (size_t i = 0, next = 0; i < snapshot->bodies.count; i++) {
        if (base && seek(base, bodies[i].id, &next))
            continue;
        tac_code_whole(&coder.range, &model->gap, bodies[i].id - last - 1);
        last = bodies[i].id;
        const tac_motion *anchor = base ? anchors->find(anchors->context, last) : NULL;
        tac_code_bit(&coder.range, &model->anchored, anchor != NULL);
        tac_code_body(&coder, anchor, &bodies[i].motion);
    }
    tac_range_finish(&coder.range);

    /* A whole snapshot is mostly of bodies that will not move, so its odds would mislead. */
    if (!base)
        forget(model);
}

static tac_status damaged(tac_error *error, const char *what)
{
    return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "%s is out of range", what);
}

static tac_status decode_body(tac_body_coder *coder, tac_id id, const tac_motion *from, tac_error *error)
{
    tac_coded_body body = {.id = id};
    if (!tac_code_body(coder, from, &body.motion))
        return damaged(error, "a pose");
    return TAC_LIST_ADD(coder->snapshot->bodies, body) ? TAC_OK : tac_out_of_memory(error);
}

static tac_status decode_other(tac_body_coder *coder, const tac_anchors *anchors, tac_id id, tac_error *error)
{
    if (!tac_code_bit(&coder->range, &coder->snapshot->model.anchored, false))
        return decode_body(coder, id, NULL, error);
    const tac_motion *anchor = coder->base > 0 ? anchors->find(anchors->context, id) : NULL;
    if (!anchor)
        return tac_fail(error, TAC_ERROR_DESYNC, NULL, "body %U has no pose to build on", id);
    return decode_body(coder, id, anchor, error);
}

tac_status tac_decode_poses(tac_coded *snapshot, const tac_coded *base, const tac_anchors *anchors,
                            tac_precision precision, tac_bytes input, size_t most_bodies, tac_error *error)
{
    tac_body_coder coder = {.range = tac_range_reader(input)};
    tac_status status = begin(&coder, snapshot, base, precision) ? TAC_OK : damaged(error, "gravity");
    for (size_t i = 0; status == TAC_OK && base && i < base->bodies.count; i++) {
        const tac_coded_body *before = &base->bodies.items[i];
        if (code_again(&coder, before, false))
            status = decode_body(&coder, before->id, &before->motion, error);
    }
    if (status != TAC_OK)
        return status;

    size_t again = snapshot->bodies.count, next = 0;
    uint64_t others = tac_code_whole(&coder.range, &snapshot->model.count, 0);
    if (again + others > most_bodies)
        return damaged(error, "the number of bodies");
    tac_id id = 0;
    for (uint64_t i = 0; status == TAC_OK && i < others; i++) {
        id += tac_code_whole(&coder.range, &snapshot->model.gap, 0) + 1;
        bool is_other = id <= TAC_MAX_ID && !(base && seek(base, id, &next));
        status = is_other ? decode_other(&coder, anchors, id, error) : damaged(error, "an id");
    }
    if (again > 0 && snapshot->bodies.count > again)
        qsort(snapshot->bodies.items, snapshot->bodies.count, sizeof(tac_coded_body),
              tac_compare_leading_ids);
    if (!base)
        forget(&snapshot->model);
    return status;
}
