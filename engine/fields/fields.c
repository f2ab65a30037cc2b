#include "fields/fields.h"

#include "dynamics/pushes.h"
#include "fields/fluids.h"
#include "state/columns.h"

enum { GRAIN = 64 };

/* Nearer than this share of its stated distance, point gravity falls evenly to nothing. */
enum { CORE_DIVISOR = 100 };

/* clang-format off */
#define FIELD(...) COLUMN(tac_field_state, __VA_ARGS__)
static const tac_state_field field[] = {
    FIELD(1, name, NAME, ANY_NAME),
    FIELD(2, type, UINT32, TAC_DRAG, TAC_ATTRACTION),
    FIELD(3, region, UINT32, TAC_EVERYWHERE, TAC_IN_BALL),
    FIELD(4, position, FIXED, EITHER_WAY(TAC_MAX_POSITION)),
    FIELD(5, rotation, FIXED, A_ROTATION),
    FIELD(6, half_extents, FIXED, 0, TAC_MAX_POSITION),
    FIELD(7, velocity, FIXED, EITHER_WAY(TAC_MAX_SPEED)),
    FIELD(8, density, FIXED, 0, TAC_MAX_FLUID_DENSITY),
    FIELD(9, drag_coefficient, FIXED, 0, TAC_MAX_DRAG_COEFFICIENT),
    FIELD(10, linear_drag, FIXED, 0, TAC_MAX_LINEAR_DRAG),
    FIELD(11, acceleration, FIXED, EITHER_WAY(TAC_MAX_GRAVITY)),
    FIELD(12, at_distance, FIXED, TAC_MIN_DYNAMIC_SIZE, TAC_MAX_POSITION),
    FIELD(13, mass, FIXED, TAC_MIN_MASS, TAC_MAX_MASS),
    FIELD(14, min_mass, FIXED, 0, TAC_MAX_MASS),
};
/* clang-format on */

static const char *fault_of_field(const tac_world *world, const void *row)
{
    if (row_count(world, TAC_KIND_FIELD) >= world->state.max_fields)
        return "name";
    return is_unit(((const tac_field_state *)row)->rotation) ? NULL : "rotation";
}

const tac_kind tac_field_kind = {KIND(field, true, 0, 1), .fault_of = fault_of_field};

/* Where the body will be in the middle of the tick's substeps. A force that is taken there and held through
 * the tick makes a symplectic step, so an orbit neither gains energy nor loses it. */
static tac_vec3 centre_in_tick(const tac_world *world, const tac_body *body)
{
    tac_fixed time = TAC_WHOLE(world->state.substeps - 1) / 2 / substep_rate(world);
    return add_scaled(body->state.centre, body->state.velocity, time);
}

static bool feels_fields(const tac_body *body)
{
    return is_dynamic(body) && body->state.space == TAC_NO_ID;
}

static bool holds(const tac_field_state *region, tac_vec3 point)
{
    tac_vec3 offset = subtract(point, region->position);
    if (region->region != TAC_IN_BOX)
        return region->region == TAC_EVERYWHERE || is_shorter(offset, region->half_extents.x);
    tac_vec3 beyond = subtract(absolute(rotate(inverse(region->rotation), offset)), region->half_extents);
    return most(beyond.x, most(beyond.y, beyond.z)) <= 0;
}

static tac_fixed saturating_product(tac_fixed a, tac_fixed b)
{
    return to_fixed_saturated(wide_product(a, b));
}

/* By the inverse square, towards a source that gives `strength` at the field's stated distance. */
static tac_vec3 pull_towards(const tac_field_state *law, tac_vec3 offset, tac_fixed strength, tac_fixed core)
{
    if (is_zero(offset))
        return TAC_ZERO;
    tac_root distance = tac_root_of(wide_dot(offset, offset));
    tac_fixed nearness = divide(law->at_distance, most(distance.value, core));
    tac_fixed size =
        within(saturating_product(saturating_product(strength, nearness), nearness), TAC_LARGEST_PUSH);
    if (distance.value < core)
        size = mul(size, divide(distance.value, core));
    return scale(vector_over_root(offset, distance), size);
}

/* A body that attracts others. */
typedef struct source {
    const tac_body *body;
    tac_vec3 centre;
    tac_fixed strength;
} source;

typedef struct field_job {
    const tac_world *world;
    const tac_field_state *attraction;
    source *sources;
    uint32_t source_count;
} field_job;

uint64_t tac_fields_scratch_size(const tac_world *world)
{
    return row_count(world, TAC_KIND_FIELD) > 0 ? (uint64_t)world->by_id.count * sizeof(source) : 0;
}

static void attract_range(void *context, uint32_t begin, uint32_t end)
{
    const field_job *job = context;
    const tac_world *world = job->world;
    for (uint32_t i = begin; i < end; i++) {
        const tac_body *body = &world->bodies.items[world->awake.items[i]];
        tac_vec3 centre = centre_in_tick(world, body);
        if (!feels_fields(body) || !holds(job->attraction, centre))
            continue;
        tac_vec3 total = TAC_ZERO;
        for (const source *other = job->sources; other < job->sources + job->source_count; other++)
            total = within_each(
                add(total, pull_towards(job->attraction, subtract(other->centre, centre), other->strength,
                                        (body->inertia.reach + other->body->inertia.reach) / 4)),
                all_axes(TAC_LARGEST_PUSH));
        tac_push_at(world, body, total, TAC_ZERO);
    }
}

