/* The checks of a command that need no world and that the command table cannot state. */
#pragma once

#include "geometry/mass.h"

/* The shapes of a spawn that has passed the table's checks. */
tac_shape_list tac_shapes_of(const tac_spawn *spawn);

/* Refuses shapes that cannot make a body of this type. Only a dynamic body gets more than a reach. */
tac_status tac_measure_body(tac_body_type type, tac_shape_list shapes, tac_mass *mass, tac_error *error);

/* Also gives what the body would weigh, with a stated mass taken into account. */
tac_status tac_check_spawn(const tac_spawn *spawn, tac_mass *mass, tac_error *error);

/* A batch's commands, or any other command alone. Each is given in this build's size. */
typedef tac_status tac_command_visitor(void *context, const tac_command *command, tac_error *error);
tac_status tac_each_command(const tac_command *command, tac_command_visitor *visit, void *context,
                            tac_error *error);
