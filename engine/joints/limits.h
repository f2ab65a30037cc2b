/* The ranges of what a joint states. */
#pragma once

#include "commands/limits.h"

#define TAC_MAX_JOINT_FORCE TAC_WHOLE(1000000000)
#define TAC_MAX_MOTOR_SPEED TAC_WHOLE(100000)
#define TAC_MAX_SPRING_HERTZ TAC_WHOLE(1000)
#define TAC_MAX_SPRING_DAMPING TAC_WHOLE(100)

/* Past this, in radians, the twist of a swung body is ill defined. */
#define TAC_WIDEST_SWING TAC_FRACTION(5, 2)

#define TAC_SHORTEST_CHORD TAC_FRACTION(1, 1000)
#define TAC_LONGEST_PATH TAC_WHOLE(10000000)

/* A joint that has gone round for this many radians or metres starts counting again. */
#define TAC_LONGEST_TRAVEL TAC_WHOLE(100000000)

enum { TAC_MAX_PATH_POINTS = 4096 };
