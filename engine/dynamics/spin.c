/* A body whose moments differ does not turn about a fixed axis. Its free motion splits into turns that
 * are each known exactly: one about its angular momentum, and one about each of its lightest and heaviest
 * axes (McLachlan, "Explicit Lie-Poisson integration and the Euler equations"). That keeps the angular
 * momentum at any rate of spin, where an implicit gyroscopic step drains it, and it is exact for a body
 * with two equal moments. */
#include "dynamics/spin.h"

/* The split is good for half a radian at a time, and a longer turn is cut into up to so many pieces. */
enum { MOST_PIECES = 16 };

tac_quat tac_turned(tac_quat rotation, tac_vec3 turn)
{
    return is_zero(turn) ? rotation : tac_renormalise(roughly_turned(rotation, turn));
}

/* A body's moments over its middle one: 1/4096 to 2. */
typedef struct moments {
    tac_vec3 ratios, inverses;
    int lightest, heaviest;
} moments;

static moments moments_of(const tac_body *body)
{
    const tac_vec3 *gyration = &body->inertia.gyration, *inverse_gyration = &body->inverse_gyration;
    moments of = {all_axes(TAC_ONE), all_axes(TAC_ONE), .lightest = 0, .heaviest = 2};
    for (int axis = 0; axis < 3; axis++) {
        if (part_at(gyration, axis) < part_at(gyration, of.lightest))
            of.lightest = axis;
        if (part_at(gyration, axis) > part_at(gyration, of.heaviest))
            of.heaviest = axis;
    }
    int middle = 3 - of.lightest - of.heaviest;
    for (int axis = 0; axis < 3; axis++) {
        if (part_at(gyration, axis) == part_at(gyration, middle))
            continue;
        tac_fixed root = mul(part_at(gyration, axis), part_at(inverse_gyration, middle));
        tac_fixed inverse_root = mul(part_at(inverse_gyration, axis), part_at(gyration, middle));
        *part_of(&of.ratios, axis) = mul(root, root);
        *part_of(&of.inverses, axis) = mul(inverse_root, inverse_root);
    }
    return of;
}

/* The body's turn so far, and two vectors that stay fixed in the world as its axes move under them. */
typedef struct tumble {
    tac_quat rotation;
    tac_vec3 swept;    /* angular momentum, summed over the tick */
    tac_vec3 momentum; /* at the end of the tick */
} tumble;

/* Turns `rotation` further about its own axes, and returns that turn as a rotation. */
static inline __attribute__((always_inline)) tac_quat turn_further(tac_quat *rotation, tac_vec3 turn)
{
    if (!is_slight(turn)) {
        tac_quat by = tac_rotation_by(turn);
        *rotation = compose(*rotation, by);
        return by;
    }
    tac_quat by = change_by(turn);
    *rotation = changed(*rotation, *rotation, by);
    by.w += TAC_ONE;
    return by;
}

static inline __attribute__((always_inline)) void turn_by_angle(tumble *body, int axis, tac_fixed angle)
{
    tac_quat turn = turn_further(&body->rotation, along_axis(axis, angle));
    tac_fixed half_sine = part(vector_part(turn), axis);
    tac_fixed sine = mul(2 * half_sine, turn.w);
    tac_fixed cosine = TAC_ONE - mul(2 * half_sine, half_sine);
    tac_vec3 *vectors[2] = {&body->swept, &body->momentum};
    for (int i = 0; i < 2; i++) {
        tac_fixed *u = part_of(vectors[i], (axis + 1) % 3);
        tac_fixed *v = part_of(vectors[i], (axis + 2) % 3);
        tac_fixed turned_u = to_fixed(wide_product(cosine, *u) + wide_product(sine, *v));
        *v = to_fixed(wide_product(cosine, *v) - wide_product(sine, *u));
        *u = turned_u;
    }
}

static void turn_about(tumble *body, int axis, tac_fixed excess, tac_fixed share)
{
    tac_fixed angle = mul(mul(excess, part_at(&body->swept, axis)), share);
    /* With the axis a constant, the products by zero fall away. */
    if (axis == 0)
        turn_by_angle(body, 0, angle);
    else if (axis == 1)
        turn_by_angle(body, 1, angle);
    else
        turn_by_angle(body, 2, angle);
}

static tac_wide energy_of(const moments *of, tac_vec3 momentum)
{
    return wide_dot(momentum, scale_each(momentum, of->inverses));
}

void tac_turn_body(tac_body *body, const tac_axes *principal, tac_vec3 turn, tac_vec3 gained)
{
    tac_body_state *state = &body->state;
    if (is_zero(turn)) {
        state->angular_velocity = add(state->angular_velocity, out_of_frame(principal, gained));
        return;
    }

    moments of = moments_of(body);
    tac_vec3 spin = add(into_frame(principal, state->angular_velocity), gained);
    tac_vec3 momentum = scale_each(spin, of.ratios);
    tumble moved = {TAC_UNTURNED, scale_each(turn, of.ratios), momentum};
    int64_t pieces = least(1 + rough_length(turn) / TAC_HALF, MOST_PIECES);
    tac_fixed share = pieces > 1 ? TAC_ONE / pieces : TAC_ONE;
    tac_fixed heavy = part_at(&of.inverses, of.heaviest) - TAC_ONE;
    tac_fixed light = part_at(&of.inverses, of.lightest) - TAC_ONE;
    for (int64_t piece = 0; piece < pieces; piece++) {
        if (heavy != 0)
            turn_about(&moved, of.heaviest, heavy, share / 2);
        if (light != 0)
            turn_about(&moved, of.lightest, light, share);
        if (heavy != 0)
            turn_about(&moved, of.heaviest, heavy, share / 2);
    }
    tac_quat about_momentum = turn_further(&moved.rotation, moved.swept);

    /* Momentum that contacts gave during the tick should stay fixed in the world too. But their levers
     * were those of the tick's start, and on a thin body the mismatch can feed the light axis with energy
     * that nothing supplied. Then that momentum turns with the body instead. */
    tac_vec3 kept = rotate(inverse(about_momentum), moved.momentum);
    tac_wide energy = energy_of(&of, moved.momentum);
    if (energy_of(&of, kept) <= energy + energy / 64)
        moved.momentum = kept;

    /* Only the change is converted back, so a steady spin is not rounded again each tick. */
    spin = add(spin, scale_each(subtract(moved.momentum, momentum), of.inverses));
    state->angular_velocity = out_of_frame(principal, rotate(moved.rotation, spin));
    tac_vec3 vector = out_of_frame(principal, vector_part(moved.rotation));
    state->rotation =
        tac_renormalise(compose((tac_quat){vector.x, vector.y, vector.z, moved.rotation.w}, state->rotation));
}
