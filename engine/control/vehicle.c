/* A vehicle's tick. Its wheels are solved together against the velocity that it would end the tick with, so
 * stiff springs and tyres are stable and a braked vehicle stands on a slope. */
#include "collision/contacts/surface.h"
#include "control/tyre.h"
#include "dynamics/body.h"
#include "dynamics/hardness.h"
#include "dynamics/pushes.h"
#include "query/cast.h"
#include "spaces/spaces.h"
#include "state/directory.h"

enum { SWEEPS = 4 };

/* Wheels spare a dynamic body of less than one part in so many of the vehicle's mass, or pass through it. */
enum { LIGHT_GROUND = 4, LIGHTEST_GROUND = 100 };

/* Ground that leans more than about 75 degrees from the vehicle's up is a wall, which is left to its body. */
#define LEAST_UP (TAC_ONE / 4)

/* Past the end of its travel, a wheel pushes the vehicle back by this share in each tick. */
enum { BUMP_DIVISOR = 4 };

/* A wheel looks ahead if its ground slopes up by more than one part in this many of its travel in a tick. */
enum { STEEP_DIVISOR = 8 };

/* Keeps the products of a response in range. */
#define LARGEST_RECOIL TAC_WHOLE(2000)

typedef struct wheel_run {
    tac_wheel_state state;
    tac_tyre tyre;
    tac_footing footing;
    tac_vec3 lever, ground_velocity;
    tac_axes rows;
    tac_vec3 spins[3]; /* what a unit of impulse along each row does to the vehicle's angular velocity */
    tac_vec3 ground_responses; /* the speed that a unit of impulse along each row takes from the ground */
    tac_fixed compression;     /* with no end to its travel */
} wheel_run;

typedef struct vehicle_run {
    const tac_world *world;
    const tac_body *chassis;
    tac_axes axes, principal;
    tac_vec3 velocity, spin; /* at the end of the tick, with the impulses so far */
    tac_fixed weight;        /* its gravity */
    uint32_t count;
    wheel_run wheels[TAC_MAX_WHEELS];
} vehicle_run;

static void apply_row(vehicle_run *car, const wheel_run *wheel, int row, tac_fixed impulse)
{
    car->velocity = add_scaled(car->velocity, wheel->rows.axis[row], impulse);
    car->spin = add_scaled(car->spin, wheel->spins[row], impulse);
}

/* Whatever holds the ground up is taken to bear the last tick's impulse, so only a change moves it. A light
 * plank then carries the whole load, and is not kicked harder than it can answer. */
static void change_row(vehicle_run *car, wheel_run *wheel, int row, tac_fixed change)
{
    apply_row(car, wheel, row, change);
    tac_fixed recoil =
        within(to_fixed_saturated(wide_product(change, part(wheel->ground_responses, row))), TAC_MAX_SPEED);
    wheel->ground_velocity = add_scaled(wheel->ground_velocity, wheel->rows.axis[row], -recoil);
}

/* Each of the wheels that stand on one body meets an equal share of its mass. */
static void feel_recoil(const vehicle_run *car, wheel_run *wheel)
{
    const tac_body *ground = wheel->footing.body;
    wheel->ground_responses = TAC_ZERO;
    if (wheel->state.ground == TAC_NO_ID || !is_dynamic(ground) || ground->state.asleep)
        return;
    tac_fixed lightness = 0;
    for (uint32_t i = 0; i < car->count; i++)
        if (car->wheels[i].state.ground == wheel->state.ground)
            lightness += divide(car->chassis->state.mass, ground->state.mass);
    const tac_axes principal = principal_axes_of(ground);
    tac_vec3 lever =
        limit_length(subtract(wheel->footing.point, ground->state.centre), ground->inertia.reach);
    for (int row = 0; row < 3; row++) {
        tac_vec3 spin;
        tac_fixed response =
            least(mul(lightness, tac_response_at(ground, &principal, lever, wheel->rows.axis[row], &spin)),
                  LARGEST_RECOIL);
        *part_of(&wheel->ground_responses, row) = response;
        wheel->tyre.responses[row] += response;
    }
}

