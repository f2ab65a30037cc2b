/* The checks of a command that need no world and that the command table cannot state. */
#pragma once

#include <tactus/internal/schema.h>

#include "geometry/mass.h"

/* One of a list of shapes that has passed the table's checks, in this build's size. */
static inline tac_shape shape_in(const tac_shape *shapes, uint32_t index)
{
    tac_shape shape;
    tac_schema_read(tac_shape_schema(), shapes, index, &shape, NULL);
    return shape;
}

/* Refuses shapes that cannot make a body of this type. Only a dynamic body gets more than a reach. */
tac_status tac_measure_body(tac_body_type type, tac_parts shapes, tac_mass *mass, tac_error *error);

tac_status tac_check_given_id(tac_id id, tac_error *error);

/* Clears `weighable` if a shape's size is unknown until it is built or looked up. */
tac_status tac_check_shapes(tac_body_type type, const tac_shape *shapes, uint32_t count, bool *weighable,
                            tac_error *error);

/* The body keeps the radii of gyration that its shapes give it. */
tac_status tac_move_centre(tac_parts shapes, tac_vec3 centre, tac_mass *mass, tac_error *error);

/* As tac_measure_body, with a mass and a centre that may be stated, and the mass held to its range. */
tac_status tac_weigh(tac_body_type type, tac_parts shapes, tac_fixed stated_mass, tac_vec3 stated_centre,
                     tac_mass *mass, tac_error *error);

/* A batch's commands, or any other command alone. Each is given in this build's size. */
typedef tac_status tac_command_visitor(void *context, const tac_command *command, tac_error *error);
tac_status tac_each_command(const tac_command *command, tac_command_visitor *visit, void *context,
                            tac_error *error);
