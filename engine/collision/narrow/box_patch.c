/* Two boxes: the separating axis test finds the normal, and clipping one face to another the points. */
#include "collision/narrow/face_clip.h"

/* Edges whose cross product is shorter than this are parallel, and a face's axis serves for them. */
#define PARALLEL (TAC_ONE / 128)

/* An edge axis this close in cosine to a face's normal belongs to faces that lie almost flat together,
 * and a single point would let them rock. */
#define ALMOST_FLAT TAC_FRACTION(95, 100)

/* Deeper than a dynamic body is wide, so such an axis never wins; the bound keeps its square in range. */
#define DEEPEST TAC_WHOLE(1024)

/* One box with the other posed in its frame. */
typedef struct view {
    tac_vec3 own, other; /* half extents */
    tac_pose pose;
    tac_axes spans; /* the magnitudes of the pose's axes */
} view;

typedef struct axis_test {
    tac_fixed separation;
    int own_axis, other_axis;
} axis_test;

static view view_of(tac_vec3 own, tac_vec3 other, const tac_pose *pose)
{
    const tac_vec3 *axis = pose->axes.axis;
    return (view){own, other, *pose, {{absolute(axis[0]), absolute(axis[1]), absolute(axis[2])}}};
}

static view reverse_view(const view *from)
{
    const tac_vec3 *axis = from->pose.axes.axis;
    tac_pose pose = {negate(into_frame(&from->pose.axes, from->pose.position)),
                     {{{axis[0].x, axis[1].x, axis[2].x},
                       {axis[0].y, axis[1].y, axis[2].y},
                       {axis[0].z, axis[1].z, axis[2].z}}}};
    return view_of(from->other, from->own, &pose);
}

static axis_test test_faces(const view *from)
{
    tac_vec3 clear =
        subtract(absolute(from->pose.position), add(from->own, out_of_frame(&from->spans, from->other)));
    axis_test best = {clear.y, 1, -1};
    if (clear.x > best.separation)
        best = (axis_test){clear.x, 0, -1};
    if (clear.z > best.separation)
        best = (axis_test){clear.z, 2, -1};
    return best;
}

/* Finds an edge axis that beats `best`, or returns own_axis -1. A clearance is a separation times a sine, so
 * they are compared as squares, and only a new best pays for a root. */
static axis_test test_edges(const view *from, tac_fixed best_so_far, tac_fixed margin)
{
    axis_test best = {within(best_so_far, DEEPEST), -1, -1};
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++) {
        tac_vec3 moment = cross(from->pose.axes.axis[j], from->pose.position);
        const tac_vec3 *spans = from->spans.axis;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
            tac_sum radii = plus_product(TAC_EMPTY_SUM, part_at(&from->own, i1), part_at(&spans[j], i2));
            radii = plus_product(radii, part_at(&from->own, i2), part_at(&spans[j], i1));
            radii = plus_product(radii, part_at(&from->other, j1), part_at(&spans[j2], i));
            radii = plus_product(radii, part_at(&from->other, j2), part_at(&spans[j1], i));
            tac_fixed clear = within(magnitude(part(moment, i)) - total_of(radii), DEEPEST);
            if (clear <= least(best.separation, 0))
                continue;
            tac_fixed square = TAC_ONE - mul(part_at(&spans[j], i), part_at(&spans[j], i));
            if (square < mul(PARALLEL, PARALLEL) ||
                wide_product(clear, magnitude(clear)) <=
                    wide_product(mul(best.separation * 256, square), magnitude(best.separation)) >> 8)
                continue;
            best = (axis_test){over_root(clear, tac_root_of(widen(square))), i, j};
            if (best.separation > margin)
                return best;
        }
    }
    return best;
}

/* Clips the other box to the face of this one that looks along `normal`. */
static void clip_to_own_face(const view *from, int face, tac_vec3 normal, const tac_encounter *encounter,
                             tac_patch *patch)
{
    tac_vec3 corners[4];
    tac_opposing_face(from->other, &from->pose, normal, corners);
    tac_clip_to_face(corners, from->own, face, part(normal, face), encounter, patch);
}

/* `normal` points from A to B, in A's frame, and is at or near the normal of the reference face. */
static void clip_faces(const view views[2], bool face_of_b, tac_vec3 normal, const tac_encounter *encounter,
                       tac_patch *patch)
{
    patch->normal = normal;
    if (!face_of_b) {
        clip_to_own_face(&views[0], longest_axis(normal), normal, encounter, patch);
        return;
    }
    const tac_pose *pose = &views[0].pose;
    tac_vec3 reversed = negate(into_frame(&pose->axes, normal));
    clip_to_own_face(&views[1], longest_axis(reversed), reversed, encounter, patch);
    for (uint32_t i = 0; i < patch->count; i++) {
        tac_patch_point *point = &patch->points[i];
        tac_vec3 on_a = add(pose->position, out_of_frame(&pose->axes, point->on_b));
        point->on_b = add_scaled(on_a, normal, point->gap);
    }
}