/* Over the ground, along the rows. */
static tac_vec3 velocity_of_wheel(const vehicle_run *car, const wheel_run *wheel)
{
    tac_vec3 own = add(car->velocity, limit_length(cross_saturated(car->spin, wheel->lever), TAC_MAX_SPEED));
    return within_each(into_frame(&wheel->rows, subtract(own, wheel->ground_velocity)),
                       all_axes(4 * TAC_MAX_SPEED));
}

/* The bevel of a kerb or the flank of a stone is steep for a few centimetres. Taken for a ramp, it would
 * throw the vehicle, so a face counts as no steeper than the way to where the wheel will be after this tick.
 */
static tac_vec3 slope_ahead(const vehicle_run *car, const wheel_run *wheel, tac_cast cast,
                            tac_vec3 over_ground)
{
    tac_vec3 up = car->axes.axis[1], normal = wheel->footing.normal;
    tac_vec3 stride =
        scale(add_scaled(over_ground, up, -dot(over_ground, up)), TAC_ONE / car->world->state.tick_rate);
    tac_fixed upright = dot(normal, up);
    tac_fixed promised = divide(-dot(stride, normal), upright);
    if (promised <= wheel->state.travel / STEEP_DIVISOR)
        return normal;
    cast.origin = add(cast.origin, stride);
    const tac_footing next = tac_cast_down(car->world, &cast);
    tac_fixed rise = next.body ? most(0, wheel->footing.distance - next.distance) : 0;
    if (rise >= promised - promised / 16)
        return normal;
    return normalise(
        add_scaled(scale(up, upright), add_scaled(normal, up, -upright), divide(rise, promised)));
}

/* Returns whether it is on the ground. */
static bool feel_ground(vehicle_run *car, wheel_run *wheel)
{
    const tac_body_state *body = &car->chassis->state;
    const tac_wheel_state *state = &wheel->state;
    tac_vec3 up = car->axes.axis[1];
    /* From a radius above the end of its travel, so that it still finds ground that it has sunk into. */
    tac_fixed above = state->travel + state->radius;
    tac_vec3 top = add(origin_of(body), out_of_frame(&car->axes, add(state->position, along_axis(1, above))));
    const tac_cast cast = {car->chassis, top, negate(up), 0, 2 * above, body->mass / LIGHTEST_GROUND};
    wheel->footing = tac_cast_down(car->world, &cast);
    if (!wheel->footing.body || dot(wheel->footing.normal, up) < LEAST_UP)
        return false;
    wheel->compression = above + state->radius - wheel->footing.distance;
    wheel->lever =
        limit_length(subtract(wheel->footing.point, body->centre), 4 * car->chassis->inertia.reach);
    wheel->ground_velocity = tac_footing_velocity(car->world, car->chassis, &wheel->footing);
    tac_vec3 over_ground =
        subtract(velocity_of_point(body, add(body->centre, wheel->lever)), wheel->ground_velocity);
    wheel->footing.normal = slope_ahead(car, wheel, cast, over_ground);

    tac_vec3 axle = out_of_frame(
        &car->axes, rotate(tac_rotation_by(along_axis(1, -state->steering)), along_axis(0, TAC_ONE)));
    tac_vec3 *rows = wheel->rows.axis;
    rows[TAC_OFF_GROUND] = wheel->footing.normal;
    rows[TAC_FORWARD] = normalise(cross(axle, wheel->footing.normal));
    rows[TAC_SIDEWAYS] = cross(wheel->footing.normal, rows[TAC_FORWARD]);
    for (int row = 0; row < 3; row++) {
        wheel->tyre.responses[row] =
            tac_response_at(car->chassis, &car->principal, wheel->lever, rows[row], &wheel->spins[row]);
        apply_row(car, wheel, row, part(state->impulse, row));
    }
    wheel->tyre.rolling_speed = magnitude(dot(over_ground, rows[TAC_FORWARD]));
    tac_surface room;
    wheel->tyre.friction = mul(
        state->grip,
        tac_surface_at(car->world, &wheel->footing.shape->state, wheel->footing.material, &room)->friction);
    return true;
}

