#include "control/floor.h"

#include "dynamics/body.h"

static bool can_stand_on(const tac_stride *step, const tac_footing *footing)
{
    return footing->body && dot(footing->normal, step->axes.axis[1]) >= step->walker->least_up;
}

/* Its trunk would not meet a steep slope until its feet were well into it. The edge of a step is steep to the
 * ball too, but has level ground just behind it. */
static void note_steep_face(tac_stride *step, tac_cast cast, const tac_footing *steep, tac_fixed drop)
{
    tac_vec3 normal = into_frame(&step->axes, steep->normal);
    if (is_dynamic(steep->body) || is_zero(level_part(normal)))
        return;
    tac_vec3 outward = normalise(level_part(normal));
    tac_vec3 behind = {-mul(outward.x, cast.radius) / 16, cast.radius, -mul(outward.z, cast.radius) / 16};
    cast.origin = add(steep->point, out_of_frame(&step->axes, behind));
    cast.distance = 2 * cast.radius;
    cast.radius = 0;
    const tac_footing face = tac_cast_down(step->world, &cast);
    if (face.body && !can_stand_on(step, &face))
        tac_keep_wall(&step->walls,
                      &(tac_wall){.normal = outward,
                                  .slope = normal.y,
                                  .gap = most(0, mul(drop, normal.y)),
                                  .velocity = into_frame(
                                      &step->axes, tac_footing_velocity(step->world, step->body, steep))});
}

/* How far it can rise, up to `wanted`. */
static tac_fixed headroom(const tac_stride *step, tac_cast cast, tac_fixed wanted)
{
    const tac_collider *whole = &step->world->shapes.items[step->body->first_shape];
    tac_fixed to_crown = 2 * whole->state.half_extents.y - step->walker->legs + skin_of(step->walker->radius);
    cast.direction = step->axes.axis[1];
    cast.distance = to_crown + wanted;
    cast.lightest = step->body->state.mass;
    const tac_footing ceiling = tac_cast_down(step->world, &cast);
    return ceiling.body ? ceiling.distance - to_crown : wanted;
}

/* A step that it has no room to stand on is a wall. */
static bool has_room_on(tac_stride *step, const tac_cast *cast, const tac_footing *tread, tac_fixed drop)
{
    tac_vec3 outward = level_part(into_frame(&step->axes, tread->normal));
    if (drop > -skin_of(step->walker->radius) || is_zero(outward) || headroom(step, *cast, -drop) >= -drop)
        return true;
    tac_keep_wall(&step->walls,
                  &(tac_wall){.normal = normalise(outward),
                              .velocity = into_frame(&step->axes,
                                                     tac_footing_velocity(step->world, step->body, tread))});
    return false;
}

/* Its whole capsule meets a dynamic body, and so must be lifted before it gets there. It steps onto one that
 * is heavier than itself or has a joint, and pushes the rest. */
static bool find_ledge(const tac_stride *step, tac_cast cast, const tac_footing *under, tac_floor *found)
{
    const tac_character_state *walker = step->walker;
    if (walker->ground == TAC_NO_ID || is_zero(step->wish) || !can_stand_on(step, under))
        return false;
    tac_fixed skin = skin_of(walker->radius);
    tac_cast ahead = cast;
    ahead.origin =
        add_scaled(cast.origin, out_of_frame(&step->axes, normalise(step->wish)), walker->radius + skin);
    ahead.radius = 0;
    ahead.distance = walker->legs + walker->radius + skin;
    const tac_footing ledge = tac_cast_down(step->world, &ahead);
    if (!can_stand_on(step, &ledge) || !is_dynamic(ledge.body) || ledge.body->state.has_legs ||
        (ledge.body->state.mass <= step->body->state.mass && ledge.body->first_joint == TAC_NONE))
        return false;
    tac_fixed riser = dot(subtract(ledge.point, under->point), under->normal);
    tac_fixed drop = ledge.distance - walker->legs - walker->radius;
    if (riser < 2 * skin || riser > walker->step_height || (drop < 0 && headroom(step, cast, -drop) < -drop))
        return false;
    found->footing = ledge;
    found->drop = drop;
    return true;
}

/* A ball finds edges and bridges cracks. Where it meets something steep, a ray finds the floor beside that.
 */
bool tac_find_floor(tac_stride *step, tac_fixed reach, tac_floor *found)
{
    const tac_character_state *walker = step->walker;
    tac_vec3 up = step->axes.axis[1];
    tac_fixed height = walker->legs + walker->radius;
    tac_fixed radius = walker->radius - skin_of(walker->radius);
    tac_cast cast = {.caster = step->body,
                     .origin = add_scaled(origin_of(&step->body->state), up, height),
                     .direction = negate(up),
                     .distance = height + reach + divide(radius, walker->least_up) - radius};
    const tac_footing under = tac_cast_down(step->world, &cast);
    cast.radius = radius;
    cast.distance = height - radius + reach;
    const tac_footing around = tac_cast_down(step->world, &cast);
    tac_fixed drop = around.distance + radius - height;

    if (around.body && !can_stand_on(step, &around))
        note_steep_face(step, cast, &around, drop);
    found->normal =
        can_stand_on(step, &under) ? into_frame(&step->axes, under.normal) : along_axis(1, TAC_ONE);
    bool is_ledge = find_ledge(step, cast, &under, found);
    if (is_ledge) {
        found->normal = along_axis(1, TAC_ONE);
    } else if (can_stand_on(step, &around) &&
               (has_room_on(step, &cast, &around, drop) || !can_stand_on(step, &under))) {
        found->footing = around;
        found->drop = drop;
    } else if (can_stand_on(step, &under)) {
        found->footing = under;
        found->drop = under.distance + radius - divide(radius, found->normal.y) - height;
    } else {
        return false;
    }
    found->by_contact = is_dynamic(found->footing.body) && !is_ledge;
    found->velocity = into_frame(&step->axes, tac_footing_velocity(step->world, step->body, &found->footing));
    return true;
}
