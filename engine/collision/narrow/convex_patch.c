/* The points of contact of any two convex solids, once their normal is known: the feature of one is clipped
 * to the face of the other, as seen along that normal. */
#include "collision/narrow/outline.h"
#include "collision/narrow/patch.h"
#include "collision/narrow/support.h"
#include "geometry/sketch_heights.h"

/* A normal within this cosine, a third of a degree, of a face's is taken to be that face's. */
#define ON_FACE (TAC_ONE - (TAC_ONE >> 16))

/* A face that is turned farther than this from the normal says little about the contact. */
#define FACING TAC_HALF

/* The face that the other feature is clipped to, in the contact's axes. */
typedef struct reference {
    tac_axes axes;
    tac_feature *face;
    tac_fixed slope_x, slope_y; /* of its plane */
    tac_fixed hair;             /* by which it is wider */
    bool of_b;
    bool clockwise;
    tac_fixed radius; /* B's */
} reference;

static bool is_small_on_cap(const tac_solid *solid, const tac_solid *cylinder, const tac_feature *feature)
{
    return cylinder->type == TAC_CYLINDER && feature->count > 2 && solid->type != TAC_PLANE &&
           solid->type != TAC_TRIANGLE && largest_part(solid->core) < cylinder->core.x / 2;
}

static void feature_of_a(const tac_encounter *encounter, tac_vec3 normal, uint32_t *hint,
                         tac_feature *feature)
{
    tac_facing_feature(encounter->a, normal, hint, feature);
    if (is_small_on_cap(encounter->b, encounter->a, feature))
        tac_refine_cap(encounter->a, encounter->b_in_a.position, feature);
}

static void feature_of_b(const tac_encounter *encounter, tac_vec3 normal, uint32_t *hint,
                         tac_feature *feature)
{
    const tac_pose *pose = &encounter->b_in_a;
    tac_facing_feature(encounter->b, negate(into_frame(&pose->axes, normal)), hint, feature);
    if (is_small_on_cap(encounter->a, encounter->b, feature))
        tac_refine_cap(encounter->b, negate(into_frame(&pose->axes, pose->position)), feature);
    feature->normal = out_of_frame(&pose->axes, feature->normal);
    for (uint32_t i = 0; i < feature->count; i++)
        feature->corners[i] = add(pose->position, out_of_frame(&pose->axes, feature->corners[i]));
}

static void set_reference(reference *on, tac_vec3 normal)
{
    on->axes = tac_axes_around(normal);
    tac_vec3 *corners = on->face->corners;
    for (uint32_t i = 0; i < on->face->count; i++)
        corners[i] = into_frame(&on->axes, corners[i]);
    tac_vec3 facing = into_frame(&on->axes, on->face->normal);
    bool level = magnitude(facing.x) + magnitude(facing.y) < 16;
    on->slope_x = level ? 0 : -divide(facing.x, facing.z);
    on->slope_y = level ? 0 : -divide(facing.y, facing.z);
    tac_wide area = 0;
    for (uint32_t i = 2; i < on->face->count; i++)
        area += winding_of(corners[0], corners[i - 1], corners[i]);
    on->clockwise = area < 0;

    /* A hair wider, so that flush sides do not split at every rounding. A sliver would grow far longer. */
    tac_fixed size = on->face->count == 3 ? largest_part(subtract(corners[1], corners[0])) +
                                                largest_part(subtract(corners[2], corners[0]))
                                          : 0;
    on->hair = (on->clockwise ? -area : area) < wide_product(size, size >> 9) ? TAC_ONE >> 25 : TAC_ONE >> 20;
}

static tac_fixed height_of_face(const reference *on, tac_vec3 at)
{
    tac_vec3 from = on->face->corners[0];
    return from.z + two_products(at.x - from.x, on->slope_x, at.y - from.y, on->slope_y);
}

/* A point of the other solid's core, with its gap in place of its height. */
static tac_vec3 seen_from(const reference *on, tac_vec3 point)
{
    tac_vec3 at = into_frame(&on->axes, point);
    at.z = with_sign_of(at.z - height_of_face(on, at), on->of_b ? -1 : 1) - on->radius;
    return at;
}

