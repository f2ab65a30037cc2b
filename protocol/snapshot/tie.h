/* A joint as snapshots carry it: enough to draw it from the poses of its bodies. */
#pragma once

#include "snapshot/words.h"

typedef struct tac_tie {
    tac_id id;
    tac_joint_type type;
    char *name;          /* its holder frees it; NULL if it has none */
    tac_id bodies[2];    /* A, which is TAC_NO_ID for the world, and B */
    tac_vec3 anchors[2]; /* each in the frame of its body */
    uint32_t hash;       /* for the view checksum; its holder sets it */
} tac_tie;

/* False if memory ran out. `name` may be NULL. */
bool tac_tie_set_name(tac_tie *tie, const char *name);

/* Between the frame of a body with this position and rotation, and the world. */
tac_vec3 tac_anchor_in_world(const tac_fixed pose[TAC_POSE_WORDS], tac_vec3 point);
tac_vec3 tac_anchor_in_body(const tac_fixed pose[TAC_POSE_WORDS], tac_vec3 point);

/* Appends its map, or only its id if it has gone. */
void tac_tie_write(tac_buffer *out, tac_spelling spelling, const tac_tie *tie, bool gone);

/* Reads a compact one. Its type is 0 if it has gone. A failure leaves nothing to free. */
tac_status tac_tie_read(const tac_node *map, tac_tie *tie, tac_error *error);

/* The name that a command's field gives to one of its choices. */
const char *tac_choice_name(tac_op op, size_t offset, uint32_t choice);
