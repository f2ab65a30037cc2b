#include "engine/deformables/forms.h"

#include <stdlib.h>

static tac_command spawn_at(tac_op op, vec at, real spacing)
{
    tac_command command = tac_command_default(op);
    command.spawn_rope.head.position = vec3_of(at);
    command.spawn_rope.spacing = fixed_of(spacing);
    return command;
}

tac_command rope_command(vec at, real length, real spacing)
{
    tac_command command = spawn_at(TAC_SPAWN_ROPE, at, spacing);
    command.spawn_rope.length = fixed_of(length);
    return command;
}

tac_command cloth_command(vec at, real width, real length, real spacing)
{
    tac_command command = spawn_at(TAC_SPAWN_CLOTH, at, spacing);
    command.spawn_cloth.size[0] = fixed_of(width);
    command.spawn_cloth.size[1] = fixed_of(length);
    return command;
}

tac_command jelly_command(vec at, vec half_extents, real spacing)
{
    tac_command command = spawn_at(TAC_SPAWN_SOFT_BODY, at, spacing);
    command.spawn_soft_body.half_extents = vec3_of(half_extents);
    return command;
}

tac_command pin_command(tac_id medium, uint32_t point, tac_id holder)
{
    tac_command command = tac_command_default(TAC_PIN);
    command.pin.medium.id = medium;
    command.pin.point = point;
    command.pin.body.id = holder;
    return command;
}

static void *room_for(size_t count, size_t size)
{
    return until_test_ends(calloc(count + 1, size), free);
}

void pin_run(tac_command *spawn, uint32_t first, uint32_t count, uint32_t stride)
{
    uint32_t *points = room_for(count, sizeof *points);
    for (uint32_t i = 0; i < count; i++)
        points[i] = first + i * stride;
    spawn->spawn_rope.pinned = points;
    spawn->spawn_rope.pinned_count = count;
}

picture picture_of(const tac_world *world, tac_id medium)
{
    picture seen = {.info = tac_medium_info_default()};
    assert_that(tac_world_find_medium(world, (tac_ref){medium, NULL}, &seen.info));
    size_t points_size = seen.info.point_count * sizeof(vec);
    char *room = room_for(points_size + (size_t)seen.info.face_count * 3 * sizeof(uint32_t), 1);
    seen.points = (vec *)room;
    seen.faces = (uint32_t *)(room + points_size);
    for (uint32_t i = 0; i < seen.info.point_count; i++) {
        tac_vec3 point;
        assert_that(tac_world_medium_points(world, medium, i, 1, &point) == 1);
        seen.points[i] = vec_of(point);
    }
    assert_that(tac_world_medium_faces(world, medium, 0, UINT32_MAX, seen.faces) == seen.info.face_count);
    return seen;
}

vec middle_of(const picture *seen)
{
    vec total = V(0, 0, 0);
    for (uint32_t i = 0; i < seen->info.point_count; i++)
        total = plus(total, seen->points[i]);
    return times(total, 1.0L / seen->info.point_count);
}

static real signed_volume(vec a, vec b, vec c, vec d)
{
    double u[3], v[3], w[3];
    for (int axis = 0; axis < 3; axis++) {
        u[axis] = (double)(b.part[axis] - a.part[axis]);
        v[axis] = (double)(c.part[axis] - a.part[axis]);
        w[axis] = (double)(d.part[axis] - a.part[axis]);
    }
    return ((u[1] * v[2] - u[2] * v[1]) * w[0] + (u[2] * v[0] - u[0] * v[2]) * w[1] +
            (u[0] * v[1] - u[1] * v[0]) * w[2]) /
           6;
}

real volume_of(const picture *seen)
{
    real total = 0;
    for (const uint32_t *face = seen->faces; face < seen->faces + 3 * (size_t)seen->info.face_count;
         face += 3)
        total += signed_volume(seen->points[0], seen->points[face[0]], seen->points[face[1]],
                               seen->points[face[2]]);
    return total;
}

static bool pierces(const vec *points, uint32_t from, uint32_t to, const uint32_t *face)
{
    for (int i = 0; i < 3; i++)
        if (face[i] == from || face[i] == to)
            return false;
    vec p = points[from], q = points[to], a = points[face[0]], b = points[face[1]], c = points[face[2]];
    if (signed_volume(a, b, c, p) * signed_volume(a, b, c, q) >= 0)
        return false;
    real side = signed_volume(p, q, a, b);
    return side * signed_volume(p, q, b, c) > 0 && side * signed_volume(p, q, c, a) > 0;
}

/* A triangle's box, for a sweep along z. */
typedef struct mark {
    float low[3], high[3];
    const uint32_t *face;
} mark;

static int compare_marks(const void *a, const void *b)
{
    float first = ((const mark *)a)->low[2], second = ((const mark *)b)->low[2];
    return (first > second) - (first < second);
}

static mark mark_of(const vec *points, const uint32_t *face)
{
    mark made = {.face = face};
    for (int axis = 0; axis < 3; axis++) {
        const float parts[3] = {(float)points[face[0]].part[axis], (float)points[face[1]].part[axis],
                                (float)points[face[2]].part[axis]};
        made.low[axis] = fminf(parts[0], fminf(parts[1], parts[2]));
        made.high[axis] = fmaxf(parts[0], fmaxf(parts[1], parts[2]));
    }
    return made;
}

static uint32_t crossings_between(const vec *points, const mark *a, const mark *b)
{
    uint32_t crossings = 0;
    if (a->low[0] > b->high[0] || b->low[0] > a->high[0] || a->low[1] > b->high[1] || b->low[1] > a->high[1])
        return 0;
    for (int i = 0; i < 3; i++)
        crossings += (uint32_t)pierces(points, a->face[i], a->face[(i + 1) % 3], b->face) +
                     pierces(points, b->face[i], b->face[(i + 1) % 3], a->face);
    return crossings;
}

uint32_t crossings_in(const picture *seen)
{
    uint32_t count = seen->info.face_count, crossings = 0;
    mark *marks = calloc(count + 1, sizeof *marks);
    for (size_t i = 0; i < count; i++)
        marks[i] = mark_of(seen->points, seen->faces + 3 * i);
    qsort(marks, count, sizeof *marks, compare_marks);
    for (const mark *a = marks; a < marks + count && crossings < 500; a++)
        for (const mark *b = a + 1; b < marks + count && b->low[2] <= a->high[2]; b++)
            crossings += crossings_between(seen->points, a, b);
    free(marks);
    return crossings;
}
