#include "session/prediction/smoothing.h"

#include <math.h>
#include <stdlib.h>

#include <tactus/convert.h>
#include <tactus/session.h>

/* Of metres, and of half-radians: 0.1 mm is below any pixel. */
#define UNSEEN 1e-4

static const tac_offset no_offset = {.turn = {0, 0, 0, 1}};

void tac_smoothing_free(tac_smoothing *smoothing)
{
    free(smoothing->noted.items);
    free(smoothing->offsets.items);
    free(smoothing->spare.items);
}

static tac_offset in_doubles(tac_vec3 p, tac_quat q)
{
    return (tac_offset){
        .shift = {tac_to_double(p.x), tac_to_double(p.y), tac_to_double(p.z)},
        .turn = {tac_to_double(q.x), tac_to_double(q.y), tac_to_double(q.z), tac_to_double(q.w)}};
}

static double length(const double v[3])
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

/* Shifts add, and `first` turns in the world's frame after `second`. */
static tac_offset combined(const tac_offset *first, const tac_offset *second)
{
    const double *a = first->turn, *b = second->turn;
    tac_offset sum = {.turn[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        sum.shift[i] = first->shift[i] + second->shift[i];
        sum.turn[i] = a[3] * b[i] + b[3] * a[i] + a[j] * b[k] - a[k] * b[j];
    }
    return sum;
}

static tac_offset inverted(tac_offset offset)
{
    for (int i = 0; i < 3; i++) {
        offset.shift[i] = -offset.shift[i];
        offset.turn[i] = -offset.turn[i];
    }
    return offset;
}

/* The rotation takes the shorter way round. */
static tac_offset blended(const tac_offset *from, tac_offset to, double fraction)
{
    double dot = 0, squares = 0;
    for (int i = 0; i < 4; i++)
        dot += from->turn[i] * to.turn[i];
    for (int i = 0; i < 4; i++) {
        to.turn[i] = to.turn[i] * fraction + (dot < 0 ? -from->turn[i] : from->turn[i]) * (1 - fraction);
        squares += to.turn[i] * to.turn[i];
    }
    for (int i = 0; i < 4; i++)
        to.turn[i] /= sqrt(squares);
    for (int i = 0; i < 3; i++)
        to.shift[i] = from->shift[i] + (to.shift[i] - from->shift[i]) * fraction;
    return to;
}

static bool is_seen(const tac_offset *offset)
{
    return length(offset->shift) > UNSEEN || length(offset->turn) > UNSEEN;
}

/* For rising ids: `place` moves on through the list. */
static const tac_offset *offset_of(const tac_offsets *offsets, size_t *place, tac_id id)
{
    while (*place < offsets->count && offsets->items[*place].id < id)
        ++*place;
    return *place < offsets->count && offsets->items[*place].id == id ? &offsets->items[*place] : &no_offset;
}

/* Likewise. */
static bool find_body(const tac_world *world, uint32_t *place, tac_id id, tac_body_info *body)
{
    for (; tac_world_body_at(world, *place, body) && body->id <= id; ++*place)
        if (body->id == id) {
            ++*place;
            return true;
        }
    return false;
}

void tac_smoothing_note(tac_smoothing *smoothing, const tac_world *world)
{
    smoothing->noted.count = 0;
    if (smoothing->half_life == 0 || !TAC_LIST_RESERVE(smoothing->noted, tac_world_body_count(world)))
        return;
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
        smoothing->noted.items[smoothing->noted.count++] =
            (tac_noted_pose){body.id, body.position, body.rotation};
}

void tac_smoothing_absorb(tac_smoothing *smoothing, const tac_world *world)
{
    tac_offsets fresh = smoothing->spare;
    fresh.count = 0;
    tac_body_info body = tac_body_info_default();
    size_t old_place = 0;
    uint32_t body_place = 0;
    for (size_t i = 0; i < smoothing->noted.count; i++) {
        const tac_noted_pose *noted = &smoothing->noted.items[i];
        if (!find_body(world, &body_place, noted->id, &body))
            continue;
        tac_offset offset = *offset_of(&smoothing->offsets, &old_place, noted->id);
        if (memcmp(&noted->position, &body.position, sizeof body.position) != 0 ||
            memcmp(&noted->rotation, &body.rotation, sizeof body.rotation) != 0) {
            tac_offset was = in_doubles(noted->position, noted->rotation);
            tac_offset undo = inverted(in_doubles(body.position, body.rotation));
            tac_offset error = combined(&was, &undo);
            offset = combined(&offset, &error);
        } else if (offset.id == TAC_NO_ID) {
            continue;
        }
        offset.id = noted->id;
        if (is_seen(&offset) && length(offset.shift) <= smoothing->snap_distance &&
            !TAC_LIST_ADD(fresh, offset))
            break;
    }
    smoothing->spare = smoothing->offsets;
    smoothing->offsets = fresh;
}

void tac_smoothing_fade(tac_smoothing *smoothing, double milliseconds)
{
    tac_offsets *offsets = &smoothing->offsets;
    if (offsets->count == 0)
        return;
    double left = exp2(-milliseconds / smoothing->half_life);
    size_t kept = 0;
    for (size_t i = 0; i < offsets->count; i++) {
        offsets->items[kept] = blended(&no_offset, offsets->items[i], left);
        kept += is_seen(&offsets->items[kept]);
    }
    offsets->count = kept;
}

/* A body that went further in a tick than its speed explains was put there, and must not be drawn on the
 * way. */
static bool has_jumped(const tac_smoothing *smoothing, const tac_body_info *before,
                       const tac_body_info *after, double seconds)
{
    tac_vec3 way = {after->position.x - before->position.x, after->position.y - before->position.y,
                    after->position.z - before->position.z};
    double distance = length(in_doubles(way, after->rotation).shift) - smoothing->snap_distance;
    return distance > 0 && distance > seconds * length(in_doubles(before->velocity, after->rotation).shift) &&
           distance > seconds * length(in_doubles(after->velocity, after->rotation).shift);
}

uint32_t tac_smoothing_read(const tac_smoothing *smoothing, tac_moment moment, tac_id *ids, float *poses,
                            uint32_t capacity)
{
    tac_body_info before = tac_body_info_default(), after = before;
    uint32_t count = 0, body_place = 0;
    size_t offset_place = 0;
    for (; count < capacity && tac_world_body_at(moment.after, count, &after); count++) {
        tac_offset pose = in_doubles(after.position, after.rotation);
        if (find_body(moment.before, &body_place, after.id, &before) &&
            !has_jumped(smoothing, &before, &after, moment.tick_seconds)) {
            tac_offset start = in_doubles(before.position, before.rotation);
            pose = blended(&start, pose, moment.fraction);
        }
        pose = combined(offset_of(&smoothing->offsets, &offset_place, after.id), &pose);
        for (int i = 0; i < TAC_FLOATS_PER_POSE; i++)
            *poses++ = (float)(i < 3 ? pose.shift[i] : pose.turn[i - 3]);
        if (ids)
            ids[count] = after.id;
    }
    return count;
}