/* The middle of the box's edge along `axis` that lies farthest towards `direction`. */
static tac_vec3 edge_towards(tac_vec3 half_extents, int axis, tac_vec3 direction)
{
    tac_vec3 middle = {with_sign_of(half_extents.x, direction.x), with_sign_of(half_extents.y, direction.y),
                       with_sign_of(half_extents.z, direction.z)};
    *part_of(&middle, axis) = 0;
    return middle;
}

static void cross_edges(const view views[2], axis_test edge, const tac_encounter *encounter, tac_patch *patch)
{
    const tac_pose *pose = &views[0].pose;
    tac_vec3 direction = pose->axes.axis[edge.other_axis], normal = patch->normal;
    tac_vec3 normal_in_b = into_frame(&pose->axes, normal);
    tac_fixed flat_on_a = largest_part(normal);
    tac_fixed flat_on_b = largest_part(normal_in_b);
    if (most(flat_on_a, flat_on_b) > ALMOST_FLAT) {
        clip_faces(views, flat_on_b > flat_on_a, normal, encounter, patch);
        tac_fixed deepest = TAC_HUGE;
        for (uint32_t i = 0; i < patch->count; i++)
            deepest = least(deepest, patch->points[i].gap);
        if (magnitude(deepest - edge.separation) < encounter->slop / 4)
            return;
    }

    tac_vec3 middle_b = edge_towards(views[0].other, edge.other_axis, negate(normal_in_b));
    middle_b = add(pose->position, out_of_frame(&pose->axes, middle_b));
    tac_vec3 between = subtract(edge_towards(views[0].own, edge.own_axis, normal), middle_b);
    tac_fixed cosine = part(direction, edge.own_axis);
    tac_fixed along = divide(dot(between, direction) - mul(cosine, part(between, edge.own_axis)),
                             TAC_ONE - mul(cosine, cosine));
    along = within(along, part(views[0].other, edge.other_axis));
    patch->count = 0;
    /* The lines of two edges can pass close where the edges themselves have ended. */
    tac_vec3 on_b = add_scaled(middle_b, direction, along);
    if (edge.separation <= 0 ||
        is_shorter(subtract(on_b, within_each(on_b, views[0].own)), encounter->margin + encounter->slop / 8))
        add_patch_point(encounter, patch, on_b, edge.separation);
}

/* Sets the separation and, within the margin, the normal. An axis of -1 means a face of the other box. */
static axis_test separate(const tac_encounter *encounter, view views[2], tac_patch *patch)
{
    const tac_pose *pose = &encounter->b_in_a;
    views[0] = view_of(encounter->a->core, encounter->b->core, pose);
    axis_test best = test_faces(&views[0]);
    patch->separation = best.separation;
    if (best.separation > encounter->margin)
        return best;

    /* An axis must win clearly, or rounding would choose a different one each tick. */
    tac_fixed bias = encounter->slop / 16;
    views[1] = reverse_view(&views[0]);
    axis_test face_b = test_faces(&views[1]);
    if (face_b.separation > least(best.separation + bias, encounter->margin))
        best = (axis_test){face_b.separation, -1, face_b.own_axis};
    if (best.separation <= encounter->margin) {
        axis_test edge = test_edges(&views[0], best.separation + bias, encounter->margin);
        best = edge.own_axis >= 0 ? edge : best;
    }
    patch->separation = best.separation;
    if (best.separation > encounter->margin)
        return best;

    tac_vec3 axis = along_axis(best.own_axis, TAC_ONE);
    if (best.other_axis >= 0)
        axis = best.own_axis < 0 ? pose->axes.axis[best.other_axis]
                                 : normalise(cross(axis, pose->axes.axis[best.other_axis]));
    patch->normal = wide_dot(axis, pose->position) < 0 ? negate(axis) : axis;
    return best;
}

void tac_separate_boxes(const tac_encounter *encounter, tac_patch *patch)
{
    view views[2];
    separate(encounter, views, patch);
}

void tac_find_box_patch(const tac_encounter *encounter, tac_patch *patch)
{
    view views[2];
    axis_test best = separate(encounter, views, patch);
    if (best.separation > encounter->margin)
        return;
    if (best.own_axis >= 0 && best.other_axis >= 0)
        cross_edges(views, best, encounter, patch);
    else
        clip_faces(views, best.own_axis < 0, patch->normal, encounter, patch);
}
