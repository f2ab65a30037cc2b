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
    axis_test best = {clear.y, 1, 0};
    if (clear.x > best.separation)
        best = (axis_test){clear.x, 0, 0};
    if (clear.z > best.separation)
        best = (axis_test){clear.z, 2, 0};
    return best;
}

static tac_wide signed_square(tac_fixed value)
{
    return wide_product(value, magnitude(value));
}

/* Finds an edge axis that beats `best`, or returns own_axis -1. Separations are compared as squares, so
 * only a new best pays for a root. */
static axis_test test_edges(const view *from, tac_fixed best_so_far, tac_fixed margin)
{
    axis_test best = {within(best_so_far, DEEPEST), -1, -1};
    for (int j = 0; j < 3; j++) {
        tac_vec3 moment = cross(from->pose.axes.axis[j], from->pose.position);
        tac_vec3 span = from->spans.axis[j];
        for (int i = 0; i < 3; i++) {
            int i1 = (i + 1) % 3;
            int i2 = (i + 2) % 3;
            int j1 = (j + 1) % 3;
            int j2 = (j + 2) % 3;
            tac_wide radii = wide_product(part(from->own, i1), part(span, i2)) +
                             wide_product(part(from->own, i2), part(span, i1)) +
                             wide_product(part(from->other, j1), part(from->spans.axis[j2], i)) +
                             wide_product(part(from->other, j2), part(from->spans.axis[j1], i));
            tac_fixed clear = within(magnitude(part(moment, i)) - to_fixed(radii), DEEPEST);
            tac_fixed square = TAC_ONE - mul(part(span, i), part(span, i));
            if (square < mul(PARALLEL, PARALLEL) ||
                signed_square(clear) * TAC_ONE <= signed_square(best.separation) * square)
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
    tac_vec3 direction = pose->axes.axis[edge.other_axis];
    tac_vec3 normal = normalise(cross(along_axis(edge.own_axis, TAC_ONE), direction));
    if (wide_dot(normal, pose->position) < 0)
        normal = negate(normal);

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
    patch->normal = normal;
    patch->count = 0;
    add_patch_point(encounter, patch, add_scaled(middle_b, direction, along), edge.separation);
}

void tac_find_box_patch(const tac_encounter *encounter, tac_patch *patch)
{
    view views[2];
    views[0] = view_of(encounter->a->core, encounter->b->core, &encounter->b_in_a);
    axis_test face_a = test_faces(&views[0]);
    patch->separation = face_a.separation;
    if (patch->separation > encounter->margin)
        return;

    views[1] = reverse_view(&views[0]);
    axis_test face_b = test_faces(&views[1]);
    if (face_b.separation > encounter->margin) {
        patch->separation = face_b.separation;
        return;
    }

    /* An axis must win clearly, or rounding would choose a different one each tick. */
    tac_fixed bias = encounter->slop / 16;
    bool face_of_b = face_b.separation > face_a.separation + bias;
    patch->separation = face_of_b ? face_b.separation : face_a.separation;
    axis_test edge = test_edges(&views[0], patch->separation + bias, encounter->margin);
    if (edge.own_axis >= 0) {
        patch->separation = edge.separation;
        if (edge.separation <= encounter->margin)
            cross_edges(views, edge, encounter, patch);
        return;
    }

    const tac_pose *pose = &views[0].pose;
    tac_vec3 normal = face_of_b ? pose->axes.axis[face_b.own_axis] : along_axis(face_a.own_axis, TAC_ONE);
    clip_faces(views, face_of_b, wide_dot(normal, pose->position) < 0 ? negate(normal) : normal, encounter,
               patch);
}