static void attract(tac_world *world, const tac_field_state *attraction)
{
    tac_carver carver = carver_of(&world->scratch);
    field_job job = {world, attraction, carve(&carver, world->by_id.count, sizeof(source)), 0};
    for (uint32_t i = 0; i < world->by_id.count; i++) {
        const tac_body *body = &world->bodies.items[world->by_id.items[i]];
        if (feels_fields(body) && body->state.mass >= attraction->min_mass &&
            holds(attraction, centre_in_tick(world, body)))
            job.sources[job.source_count++] = (source){
                body, centre_in_tick(world, body),
                divide_wide(wide_product(attraction->acceleration, body->state.mass), attraction->mass)};
    }
    run_parallel(world, attract_range, &job, world->awake.count, GRAIN);
}

static tac_vec3 point_gravity_at(const tac_field_state *law, tac_vec3 point)
{
    return limit_length(
        pull_towards(law, subtract(law->position, point), law->acceleration, law->at_distance / CORE_DIVISOR),
        TAC_MAX_GRAVITY);
}

static void apply_to_body(const tac_world *world, const tac_body *body)
{
    const tac_field_state *first = tac_row_at(world, TAC_KIND_FIELD, 0);
    const tac_field_state *end = first + row_count(world, TAC_KIND_FIELD);
    tac_vec3 centre = centre_in_tick(world, body);
    tac_vec3 gravity = world->state.gravity;
    for (const tac_field_state *each = first; each < end; each++)
        if (each->type == TAC_POINT_GRAVITY && holds(each, centre)) {
            tac_vec3 pull = point_gravity_at(each, centre);
            gravity = limit_length(add(gravity, pull), TAC_MAX_GRAVITY);
            tac_push_at(world, body, scale(pull, body->state.gravity_scale), TAC_ZERO);
        }
    for (const tac_field_state *each = first; each < end; each++)
        if (each->type == TAC_WATER)
            tac_float_body(world, body, each, centre, gravity);
        else if (each->type < TAC_WATER && holds(each, centre))
            tac_drag_body(world, body, each, TAC_ONE);
}

static void apply_range(void *context, uint32_t begin, uint32_t end)
{
    const tac_world *world = context;
    for (uint32_t i = begin; i < end; i++)
        if (feels_fields(&world->bodies.items[world->awake.items[i]]))
            apply_to_body(world, &world->bodies.items[world->awake.items[i]]);
}

void tac_apply_fields(tac_world *world)
{
    uint32_t count = row_count(world, TAC_KIND_FIELD);
    if (count > 0)
        run_parallel(world, apply_range, world, world->awake.count, GRAIN);
    for (uint32_t i = 0; i < count; i++) {
        const tac_field_state *each = tac_row_at(world, TAC_KIND_FIELD, i);
        if (each->type == TAC_ATTRACTION)
            attract(world, each);
    }
}

static tac_vec3 attraction_at(const tac_world *world, const tac_field_state *law, tac_vec3 point)
{
    tac_vec3 total = TAC_ZERO;
    for (uint32_t i = 0; i < world->by_id.count; i++) {
        const tac_body *body = &world->bodies.items[world->by_id.items[i]];
        if (!feels_fields(body) || body->state.mass < law->min_mass || !holds(law, body->state.centre))
            continue;
        tac_fixed strength = divide_wide(wide_product(law->acceleration, body->state.mass), law->mass);
        total = within_each(add(total, pull_towards(law, subtract(body->state.centre, point), strength,
                                                    body->inertia.reach / 4)),
                            all_axes(TAC_MAX_GRAVITY));
    }
    return total;
}

/* Each fluid draws the flow towards its own by its share of the drag at 1 m/s. */
static void mix_in(tac_ambience *felt, const tac_field_state *fluid)
{
    tac_fixed form_drag = mul(fluid->density, fluid->drag_coefficient) / 2;
    tac_fixed own = form_drag + fluid->linear_drag;
    if (own > 0)
        felt->flow = add_scaled(felt->flow, subtract(fluid->velocity, felt->flow),
                                divide(own, own + felt->form_drag + felt->linear_drag));
    felt->form_drag = least(felt->form_drag + form_drag, TAC_MAX_LINEAR_DRAG);
    felt->linear_drag = least(felt->linear_drag + fluid->linear_drag, TAC_MAX_LINEAR_DRAG);
    if (fluid->type == TAC_WATER)
        felt->buoyant_density = most(felt->buoyant_density, fluid->density);
}

tac_ambience tac_ambience_at(const tac_world *world, tac_vec3 point)
{
    tac_ambience felt = {.gravity = world->state.gravity};
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_FIELD); i++) {
        const tac_field_state *each = tac_row_at(world, TAC_KIND_FIELD, i);
        if (each->type == TAC_WATER ? !tac_is_under_water(each, point) : !holds(each, point))
            continue;
        if (each->type <= TAC_WATER)
            mix_in(&felt, each);
        else
            felt.gravity = limit_length(add(felt.gravity, each->type == TAC_ATTRACTION
                                                              ? attraction_at(world, each, point)
                                                              : point_gravity_at(each, point)),
                                        TAC_MAX_GRAVITY);
    }
    return felt;
}

bool tac_ambience_is_even(const tac_world *world)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_FIELD); i++) {
        const tac_field_state *each = tac_row_at(world, TAC_KIND_FIELD, i);
        if (each->type >= TAC_WATER || each->region != TAC_EVERYWHERE)
            return false;
    }
    return true;
}