static void start_wheel(vehicle_run *car, wheel_run *wheel, const tac_input *input)
{
    tac_wheel_state *state = &wheel->state;
    tac_fixed steering = mul(state->max_steering, tac_axis_to_fixed(input->axes[TAC_STEERING_AXIS]));
    state->steering +=
        within(steering - state->steering, state->steering_speed / car->world->state.tick_rate);
    wheel->tyre = tac_tyre_of(car->world, car->chassis, state, input);
    bool grounded = feel_ground(car, wheel);
    state->ground = grounded ? wheel->footing.body->state.id : TAC_NO_ID;
    state->compression = grounded ? within(wheel->compression, state->travel) : -state->travel;
    if (!grounded) {
        state->impulse = TAC_ZERO;
        state->sliding = true;
    }
}

/* A hard stop on a light body would fire the body off, and the vehicle with it. So there a wheel gives no
 * more than twice what its spring does at the end of its travel, and leaves the rest to the vehicle's own
 * shapes. */
static tac_fixed most_load(const vehicle_run *car, const wheel_run *wheel, tac_fixed full_spring)
{
    const tac_body *ground = wheel->footing.body;
    bool is_light = is_dynamic(ground) && ground->state.mass < car->chassis->state.mass / LIGHT_GROUND;
    return is_light ? least(2 * full_spring, TAC_MAX_WHEEL_IMPULSE) : TAC_MAX_WHEEL_IMPULSE;
}

/* Each spring is preloaded with an equal share of the weight, so its stiffness does not change the ride
 * height. */
static tac_fixed spring_impulse(const vehicle_run *car, const wheel_run *wheel, tac_fixed unheld)
{
    const tac_wheel_state *state = &wheel->state;
    int64_t rate = car->world->state.tick_rate;
    tac_fixed frequency = mul(2 * TAC_PI, state->spring_hertz);
    tac_fixed per_tick = frequency / rate;
    tac_fixed damping = mul(per_tick, 2 * state->spring_damping + per_tick / 2) / car->count;
    tac_fixed stiffness = mul(per_tick, frequency);
    tac_fixed push = (car->weight / rate + mul(stiffness, state->compression)) / car->count;
    tac_fixed response = wheel->tyre.responses[TAC_OFF_GROUND];
    tac_fixed spring = divide(push - mul(damping, unheld), TAC_ONE + mul(damping, response));
    tac_fixed past_end = wheel->compression - state->travel;
    tac_fixed stop = divide((past_end > 0 ? past_end / BUMP_DIVISOR : past_end) * rate - unheld, response);
    tac_fixed full_spring = (car->weight / rate + mul(stiffness, state->travel)) / car->count;
    return least(most(0, most(spring, stop)), most_load(car, wheel, full_spring));
}

static void solve_wheel(vehicle_run *car, wheel_run *wheel)
{
    tac_vec3 *impulse = &wheel->state.impulse;
    const tac_vec3 before = *impulse;
    const tac_fixed *responses = wheel->tyre.responses;
    impulse->y = spring_impulse(car, wheel,
                                velocity_of_wheel(car, wheel).y - mul(responses[TAC_OFF_GROUND], before.y));
    change_row(car, wheel, TAC_OFF_GROUND, impulse->y - before.y);
    tac_grip_ground(&wheel->tyre, &wheel->state,
                    subtract(velocity_of_wheel(car, wheel),
                             scale_each(before, (tac_vec3){responses[0], responses[1], responses[2]})));
    change_row(car, wheel, TAC_SIDEWAYS, impulse->x - before.x);
    change_row(car, wheel, TAC_FORWARD, impulse->z - before.z);
}

