/* A body that slides over flush tiles sits a hair deep in one, and so runs into the side or the edge of the
 * next. But the patch with the first holds it in front of a plane, and a shape that is wholly behind that
 * plane cannot be hit. So a patch with such a shape, at the level of the plane, is a ghost. So is one
 * with a side of a box that a neighbour covers, which a tumbling body can meet with no other patch. */
#include "collision/contacts/seams.h"

#include "collision/contacts/manifold.h"
#include "collision/narrow/gap.h"
#include "collision/narrow/support.h"

/* Normals within this, in radians, are one but for rounding. */
#define SAME_NORMAL (TAC_ONE >> 16)

/* A face within this cosine of the plane carries the floor on, and bears what is over it. */
#define CARRIES_ON TAC_FRACTION(99, 100)

/* A normal with more than this along a box's axis pushes off that side. */
#define FACES_A_SIDE (TAC_ONE / 16)

/* A patch as its dynamic body sees it: from the body's centre, with the normal towards it. */
typedef struct footing {
    const tac_collider *ground;
    tac_vec3 normal;
    tac_vec3 points[TAC_MAX_POINTS];   /* on the ground's plane, under the body as it stands */
    tac_vec3 landings[TAC_MAX_POINTS]; /* and where its travel takes it into that plane */
    int32_t count;
    tac_fixed depth;
} footing;

static footing footing_of(const tac_world *world, const tac_pair *pair, uint32_t slot, int body_side)
{
    const tac_manifold *patch = &world->manifolds.items[slot];
    const tac_contact_state *contact = &patch->contact;
    tac_fixed reach = world->bodies.items[world->shapes.items[pair->shapes[body_side]].body].inertia.reach;
    footing of = {.ground = &world->shapes.items[pair->shapes[!body_side]], .count = contact->point_count};
    of.normal = body_side ? from_lanes(contact->normal) : negate(from_lanes(contact->normal));
    tac_vec3 travel = subtract(world->shapes.items[pair->shapes[body_side]].travel, of.ground->travel);
    tac_fixed closing = -dot(of.normal, travel);
    tac_vec3 slide = add_scaled(travel, of.normal, closing);
    tac_fixed skimming = least(world->shapes.items[pair->shapes[body_side]].slop, of.ground->slop) / 4;
    for (int32_t i = 0; i < of.count; i++) {
        tac_fixed gap = from_lane(patch->terms.gaps[i]);
        of.points[i] = add_scaled(scale(from_lanes(contact->points[i].anchor_a), reach), of.normal, -gap);
        tac_fixed share = gap > skimming && closing > 0 ? divide(least(gap, closing), closing) : 0;
        of.landings[i] = add_scaled(of.points[i], slide, share);
        of.depth = most(of.depth, -gap);
    }
    return of;
}

/* What is asked of the ground under a doubtful patch, in the ground's own frame. */
typedef struct inspection {
    tac_vec3 floor_normal, patch_normal;
    tac_fixed top; /* the plane, with a tolerance */
    bool sticks_out, has_face;
} inspection;

static void inspect_face(inspection *of, tac_vec3 normal)
{
    of->has_face |= largest_part(subtract(normal, of->patch_normal)) < SAME_NORMAL;
}

static tac_fixed inspect_triangle(void *context, const tac_triangle *triangle)
{
    inspection *of = context;
    for (int i = 0; i < 3; i++)
        of->sticks_out |= dot(of->floor_normal, triangle->corners[i]) > of->top;
    tac_vec3 normal = tac_triangle_normal(triangle->corners);
    inspect_face(of, normal);
    inspect_face(of, negate(normal));
    return of->sticks_out ? -1 : TAC_ONE;
}

static void inspect_convex(inspection *of, const tac_solid *solid)
{
    uint32_t hint = 0;
    of->sticks_out =
        dot(of->floor_normal, tac_support(solid, of->floor_normal, &hint)) + solid->radius > of->top;
    tac_feature feature;
    tac_facing_feature(solid, of->patch_normal, &hint, &feature);
    inspect_face(of, feature.normal);
}

