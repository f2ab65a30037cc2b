/* A body as a medium sees it. The body has taken its tick already. Its stand-in goes over the same course
 * again in the medium's substeps, and strays from it as the medium pushes. The body is then given the
 * difference. */
#pragma once

#include "media/medium.h"

/* A point at which the body rests on something that is not dynamic. */
typedef struct tac_prop {
    tac_vec3 lever, normal; /* towards the body */
    tac_fixed friction;
} tac_prop;

enum { TAC_MOST_SUPPORTS = 2 * TAC_MAX_POINTS };

/* A velocity and an angular velocity, or a shift and a turn. */
typedef struct tac_twist {
    tac_vec3 linear, angular;
} tac_twist;

typedef struct tac_stand_in {
    const tac_body *body;
    bool yields, moves; /* it is dynamic; it does not stay just where it is */
    unsigned locks;

    /* At the end of the present substep, but for what it has been given in it. */
    tac_vec3 centre;
    tac_quat rotation;
    tac_axes principal;
    tac_twist speed; /* through the substep, with that */
    tac_twist late;  /* that */

    tac_twist course;   /* the body's mean speeds */
    tac_vec3 change;    /* of the body's velocity in the tick */
    tac_twist gained;   /* from strikes */
    tac_twist strayed;  /* by them */
    tac_twist pressing; /* in this substep, which it has yet to feel */
    tac_fixed burden;   /* the mass that presses, over its own */
    uint32_t support_count;
    tac_prop supports[TAC_MOST_SUPPORTS];
} tac_stand_in;

/* It starts where the body stood before the solve. */
tac_stand_in tac_stand_in_of(const tac_world *world, const tac_body *body);

/* Moves it by what it was given in this substep, as far as its supports let it. */
void tac_catch_up_stand_in(const tac_world *world, tac_stand_in *body, uint32_t substeps);

/* Takes it to the end of substep `index`. */
void tac_advance_stand_in(const tac_world *world, tac_stand_in *body, uint32_t index, uint32_t substeps);

/* Gives the body what its stand-in has gained, and wakes it unless that is next to nothing. */
void tac_settle_stand_in(tac_world *world, const tac_stand_in *body);

/* Of one of its points, in the world. */
tac_vec3 tac_stand_in_velocity(const tac_stand_in *body, tac_vec3 point);

/* What that point has been given in this substep. */
tac_vec3 tac_stand_in_late_velocity(const tac_stand_in *body, tac_vec3 point);

/* How much faster that point would go along a unit direction, for each m/s that a strike there gave the
 * centre. From 1 to 2^19, or 0 if it does not yield. */
tac_fixed tac_stand_in_response(const tac_stand_in *body, tac_vec3 point, tac_vec3 direction);

/* An impulse over the body's mass, as though it had come at the start of this substep. */
void tac_strike_stand_in(tac_stand_in *body, tac_vec3 point, tac_vec3 velocity);

/* A point of some mass is to gain `speed` against the body along a unit direction. Strikes the body with its
 * share, and returns the point's. */
tac_fixed tac_share_with_stand_in(tac_stand_in *body, tac_vec3 point, tac_vec3 direction, tac_fixed speed,
                                  tac_fixed mass);

/* The same for one of many points that touch it. A body with supports seems firm to each, and feels them all
 * together when it catches up. Otherwise the first points would tip a light body away from the rest. */
tac_fixed tac_press_stand_in(tac_stand_in *body, tac_vec3 point, tac_vec3 direction, tac_fixed speed,
                             tac_fixed mass);
