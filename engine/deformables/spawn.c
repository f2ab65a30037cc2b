/* The ops that spawn a rope, a cloth and a soft body. */
#include "deformables/spawn.h"
#include "deformables/constraints.h"
#include "deformables/form.h"
#include "deformables/pins.h"
#include "deformables/skin.h"
#include "media/commands.h"

enum { USUAL_SUBSTEP_RATE = 600, MOST_SKIN_TRIANGLES_A_VERTEX = 8 };

#define LARGEST_MEASURE TAC_WHOLE(1000000)

/* In edges: just short of half a square's diagonal, which leaves no gap for another layer to cross by. */
#define CLOSED_RADIUS TAC_FRACTION(11, 16)

/* What a type has when its command says nothing. */
typedef struct usual_stuff {
    tac_fixed density; /* kg/m, kg/m² or kg/m³ */
    tac_fixed radius_in_edges;
} usual_stuff;

static const usual_stuff usual[] = {[2] = {TAC_FRACTION(1, 5), TAC_ONE / 2},
                                    [3] = {TAC_FRACTION(1, 5), TAC_ONE / 2},
                                    [4] = {TAC_WHOLE(1000), TAC_ONE / 32}};

/* Its length, area or volume, and the mean of each element's shortest edge. */
static tac_fixed measure_of(const tac_medium *medium, tac_fixed *edge)
{
    uint32_t corners = corners_of(medium->state.type);
    tac_fixed total = 0, edges = 0;
    for (uint32_t i = 0; i < element_count_of(medium); i++) {
        const uint32_t *element = element_at(medium, i);
        tac_vec3 sides[4];
        tac_fixed shortest = TAC_LONGEST_EDGE;
        for (uint32_t j = 0; j < corners; j++) {
            sides[j] =
                subtract(rest_point(medium, element[(j + 1) % corners]), rest_point(medium, element[j]));
            shortest = least(shortest, length(sides[j]));
        }
        edges += shortest;
        total += corners == 2   ? shortest
                 : corners == 3 ? length(cross(sides[0], sides[1])) / 2
                                : tac_rest_volume(medium, element) / 6;
        total = least(total, LARGEST_MEASURE);
    }
    *edge = edges / most(element_count_of(medium), 1);
    return total;
}

static tac_deformable_state stuff_of(const tac_world *world, const tac_medium *medium,
                                     const tac_spawn_deformable *spawn)
{
    uint32_t corners = corners_of(medium->state.type), rate = world->state.tick_rate;
    bool is_solid = corners == 4, collides = !is_solid && spawn->self_collision;
    tac_fixed edge = 0, measure = measure_of(medium, &edge);
    tac_fixed lightest = TAC_LIGHTEST_POINT * point_count_of(medium);
    tac_fixed radius = mul(edge, collides ? CLOSED_RADIUS : usual[corners].radius_in_edges);
    tac_deformable_state own = {
        .medium = medium->state.id,
        .mass = number_or(spawn->mass, most(lightest, least(mul(measure, usual[corners].density),
                                                            TAC_MAX_DEFORMABLE_MASS))),
        .volume = is_solid ? measure : 0,
        .edge = edge,
        .radius = number_or(spawn->radius, least(most(radius, TAC_MIN_DIMENSION), TAC_MAX_POINT_RADIUS)),
        .friction = spawn->friction,
        .damping = spawn->damping,
        .compliance = spawn->compliance,
        .bend_compliance = is_solid ? 0 : spawn->bend_compliance,
        .volume_compliance = is_solid ? spawn->volume_compliance : 0,
        .tear = is_solid ? 0 : number_or(spawn->tear, 0),
        .substeps = spawn->substeps > 0 ? spawn->substeps : (USUAL_SUBSTEP_RATE + rate - 1) / rate,
        .self_collision = collides,
        .has_skin = is_solid && spawn->skin_count > 0,
        .corners = (uint8_t)corners};
    own.tethers = !is_solid && switched(spawn->tethers, own.compliance == 0 && own.tear == 0);

    /* A solid meets the air with a cube's side, by the mean of its box's. */
    tac_vec3 size = subtract(medium->state.high, medium->state.low);
    tac_fixed breadth = most((size.x + size.y + size.z) / 3, TAC_SHORTEST_EDGE);
    own.area = least(corners == 2   ? mul(measure, 2 * own.radius)
                     : corners == 3 ? measure
                                    : divide(measure, breadth),
                     LARGEST_MEASURE);
    return own;
}

static tac_status check_stuff(const tac_world *world, const tac_medium *medium,
                              const tac_deformable_state *own, tac_error *error)
{
    uint32_t rate = world->state.tick_rate;
    if (own->substeps * rate < TAC_MIN_SUBSTEP_RATE)
        return tac_fail(error, TAC_ERROR_INVALID, "substeps",
                        "%u at a tick_rate of %u is under %u a second; leave it out for 600", own->substeps,
                        rate, (uint32_t)TAC_MIN_SUBSTEP_RATE);
    if (point_mass_of(own, medium) < TAC_LIGHTEST_POINT)
        return tac_fail(error, TAC_ERROR_INVALID, "mass", "leaves each of %u points under 0.1 mg",
                        point_count_of(medium));
    return TAC_OK;
}

