/* What a world holds for the sake of its events. */
#pragma once

#include "collision/broad/tree.h"
#include "state/objects.h"

typedef struct tac_meeting {
    tac_meeting_state state;       /* its type is 0 while the slot is vacant */
    uint32_t bodies[2];            /* slots, until it has ended */
    uint32_t next[2], previous[2]; /* in each body's list of meetings */
} tac_meeting;

/* A body as the solver found it. */
typedef struct tac_start {
    tac_vec3 centre;
    tac_quat rotation;
    tac_vec3 velocity, angular_velocity;
} tac_start;

typedef struct tac_kept_event {
    tac_event_type type;
    tac_pair_key key; /* as its meeting has it; an event of one body has only A */
    tac_id joint;
    tac_text name_a, name_b, joint_name;
    tac_vec3 point, normal;
    tac_fixed impulse, speed;
} tac_kept_event;

/* How much there is to watch. While all are 0, events cost nothing. */
typedef struct tac_watch_counts {
    uint32_t sensors;          /* shapes in the sensor tree */
    uint32_t reporting_shapes; /* with `events` */
    uint32_t reporting_bodies; /* with `sleep_events` */
    uint32_t overlaps;         /* meetings of that type that have not ended */
} tac_watch_counts;
