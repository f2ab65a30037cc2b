/* The points and elements that a command states, or that come of cutting up a line, a sheet or a box. */
#pragma once

#include "deformables/deformable.h"

typedef struct tac_form {
    tac_medium_type type;
    const tac_spawn_deformable *spawn;
    uint32_t cuts[3]; /* cells along each axis; all 0 if it is stated point by point */
    tac_vec3 low, size;
    uint64_t point_count, element_count;
} tac_form;

/* Refuses a command that gives no form, or two. */
tac_status tac_form_of(const tac_command *command, tac_form *form, tac_error *error);

/* Into the medium's rest shape and elements, which have their lengths. */
void tac_fill_form(const tac_form *form, tac_medium *medium);