/* How far outside the face's edge the point is, in a unit that depends on the edge alone. */
static tac_fixed beyond_edge(const reference *on, uint32_t edge, tac_vec3 at)
{
    tac_vec3 from = on->face->corners[edge];
    tac_vec3 to = on->face->corners[edge + 1 < on->face->count ? edge + 1 : 0];
    uint64_t size = (uint64_t)(magnitude(to.x - from.x) | magnitude(to.y - from.y) | 1);
    tac_fixed inside = shifted_down(winding_of(from, to, at), 64 - __builtin_clzll(size));
    return (on->clockwise ? inside : -inside) - on->hair;
}

static const tac_outline *clip(const reference *on, const tac_feature *other, tac_outline outlines[2])
{
    int current = 0;
    outlines[0].count = other->count;
    for (uint32_t i = 0; i < other->count; i++)
        outlines[0].corners[i] = seen_from(on, other->corners[i]);
    for (uint32_t edge = 0; edge < on->face->count; edge++) {
        tac_fixed excess[TAC_OUTLINE_CORNERS];
        bool any = false;
        for (uint32_t i = 0; i < outlines[current].count; i++) {
            excess[i] = beyond_edge(on, edge, outlines[current].corners[i]);
            any |= excess[i] > 0;
        }
        if (any) {
            tac_cut_outline(&outlines[current], excess, &outlines[!current]);
            current = !current;
        }
    }
    return &outlines[current];
}

static uint32_t list_under(const tac_sketch *sketch, tac_vec3 direction, tac_fixed level,
                           uint16_t points[TAC_SKETCH_POINTS])
{
    tac_heights heights;
    measure_sketch(sketch, direction, &heights);
    uint32_t count = 0;
    for (uint32_t low = points_under(sketch, &heights, steps_over(sketch, level)); low != 0; low &= low - 1)
        points[count++] = (uint16_t)first_bit(low);
    return count;
}

/* A rolling hull lands next on a vertex that is not on the face that it rests on now. A hull with no sketch
 * offers only the neighbours of its nearest vertex. */
static void add_near_vertices(const tac_encounter *encounter, const reference *on, uint32_t nearest,
                              tac_fixed widest, tac_outline *outline)
{
    const tac_pose *pose = &encounter->b_in_a;
    const tac_hull *hull = &(on->of_b ? encounter->a : encounter->b)->geometry->hull;
    tac_vec3 away = on->of_b ? negate(on->axes.axis[2]) : into_frame(&pose->axes, on->axes.axis[2]);
    const tac_hull_vertex *lowest = &hull->vertices[nearest];
    uint16_t few[TAC_SKETCH_POINTS];
    const uint16_t *offered = hull->sketch.count > 0 ? few : hull->neighbours + lowest->first;
    uint32_t count = hull->sketch.count > 0
                         ? list_under(&hull->sketch, away, dot(lowest->position, away) + widest, few)
                         : lowest->count;
    for (uint32_t i = 0; i < count && outline->count < TAC_OUTLINE_CORNERS; i++) {
        tac_vec3 vertex = hull->vertices[offered[i]].position;
        if (offered[i] == nearest || dot(subtract(vertex, lowest->position), away) > widest)
            continue;
        tac_vec3 at =
            seen_from(on, on->of_b ? vertex : add(pose->position, out_of_frame(&pose->axes, vertex)));
        bool over = at.z <= encounter->margin;
        for (uint32_t edge = 0; edge < on->face->count && over; edge++)
            over = beyond_edge(on, edge, at) <= 0;
        if (over)
            outline->corners[outline->count++] = at;
    }
}