static void place_points(tac_medium *medium, const tac_spawn_deformable *spawn)
{
    const tac_axes turned = tac_axes_of(tac_normalise_rotation(spawn->rotation));
    for (uint32_t i = 0; i < point_count_of(medium); i++) {
        put_point(medium->arrays[TAC_DEFORMABLE_POINTS].items + 3 * (size_t)i,
                  out_of_frame(&turned, rest_point(medium, i)));
        put_velocity(medium->arrays[TAC_DEFORMABLE_VELOCITIES].items + 3 * (size_t)i, spawn->velocity);
    }
}

static tac_status pin_to_world(tac_world *world, const tac_medium *medium, const tac_spawn_deformable *spawn,
                               tac_error *error)
{
    uint32_t count = point_count_of(medium);
    if (!tac_reserve_rows(world, TAC_KIND_PIN, (uint64_t)least(spawn->pinned_count, count)) ||
        !tac_scratch_reserve(&world->scratch, &world->host, count))
        return tac_out_of_memory(error);
    uint8_t *is_pinned = memset(carver_of(&world->scratch).memory, 0, count);
    for (uint32_t i = 0; i < spawn->pinned_count; i++) {
        uint32_t point = spawn->pinned[i];
        if (point >= count) {
            tac_fail(error, TAC_ERROR_INVALID, "", "is %u, but there are %u points", point, count);
            tac_error_within_item(error, "pinned", i);
            return TAC_ERROR_INVALID;
        }
        is_pinned[point] = true;
    }

    /* In order, or each row would move all the others. */
    for (uint32_t point = 0; point < count; point++)
        if (is_pinned[point])
            tac_put_row(world, TAC_KIND_PIN,
                        &(tac_pin_state){.medium = medium->state.id,
                                         .point = point,
                                         .anchor = add(medium->state.origin, present_point(medium, point))});
    return TAC_OK;
}

static tac_status build(tac_world *world, tac_medium *medium, const tac_command *command, tac_error *error)
{
    tac_form form;
    TRY(tac_form_of(command, &form, error));
    bool room =
        tac_size_array(world, medium, TAC_DEFORMABLE_ELEMENTS, form.element_count * corners_of(form.type), 0);
    for (uint32_t number = TAC_DEFORMABLE_POINTS; number <= TAC_DEFORMABLE_REST; number++)
        room = room && tac_size_array(world, medium, number, 3 * form.point_count, 0);
    if (!room)
        return tac_out_of_memory(error);
    tac_fill_form(&form, medium);
    TRY(tac_check_elements(medium, error));
    place_points(medium, form.spawn);

    tac_bound_deformable(&(tac_deformable_state){0}, medium);
    const tac_deformable_state own = stuff_of(world, medium, form.spawn);
    TRY(check_stuff(world, medium, &own, error));
    tac_put_row(world, TAC_KIND_DEFORMABLE, &own);
    tac_bound_deformable(&own, medium);
    TRY(pin_to_world(world, medium, form.spawn, error));
    if (form.type == TAC_MEDIUM_SOFT_BODY)
        TRY(tac_find_outer_faces(world, medium, error));
    if (own.has_skin)
        TRY(tac_bind_skin(world, medium, form.spawn, error));
    return tac_derive_deformable(world, medium, error);
}

static uint32_t skin_count_of(const tac_command *command)
{
    return command->op == TAC_SPAWN_SOFT_BODY ? command->spawn_soft_body.skin_count : 0;
}

static tac_status check_spawn(const tac_command *command, tac_error *error)
{
    uint64_t triangles =
        command->op == TAC_SPAWN_SOFT_BODY ? command->spawn_soft_body.skin_triangle_count : 0;
    if ((triangles > 0) != (skin_count_of(command) > 0) ||
        triangles > MOST_SKIN_TRIANGLES_A_VERTEX * (uint64_t)skin_count_of(command))
        return tac_fail(error, TAC_ERROR_INVALID, "skin_triangles",
                        "has %U for a skin of %u vertices; give both, with at most %u for each", triangles,
                        skin_count_of(command), (uint32_t)MOST_SKIN_TRIANGLES_A_VERTEX);
    tac_form form;
    return tac_form_of(command, &form, error);
}

static tac_status spawn(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    tac_form form;
    TRY(tac_form_of(command, &form, error));
    const tac_medium_order order = {form.type, &form.spawn->head, form.point_count + skin_count_of(command),
                                    0, build};
    return tac_spawn_medium(world, command, &order, made, error);
}

const tac_op_rules tac_spawn_deformable_rules = {.check = check_spawn, .perform = spawn};
