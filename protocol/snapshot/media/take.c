/* Rounding a world's medium, as finely as the eye needs and no more. */
#include <stdlib.h>

#include "snapshot/media/head.h"

/* A surface's shading shows errors that a ball does not, and so do the slopes of water. */
enum { STEPS_IN_A_RADIUS = 4, LEAST_SURFACE_BITS = 10, STEPS_IN_A_CELL = 128, SMOKE_BITS = 7 };

enum { READ_AT_ONCE = 1024 };

static int32_t word_of(tac_fixed number, int32_t bits)
{
    int64_t word = ((number >> (31 - bits)) + 1) >> 1;
    return word < INT32_MIN ? INT32_MIN : word > INT32_MAX ? INT32_MAX : (int32_t)word;
}

static void put_vector(int32_t *words, tac_vec3 vector, int32_t bits)
{
    words[0] = word_of(vector.x, bits);
    words[1] = word_of(vector.y, bits);
    words[2] = word_of(vector.z, bits);
}

static int32_t bits_for(tac_fixed longest_step, int32_t least, int32_t most)
{
    int32_t bits = least;
    while (bits < most && TAC_ONE >> bits > longest_step)
        bits++;
    return bits;
}

static void take_head(int32_t *head, const tac_medium_info *medium)
{
    bool has_faces = medium->corners > 0;
    head[TAC_HEAD_TYPE] = (int32_t)medium->type;
    head[TAC_HEAD_REVISION] = (int32_t)medium->revision;
    head[TAC_HEAD_GONE_LOW] = (int32_t)(uint32_t)medium->points_gone;
    head[TAC_HEAD_GONE_HIGH] = (int32_t)(uint32_t)(medium->points_gone >> 32);
    head[TAC_HEAD_POINTS] = (int32_t)medium->point_count;
    head[TAC_HEAD_POINT_BITS] =
        bits_for(medium->radius / STEPS_IN_A_RADIUS, has_faces ? LEAST_SURFACE_BITS : 0, TAC_BOX_BITS);
    head[TAC_HEAD_RADIUS] = word_of(medium->radius, TAC_SIZE_BITS);
    head[TAC_HEAD_FACES] = (int32_t)medium->face_count;
    head[TAC_HEAD_CORNERS] = (int32_t)medium->corners;
    for (int axis = 0; axis < 3; axis++)
        head[TAC_HEAD_CELLS + axis] = (int32_t)medium->cells[axis];
    head[TAC_HEAD_CELL_BITS] = medium->type == TAC_MEDIUM_SMOKE
                                   ? SMOKE_BITS
                                   : bits_for(medium->spacing / STEPS_IN_A_CELL, 0, TAC_MOST_CELL_BITS);
    head[TAC_HEAD_SPACING] = word_of(medium->spacing, TAC_SIZE_BITS);
    put_vector(head + TAC_HEAD_LOW, medium->low, TAC_BOX_BITS);
    put_vector(head + TAC_HEAD_HIGH, medium->high, TAC_BOX_BITS);
}

/* A point that has gone stays where it was last seen, which costs least. */
static void take_points(tac_likeness *likeness, const tac_world *world, const tac_likeness *last)
{
    int32_t *gaps = likeness->parts[TAC_PART_GAPS].items, *words = likeness->parts[TAC_PART_POINTS].items;
    int32_t bits = head_of(likeness)[TAC_HEAD_POINT_BITS];
    uint64_t shift = last ? tac_points_gone_between(last, likeness) : 0;
    tac_vec3 points[READ_AT_ONCE];
    for (uint32_t first = 0; first < likeness->parts[TAC_PART_GAPS].count; first += READ_AT_ONCE) {
        uint32_t count = tac_world_medium_points(world, likeness->id, first, READ_AT_ONCE, points);
        for (size_t i = 0, at = first; i < count; i++, at++) {
            gaps[at] = points[i].x == TAC_ABSENT;
            if (!gaps[at])
                put_vector(words + 3 * at, points[i], bits);
            else if (last && at + shift < last->parts[TAC_PART_GAPS].count)
                memcpy(words + 3 * at, last->parts[TAC_PART_POINTS].items + 3 * (at + shift),
                       3 * sizeof *words);
        }
    }
}

static void take_cells(tac_likeness *likeness, const tac_world *world)
{
    const tac_words *words = &likeness->parts[TAC_PART_CELLS];
    int32_t bits = head_of(likeness)[TAC_HEAD_CELL_BITS];
    tac_fixed values[READ_AT_ONCE];
    for (uint32_t first = 0; first < words->count; first += READ_AT_ONCE) {
        uint32_t count = tac_world_medium_cells(world, likeness->id, first, READ_AT_ONCE, values);
        for (uint32_t i = 0; i < count; i++)
            words->items[first + i] = word_of(values[i], bits);
    }
}

static bool make_room(tac_likeness *likeness, const tac_medium_info *medium)
{
    if (!tac_words_make(&likeness->parts[TAC_PART_HEAD], TAC_HEAD_WORDS))
        return false;
    take_head(likeness->parts[TAC_PART_HEAD].items, medium);
    for (tac_likeness_part part = TAC_PART_GAPS; part < TAC_PART_COUNT; part++)
        if (!tac_words_make(&likeness->parts[part], tac_part_length(head_of(likeness), part)))
            return false;
    return !medium->name || tac_likeness_set_name(likeness, medium->name);
}

tac_likeness *tac_likeness_take(const tac_world *world, const tac_medium_info *medium,
                                const tac_likeness *last)
{
    tac_likeness *likeness = calloc(1, sizeof *likeness);
    if (!likeness || !make_room(likeness, medium)) {
        tac_likeness_destroy(likeness);
        return NULL;
    }
    likeness->id = medium->id;
    likeness->tick = tac_world_tick(world);
    take_points(likeness, world, last);
    tac_world_medium_faces(world, medium->id, 0, medium->face_count,
                           (uint32_t *)likeness->parts[TAC_PART_FACES].items);
    take_cells(likeness, world);
    return likeness;
}
