/* A tyre's force rises evenly with its slip, up to the friction limit at `peak_slip`, and past that it slides
 * with a share of the limit. Slip is a share of the rolling speed, so a tyre at rest holds like a contact. */
#include "control/tyre.h"

#include "commands/limits.h"

/* Keeps the products of a wheel's terms in range. */
#define MOST_LIGHTNESS TAC_WHOLE(100000)

/* The drive fades over the last quarter of the top speed. */
enum { FADE = 4 };

static tac_fixed impulse_of(const tac_world *world, const tac_body *chassis, const tac_wheel_state *wheel,
                            tac_fixed torque)
{
    return within(divide(divide(torque / world->state.tick_rate, chassis->state.mass), wheel->radius),
                  TAC_MAX_WHEEL_IMPULSE);
}

tac_tyre tac_tyre_of(const tac_world *world, const tac_body *chassis, const tac_wheel_state *wheel,
                     const tac_input *input)
{
    tac_fixed throttle = tac_axis_to_fixed(input->axes[TAC_THROTTLE_AXIS]);
    tac_fixed room = TAC_ONE - divide(with_sign_of(wheel->rim_speed, throttle), wheel->top_speed);
    tac_fixed drive = mul(mul(wheel->drive_torque, throttle), most(0, least(FADE * room, TAC_ONE)));
    tac_fixed brake = most(mul(wheel->brake_torque, tac_axis_to_fixed(input->axes[TAC_BRAKE_AXIS])),
                           input->buttons & TAC_HANDBRAKE_BUTTON ? wheel->handbrake_torque : 0);
    /* A wheel is a disc, whose rim has half its mass to move. */
    return (tac_tyre){.lightness = least(divide(chassis->state.mass, wheel->mass / 2), MOST_LIGHTNESS),
                      .drive = impulse_of(world, chassis, wheel, drive),
                      .brake = impulse_of(world, chassis, wheel, brake)};
}

/* Its rim speed under a forward impulse if nothing braked it, and how much of that the brakes can take. */
static tac_fixed unbraked_speed(const tac_tyre *tyre, const tac_wheel_state *wheel, tac_fixed forward)
{
    return wheel->rim_speed + mul(tyre->drive - within(forward, TAC_MAX_WHEEL_IMPULSE), tyre->lightness);
}

static tac_fixed braking_of(const tac_tyre *tyre, const tac_wheel_state *wheel)
{
    return mul(tyre->brake + mul(wheel->rolling_resistance, wheel->impulse.y), tyre->lightness);
}

tac_fixed tac_rim_speed_after(const tac_tyre *tyre, const tac_wheel_state *wheel)
{
    tac_fixed speed = unbraked_speed(tyre, wheel, wheel->impulse.z);
    speed -= within(speed, braking_of(tyre, wheel));
    /* A light wheel that spins would pass the top speed within one tick. */
    return within(speed, tyre->drive != 0 && wheel->sliding
                             ? most(wheel->top_speed, magnitude(wheel->rim_speed))
                             : TAC_MAX_SPEED);
}

void tac_grip_ground(const tac_tyre *tyre, tac_wheel_state *wheel, tac_vec3 unheld)
{
    tac_fixed limit = least(mul(tyre->friction, wheel->impulse.y), TAC_MAX_WHEEL_IMPULSE);
    tac_fixed give =
        limit > 0 ? least(divide(mul(tyre->rolling_speed, wheel->peak_slip), limit), MOST_LIGHTNESS) : 0;
    tac_fixed response = tyre->responses[TAC_FORWARD] + give;
    /* First as if the brakes held the wheel still. If they cannot, they drag against the way that it turns.
     */
    tac_vec3 wanted = {divide(-unheld.x, tyre->responses[TAC_SIDEWAYS] + give), 0,
                       divide(-unheld.z, response)};
    tac_fixed turning = unbraked_speed(tyre, wheel, within(wanted.z, limit));
    tac_fixed braking = braking_of(tyre, wheel);
    if (magnitude(turning) > braking)
        wanted.z = divide(unbraked_speed(tyre, wheel, 0) - with_sign_of(braking, turning) - unheld.z,
                          response + tyre->lightness);
    wheel->sliding = !is_shorter(wanted, limit + 1);
    if (wheel->sliding)
        wanted = limit_length(wanted, mul(limit, wheel->sliding_grip));
    wheel->impulse.x = wanted.x;
    wheel->impulse.z = wanted.z;
}