static void add_clipped_points(const tac_encounter *encounter, const reference *on, const tac_feature *other,
                               uint32_t hint, tac_patch *patch)
{
    tac_outline outlines[2];
    const tac_outline *clipped = clip(on, other, outlines);
    tac_outline *kept = &outlines[clipped == outlines];
    uint32_t picked[TAC_MAX_POINTS];
    uint32_t count = kept->count = tac_pick_corners(clipped, encounter->margin, encounter->slop, picked);
    for (uint32_t i = 0; i < count; i++) {
        kept->corners[i] = clipped->corners[picked[i]];
        picked[i] = i;
    }
    if (count < TAC_MAX_POINTS && (on->of_b ? encounter->a : encounter->b)->type == TAC_HULL) {
        add_near_vertices(encounter, on, hint, encounter->margin - patch->separation, kept);
        count = tac_pick_deepest(kept, encounter->slop, picked, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        tac_vec3 at = kept->corners[picked[i]];
        tac_vec3 on_b = {at.x, at.y, height_of_face(on, at) + (on->of_b ? 0 : at.z)};
        add_patch_point(encounter, patch, out_of_frame(&on->axes, on_b), at.z);
    }
}

/* A cylinder that lies along another, or along a capsule, rests on the ends of their common length. */
static void add_line_ends(const tac_encounter *encounter, const tac_feature *of_a, const tac_feature *of_b,
                          tac_patch *patch)
{
    tac_fixed half = encounter->a->core.y;
    tac_outline lines[2] = {{2, {of_b->corners[0], of_b->corners[1]}}};
    for (int end = 0; end < 2 && lines[end].count == 2; end++) {
        const tac_vec3 *ends = lines[end].corners;
        const tac_fixed excess[2] = {(end ? ends[0].y : -ends[0].y) - half,
                                     (end ? ends[1].y : -ends[1].y) - half};
        tac_cut_outline(&lines[end], excess, &lines[!end]);
    }
    for (uint32_t i = 0; i < lines[0].count && lines[1].count == 2; i++) {
        tac_vec3 on_b = add_scaled(lines[0].corners[i], patch->normal, -encounter->b->radius);
        tac_vec3 span = subtract(on_b, (tac_vec3){of_a->corners[0].x, on_b.y, of_a->corners[0].z});
        if (rough_length(cross(span, patch->normal)) < 4 * encounter->slop)
            add_patch_point(encounter, patch, on_b, dot(span, patch->normal));
    }
}

/* Of two faces that lie flat on each other, the larger solid's sets the normal. Otherwise the least tilt of a
 * pebble would tilt the floor that it lies on. */
static bool rests_on_b(const tac_encounter *encounter, tac_fixed facing_a, tac_fixed facing_b)
{
    if (facing_a < ON_FACE)
        return facing_b > facing_a;
    return facing_b >= ON_FACE && rank_of(encounter->a) != TAC_TRIANGLE &&
           largest_part(encounter->b->core) > largest_part(encounter->a->core);
}

static void add_feature_points(const tac_encounter *encounter, tac_patch *patch)
{
    uint32_t hints[2] = {0, 0};
    tac_feature features[2];
    feature_of_a(encounter, patch->normal, &hints[0], &features[0]);
    feature_of_b(encounter, patch->normal, &hints[1], &features[1]);
    tac_fixed facing_a = dot(features[0].normal, patch->normal);
    tac_fixed facing_b = -dot(features[1].normal, patch->normal);
    if (most(facing_a, facing_b) < FACING) {
        if (features[0].count == 2 && features[1].count == 2)
            add_line_ends(encounter, &features[0], &features[1], patch);
        return;
    }

    reference on;
    on.of_b = rests_on_b(encounter, facing_a, facing_b);
    on.face = &features[on.of_b];
    on.radius = encounter->b->radius;
    if (most(facing_a, facing_b) >= ON_FACE) {
        patch->normal = on.of_b ? negate(on.face->normal) : on.face->normal;
        /* A curved core's line of contact moves with the normal. */
        if (on.of_b && bend_of_core(encounter->a) > 0)
            feature_of_a(encounter, patch->normal, &hints[0], &features[0]);
        else if (!on.of_b && bend_of_core(encounter->b) > 0)
            feature_of_b(encounter, patch->normal, &hints[1], &features[1]);
    }
    set_reference(&on, patch->normal);
    add_clipped_points(encounter, &on, &features[!on.of_b], hints[!on.of_b], patch);
}

void tac_add_face_points(const tac_encounter *encounter, tac_patch *patch)
{
    patch->count = 0;
    if (encounter->b->type != TAC_SPHERE)
        add_feature_points(encounter, patch);
}

void tac_add_convex_points(const tac_encounter *encounter, tac_patch *patch)
{
    tac_patch_point nearest = patch->points[0];
    tac_add_face_points(encounter, patch);

    /* Where edges cross, the nearest point may be on neither feature. It then takes the last place. */
    for (uint32_t i = 0; i < patch->count; i++)
        if (patch->points[i].gap < nearest.gap + encounter->slop / 4)
            return;
    patch->count -= patch->count == TAC_MAX_POINTS;
    add_patch_point(encounter, patch, nearest.on_b, nearest.gap);
}