static bool is_hidden_by(const footing *doubtful, const footing *floor, const tac_collider *shape,
                         tac_vec3 centre)
{
    tac_fixed slop = least(shape->slop, doubtful->ground->slop);
    tac_fixed level = dot(floor->normal, floor->points[0]);
    if (largest_part(subtract(doubtful->normal, floor->normal)) < SAME_NORMAL)
        return false;
    for (int32_t i = 0; i < doubtful->count; i++)
        if (most(dot(floor->normal, doubtful->points[i]), dot(floor->normal, doubtful->landings[i])) <
            level - slop - floor->depth)
            return false;

    const tac_collider *ground = doubtful->ground;
    const tac_axes *axes = &ground->pose.axes;
    tac_vec3 from_ground = subtract(centre, ground->pose.position);
    /* The normal has 24 bits, which leaves the far side of a large shape uncertain. */
    tac_fixed tolerance =
        slop / 4 + (is_triangulated(&ground->solid) ? 0 : rough_length(ground->solid.core) >> 23);
    inspection of = {into_frame(axes, floor->normal), into_frame(axes, doubtful->normal),
                     dot(floor->normal, from_ground) + level + tolerance, false, false};
    if (is_triangulated(&ground->solid)) {
        tac_box_sweep around = {into_frame(axes, add(from_ground, doubtful->landings[0])), all_axes(2 * slop),
                                TAC_ZERO};
        tac_visit_triangles(ground->solid.geometry, &around, inspect_triangle, &of);
    } else {
        inspect_convex(&of, &ground->solid);
    }
    return !of.sticks_out && !(of.has_face && dot(doubtful->normal, floor->normal) > CARRIES_ON);
}

static bool move_together(const tac_world *world, const tac_collider *a, const tac_collider *b)
{
    const tac_body_state *first = &world->bodies.items[a->body].state;
    const tac_body_state *second = &world->bodies.items[b->body].state;
    return a->body == b->body || (is_zero(subtract(first->velocity, second->velocity)) &&
                                  is_zero(first->angular_velocity) && is_zero(second->angular_velocity));
}

/* Whether the place on the ground's side that is nearest to `point` is well inside `cover`. */
static bool covers(const tac_collider *cover, const tac_collider *ground, tac_vec3 point, int axis,
                   tac_fixed side, tac_fixed slop)
{
    tac_vec3 core = ground->solid.core;
    tac_vec3 inner = subtract(core, within_each(all_axes(slop / 2), core));
    tac_vec3 probe =
        within_each(into_frame(&ground->pose.axes, subtract(point, ground->pose.position)), inner);
    *part_of(&probe, axis) = with_sign_of(part(core, axis) + slop, side);
    probe =
        add(subtract(ground->pose.position, cover->pose.position), out_of_frame(&ground->pose.axes, probe));

    const tac_solid speck = {.type = TAC_SPHERE};
    tac_pose pose = {.position = into_frame(&cover->pose.axes, probe)};
    return tac_find_gap(&cover->solid, &speck, &pose, 0).distance < -slop / 4;
}

static bool is_covered(const tac_world *world, uint32_t shape, const footing *doubtful, tac_vec3 point,
                       int axis, tac_fixed side)
{
    const tac_collider *collider = &world->shapes.items[shape];
    const tac_collider *ground = doubtful->ground;
    point = add(point, world->bodies.items[collider->body].state.centre);
    TAC_EACH_PAIR (other, world, shape) {
        const tac_pair *pair = &world->pairs.items[other];
        const tac_collider *cover = &world->shapes.items[pair->shapes[pair->shapes[0] == shape]];
        if (cover != ground && cover->body_type != TAC_DYNAMIC && !is_triangulated(&cover->solid) &&
            bounds_overlap(&cover->swept, &collider->swept) && move_together(world, cover, ground) &&
            covers(cover, ground, point, axis, side, least(collider->slop, ground->slop)))
            return true;
    }
    return false;
}

