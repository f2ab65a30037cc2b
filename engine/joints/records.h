/* What a world holds of its joints. */
#pragma once

#include "state/objects.h"

/* Axes are counted from 0 here: x, y and z, then the twist and the two swings. A joint that keeps a
 * distance or follows a path has that in place of x. */
enum {
    TAC_AXIS_TWIST = 3,
    TAC_AXIS_SWING_Y = 4,
    TAC_AXIS_SWING_Z = 5,
    TAC_AXIS_CONE = 6,
    TAC_JOINT_MEASURES = 7
};

/* Sets of axes, as bits. */
enum { TAC_LINEAR_AXES = 7, TAC_ANGULAR_AXES = 7 << 3, TAC_ALL_AXES = 63 };

/* A spring, a motor and a limit on each axis, and the cone. */
enum { TAC_MOST_JOINT_ROWS = 3 * TAC_FREEDOMS + 1 };

typedef struct tac_joint_state {
    tac_id id;
    tac_id bodies[2];    /* the first is TAC_NO_ID for the world */
    tac_id input_body;   /* whose input scales its motors and springs */
    tac_vec3 anchors[2]; /* from each body's origin, in the body */
    tac_quat frames[2];  /* in each body */
    tac_fixed length;    /* that a locked distance keeps */
    tac_fixed cone;      /* 0 if it has none, like the next two */
    tac_fixed break_force, break_torque;
    tac_fixed travel; /* the twist, counting whole turns, or the distance along the path */
    uint32_t type;
    uint32_t locked; /* a set of axes */
    uint32_t collide, closed;
    tac_text name;
} tac_joint_state;

/* An impulse of a joint, in world axes and in the solver's units: see solver/joint_rows.h. */
typedef struct tac_joint_push {
    int32_t linear[3];
    int32_t torques[2][3]; /* about each centre of mass, over that body's reach */
} tac_joint_push;

/* What the solver leaves for the next tick. */
typedef struct tac_joint_impulse_state {
    tac_id joint;
    tac_joint_push held;  /* by the locked axes, in the last substep */
    tac_joint_push borne; /* by all rows, in the mean substep */
    int32_t drives[TAC_MOST_JOINT_ROWS + 1];
} tac_joint_impulse_state;

/* An axis that is not locked, and has a limit, a motor or a spring. A maximum of TAC_HUGE is none. */
typedef struct tac_joint_axis_state {
    tac_id joint;
    uint32_t axis, limited;
    tac_fixed limits[2];
    tac_fixed motor_speed, max_motor_force; /* the motor is off at a force of 0 */
    tac_fixed spring_hertz, spring_damping, spring_target, max_spring_force;
    uint32_t motor_input, spring_input;
} tac_joint_axis_state;

/* A closed path ends with its first point again. */
typedef struct tac_path_point_state {
    tac_id joint;
    uint64_t index;
    tac_vec3 position, tangent; /* in body A */
    tac_fixed distance;         /* from the first, along the chords */
} tac_path_point_state;

/* Two anchors that are held together, in the solver's formats. */
typedef struct tac_anchoring {
    int32_t levers[2][3]; /* as in tac_stated_joint, but in each body's own axes */
    int32_t metres[2];    /* Q7.24: the length that 1 stands for in each lever */
    int32_t error[3];     /* Q7.24 m: from anchor A to anchor B, less the levers' part */
    int32_t fastest_push; /* Q11.20 */
} tac_anchoring;

/* Whether a joint and its bodies are such that it can be solved as a plain ball joint. */
typedef enum tac_joint_fit { TAC_FIT_UNKNOWN, TAC_FITS_BALL, TAC_NEEDS_ROWS } tac_joint_fit;

/* What each step reads comes last. */
typedef struct tac_joint {
    tac_joint_state state;
    uint32_t next[2], previous[2]; /* in each body's list of joints */
    uint32_t bodies[2];            /* slots; the first is TAC_NONE for the world */
    uint8_t locked_count;
    uint8_t drive_count; /* the solver's rows beyond the locked axes */
    bool is_breakable;
    bool restless; /* a motor runs or an input drives it, so it cannot sleep */

    /* A cache of the solver's, which a change to the joint or to either body resets. */
    tac_joint_fit fit;
    int32_t share_b;
    tac_anchoring anchoring; /* but for the error */

    bool travels;       /* a step changes its state, and not only its impulse */
    uint64_t hashes[2]; /* of the state and the impulse */
    tac_joint_impulse_state impulse;
} tac_joint;
