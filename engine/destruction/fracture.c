#include "destruction/fracture.h"

#include "commands/check.h"
#include "destruction/breakables.h"
#include "destruction/cutting.h"
#include "dynamics/body.h"
#include "dynamics/remodel.h"
#include "events/notices.h"
#include "fields/fluids.h"
#include "state/channels.h"
#include "state/directory.h"
#include "state/geometries.h"

/* A piece as the body that it will be. */
typedef struct fragment {
    tac_part shape;
    tac_mass mass;
    tac_body_state state;
} fragment;

tac_status tac_check_cuttable(const tac_world *world, const tac_body *body, tac_error *error)
{
    bool has_solid = false;
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = &world->shapes.items[slot];
        if (!takes_up_room(body, shape))
            continue;
        if (!can_be_cut(&shape->solid))
            return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body",
                            "cannot fracture: its shape %u is a plane, mesh or height field, or too large "
                            "for a dynamic body",
                            shape->state.index);
        has_solid = true;
    }
    return has_solid
               ? TAC_OK
               : tac_fail(error, TAC_ERROR_WRONG_TYPE, "body", "cannot fracture: it has no solid shape");
}

tac_fixed tac_mass_when_broken(const tac_world *world, const tac_body *body)
{
    if (is_dynamic(body))
        return body->state.mass;
    tac_fixed by_density = 0;
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = &world->shapes.items[slot];
        const tac_part whole = {shape->state, shape->solid.geometry};
        if (takes_up_room(body, shape) && can_be_cut(&shape->solid))
            by_density = least(by_density + least(tac_mass_of((tac_parts){&whole, 1}).mass, TAC_MAX_MASS),
                               TAC_MAX_MASS);
    }
    return most(number_or(tac_stated_mass_of(world, &body->state).mass, by_density), TAC_MIN_MASS);
}

/* Its origin is at its centre of mass, and it is turned as the body was. */
static tac_status weigh_piece(const tac_body_state *body, const tac_piece *piece, fragment *made,
                              tac_error *error)
{
    tac_shape_state *shape = &made->shape.state;
    *shape = *piece->from;
    shape->type = TAC_HULL;
    shape->half_extents = TAC_ZERO;
    shape->radius = 0;
    shape->position = negate(piece->hull->centre);
    shape->rotation = TAC_UNTURNED;
    shape->geometry = piece->hull->hash;
    if (shape->responses.channel == usual_channel((tac_body_type)body->type, false))
        shape->responses.channel = usual_channel(TAC_DYNAMIC, false);
    made->shape.geometry = piece->hull;
    if (tac_measure_body(TAC_DYNAMIC, (tac_parts){&made->shape, 1}, &made->mass, NULL) != TAC_OK)
        return tac_fail(error, TAC_ERROR_LIMIT, "pieces",
                        "leaves one too large for a dynamic body; ask for more");
    tac_vec3 centre = add(origin_of(body), rotate(body->rotation, piece->hull->centre));
    made->state = (tac_body_state){.centre = centre,
                                   .rotation = body->rotation,
                                   .velocity = velocity_of_point(body, centre),
                                   .angular_velocity = body->angular_velocity,
                                   .local_centre = made->mass.centre,
                                   .gravity_scale = body->gravity_scale,
                                   .linear_damping = body->linear_damping,
                                   .angular_damping = body->angular_damping,
                                   .type = TAC_DYNAMIC,
                                   .shape_count = 1,
                                   .locks = body->has_legs ? 0 : body->locks,
                                   .space = body->space};
    return TAC_OK;
}

/* The pieces of a round shape are a little smaller than it, and a stated centre of mass is not theirs. So
 * their masses are scaled to the body's, and their velocities shifted to give its momentum. */