static bool faces_covered_side(const tac_world *world, uint32_t shape, const footing *doubtful)
{
    tac_vec3 normal = into_frame(&doubtful->ground->pose.axes, doubtful->normal);
    for (int axis = 0; axis < 3 && doubtful->ground->solid.type == TAC_BOX; axis++) {
        bool covered = magnitude(part(normal, axis)) > FACES_A_SIDE;
        for (int32_t i = 0; i < doubtful->count && covered; i++)
            covered = is_covered(world, shape, doubtful, doubtful->points[i], axis, part(normal, axis)) &&
                      is_covered(world, shape, doubtful, doubtful->landings[i], axis, part(normal, axis));
        if (covered)
            return true;
    }
    return false;
}

static bool is_ghost(const tac_world *world, const tac_active_pair *active, int body_side, uint32_t patch)
{
    uint32_t shape = active->shapes[body_side];
    const tac_collider *collider = &world->shapes.items[shape];
    footing doubtful = footing_of(world, &world->pairs.items[active->pair], patch, body_side);
    TAC_EACH_PAIR (other, world, shape) {
        const tac_pair *pair = &world->pairs.items[other];
        int side = pair->shapes[1] == shape;
        const tac_collider *ground = &world->shapes.items[pair->shapes[!side]];
        if (other == active->pair || pair->first_patch == TAC_NONE || ground->body_type == TAC_DYNAMIC ||
            !move_together(world, ground, doubtful.ground))
            continue;
        TAC_EACH_PATCH (each, world, pair->first_patch) {
            footing floor = footing_of(world, pair, each, side);
            if (is_hidden_by(&doubtful, &floor, collider, world->bodies.items[collider->body].state.centre))
                return true;
        }
    }
    return faces_covered_side(world, shape, &doubtful);
}

static int dynamic_side(const tac_world *world, const tac_active_pair *active)
{
    return world->shapes.items[active->shapes[1]].body_type == TAC_DYNAMIC;
}

static uint32_t dynamic_shape(const tac_world *world, const tac_active_pair *active)
{
    return active->shapes[dynamic_side(world, active)];
}

static void drop_ghosts_of(tac_world *world, tac_active_pair *active, int body_side)
{
    if (world->shapes.items[active->shapes[!body_side]].solid.type == TAC_PLANE)
        return;
    /* A dropped patch keeps its link to the next. */
    TAC_EACH_PATCH (patch, world, active->first_patch)
        if (is_ghost(world, active, body_side, patch))
            tac_drop_patch(world, active, patch);
}

/* In the order of the keys, since a patch that has been dropped hides no other. */
void tac_drop_ghost_patches(tac_world *world)
{
    if (world->active.count == 0)
        return;
    tac_carver carver = carver_of(&world->scratch);
    uint8_t *grounds = carve(&carver, world->shapes.count, sizeof *grounds); /* that each is near, up to 2 */
    uint32_t *grounded = carve(&carver, world->active.count, sizeof *grounded);
    uint32_t count = 0;
    tac_active_pair *pairs = world->active.items;
    for (uint32_t i = 0; i < world->active.count; i++) {
        grounded[count] = i;
        count += pairs[i].grounded;
    }
    for (uint32_t i = 0; i < count; i++)
        grounds[dynamic_shape(world, &pairs[grounded[i]])] = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *near = &grounds[dynamic_shape(world, &pairs[grounded[i]])];
        *near = *near > 0 ? 2 : 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        tac_active_pair *active = &pairs[grounded[i]];
        if (active->rebuilt && grounds[dynamic_shape(world, active)] == 2)
            drop_ghosts_of(world, active, dynamic_side(world, active));
    }
}
