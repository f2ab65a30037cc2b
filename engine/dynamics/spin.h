/* How a body's rotation follows from its spin. */
#pragma once

#include "state/world.h"

/* A turn whose parts are under a quarter of a radian changes a rotation so little that all the products fit
 * 64 bits. */
static inline bool is_slight(tac_vec3 turn)
{
    return (magnitude(turn.x) | magnitude(turn.y) | magnitude(turn.z)) < TAC_ONE / 4;
}

/* The rotation by a slight turn, less one. The series are good to the last bit but one. */
static inline tac_quat change_by(tac_vec3 turn)
{
    int64_t square = round_off(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z, 32);
    int64_t fourth = square * square >> 32;
    int64_t sine = TAC_HALF - round_off(square * (TAC_ONE / 48) -
                                            fourth * (TAC_ONE / 3840 - (square * (TAC_ONE / 645120) >> 32)),
                                        32);
    return (tac_quat){
        round_off(turn.x * sine, 32), round_off(turn.y * sine, 32), round_off(turn.z * sine, 32),
        round_off(fourth * (TAC_ONE / 384 - (square * (TAC_ONE / 46080) >> 32)) - square * (TAC_ONE / 8),
                  32)};
}

/* `q` plus the product of `a` and `b`, one of which is such a change. */
static inline tac_quat changed(tac_quat q, tac_quat a, tac_quat b)
{
    return (tac_quat){q.x + round_off(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, 32),
                      q.y + round_off(a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z, 32),
                      q.z + round_off(a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, 32),
                      q.w + round_off(a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, 32)};
}

/* As tac_turned, but left a few steps from unit length. */
static inline tac_quat roughly_turned(tac_quat rotation, tac_vec3 turn)
{
    return is_slight(turn) ? changed(rotation, change_by(turn), rotation)
                           : compose(tac_rotation_by(turn), rotation);
}

/* `rotation` after a further `turn`, in the world. */
tac_quat tac_turned(tac_quat rotation, tac_vec3 turn);

/* Whether a body with these radii of gyration turns about a fixed axis, as a ball does. */
static inline bool is_round(tac_vec3 gyration)
{
    return gyration.x == gyration.y && gyration.y == gyration.z;
}

/* For any other body: ends a tick in which the body's angular velocity rose by `gained` and summed to `turn`,
 * both about the `principal` axes that it began the tick with. */
void tac_turn_body(tac_body *body, const tac_axes *principal, tac_vec3 turn, tac_vec3 gained);