static void share_out(const tac_world *world, const tac_body *body, tac_vec3 blow, fragment *made,
                      uint32_t count)
{
    tac_wide by_density = 0;
    for (uint32_t i = 0; i < count; i++)
        by_density += made[i].mass.mass + 1;
    tac_fixed whole = tac_mass_when_broken(world, body);
    tac_fixed left = whole;
    tac_vec3 mean_velocity = TAC_ZERO;
    for (uint32_t i = 0; i < count; i++) {
        tac_fixed mass =
            i + 1 < count ? (tac_fixed)(wide_product(whole, made[i].mass.mass + 1) / by_density) : left;
        left -= mass;
        made[i].state.mass = most(mass, TAC_MIN_MASS);
        made[i].state.stated = TAC_STATED_MASS;
        mean_velocity = add_scaled(mean_velocity, made[i].state.velocity, divide(mass, whole));
    }
    tac_vec3 shift = is_dynamic(body) ? subtract(body->state.velocity, mean_velocity)
                                      : divide_limited(blow, whole, TAC_MAX_SPEED);
    for (uint32_t i = 0; i < count; i++) {
        made[i].state.velocity = add(made[i].state.velocity, shift);
        tac_limit_speeds(world, &made[i].state, made[i].mass.inertia.reach);
    }
}

static tac_id next_fragment_id(tac_world *world)
{
    for (;;) {
        const tac_ref ref = {tac_make_id(TAC_MAX_ISSUER, (uint32_t)++world->state.fragments), NULL};
        if (!tac_id_is_in_use(world, ref.id))
            return ref.id;
    }
}

static void replace_body(tac_world *world, tac_id id, fragment *made, uint32_t count)
{
    tac_text name = living_body(world, id)->state.name;
    tac_remove_body(world, find_id(world, id));
    for (fragment *piece = made; piece < made + count; piece++) {
        const tac_geometry *known = tac_find_geometry(world, piece->shape.state.geometry);
        if (known) {
            piece->shape.geometry = known;
        } else {
            tac_retain_geometry(piece->shape.geometry);
            tac_admit_geometry(world, piece->shape.geometry);
        }
        piece->state.id = next_fragment_id(world);
        tac_add_body(world, &piece->state, (tac_parts){&piece->shape, 1}, &piece->mass.inertia);
        tac_post_notice(world,
                        (tac_notice_state){
                            .type = TAC_EVENT_FRACTURED, .body = id, .other = piece->state.id, .name = name});
    }
}

static tac_status make_fragments(tac_world *world, tac_id id, const tac_pieces *pieces, tac_vec3 blow,
                                 tac_error *error)
{
    uint32_t count = pieces->count;
    uint64_t objects = (uint64_t)world->by_id.count + joint_count(world);
    if (count == 0)
        return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body",
                        "cannot fracture: its shapes are all under 2 cm across");
    if (world->by_id.count - 1 + count > world->state.max_bodies ||
        world->state.fragments + objects + count > UINT32_MAX)
        return tac_past_limit(error, "pieces", "the number of bodies", world->state.max_bodies, "max_bodies");
    if (!tac_scratch_reserve(&world->scratch, &world->host, count * sizeof(fragment)))
        return tac_out_of_memory(error);
    fragment *made = (fragment *)carver_of(&world->scratch).memory;
    for (uint32_t i = 0; i < count; i++)
        TRY(weigh_piece(&living_body(world, id)->state, &pieces->items[i], &made[i], error));
    share_out(world, living_body(world, id), blow, made, count);
    if (!tac_reserve_bodies(world, count, count) || !tac_reserve_joints(world, count) ||
        !TAC_RESERVE(&world->host, world->geometries, (uint64_t)world->geometries.count + count))
        return tac_out_of_memory(error);
    replace_body(world, id, made, count);
    return TAC_OK;
}

tac_status tac_fracture_body(tac_world *world, tac_id id, const tac_fracture *how, tac_vec3 blow,
                             tac_error *error)
{
    TRY(tac_check_cuttable(world, living_body(world, id), error));
    tac_pieces pieces = {0};
    tac_status status = tac_cut_body(world, living_body(world, id), how, &pieces, error);
    if (status == TAC_OK)
        status = make_fragments(world, id, &pieces, blow, error);
    tac_release_pieces(world, &pieces);
    return status;
}