static void finish_wheel(const vehicle_run *car, wheel_run *wheel)
{
    const tac_world *world = car->world;
    tac_wheel_state *state = &wheel->state;
    state->rim_speed = tac_rim_speed_after(&wheel->tyre, state);
    state->angle =
        (state->angle + divide(state->rim_speed / world->state.tick_rate, state->radius)) % (2 * TAC_PI);
    state->sliding &= state->ground != TAC_NO_ID;
    if (state->ground == TAC_NO_ID)
        return;
    tac_vec3 acceleration =
        scale(out_of_frame(&wheel->rows, state->impulse), TAC_WHOLE(world->state.tick_rate));
    tac_push_at(world, car->chassis, acceleration, wheel->lever);
    const tac_body *ground = wheel->footing.body;
    tac_push *own = push_on(world, car->chassis);
    own->supports = true;
    own->keeps_awake |= ground->state.type != TAC_STATIC || wheel->tyre.drive != 0;
    if (is_dynamic(ground) && !ground->state.asleep) {
        tac_push_at(world, ground, scale(acceleration, -divide(car->chassis->state.mass, ground->state.mass)),
                    subtract(wheel->footing.point, ground->state.centre));
        push_on(world, ground)->keeps_awake = true;
        push_on(world, ground)->overloaded |= tac_outweighs(world, car->chassis, ground);
    }
}

static void drive_vehicle(tac_world *world, const tac_body *chassis, tac_run rows)
{
    const tac_body_state *body = &chassis->state;
    tac_vec3 gravity = tac_gravity_on(world, body);
    vehicle_run car;
    car.world = world;
    car.chassis = chassis;
    car.axes = tac_axes_of(body->rotation);
    car.principal = principal_axes_of(chassis);
    car.velocity = add_scaled(body->velocity, add(gravity, push_on(world, chassis)->acceleration),
                              TAC_ONE / world->state.tick_rate);
    car.spin = body->angular_velocity;
    car.weight = length(gravity);
    car.count = rows.count;
    const tac_input input = tac_world_input(world, body->id);
    for (uint32_t i = 0; i < rows.count; i++) {
        car.wheels[i].state = *(const tac_wheel_state *)tac_row_at(world, TAC_KIND_WHEEL, rows.first + i);
        start_wheel(&car, &car.wheels[i], &input);
    }
    for (uint32_t i = 0; i < rows.count; i++)
        feel_recoil(&car, &car.wheels[i]);
    /* There and back, so that neither side is favoured. */
    for (uint32_t sweep = 0; sweep < SWEEPS; sweep++)
        for (uint32_t i = 0; i < rows.count; i++) {
            wheel_run *wheel = &car.wheels[sweep % 2 ? rows.count - 1 - i : i];
            if (wheel->state.ground != TAC_NO_ID)
                solve_wheel(&car, wheel);
        }
    for (uint32_t i = 0; i < rows.count; i++) {
        finish_wheel(&car, &car.wheels[i]);
        tac_replace_row(world, TAC_KIND_WHEEL, rows.first + i, &car.wheels[i].state);
    }
}

void tac_drive_vehicles(tac_world *world)
{
    for (tac_run rows = {0, 0}; (rows.first += rows.count) < row_count(world, TAC_KIND_WHEEL);) {
        tac_id id = ((const tac_wheel_state *)tac_row_at(world, TAC_KIND_WHEEL, rows.first))->body;
        rows = tac_rows_of(world, TAC_KIND_WHEEL, id);
        const tac_body *chassis = living_body(world, id);
        if (is_dynamic(chassis) && !chassis->state.asleep)
            drive_vehicle(world, chassis, rows);
    }
}
