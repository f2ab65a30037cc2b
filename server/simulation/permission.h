/* What a player may command. The command table says what each op makes, names and needs leave for. */
#pragma once

#include "simulation/loans.h"
#include "simulation/request.h"

/* Whether a player may run this command on the world as it stands. Names can change hands between
 * ticks, so this is judged just before the command is applied. */
tac_status tac_check_permission(const tac_world *world, const tac_loans *loans, const tac_request *request,
                                uint64_t max_bodies, tac_error *error);

/* The part of that which needs no world, so that nothing is built for a command that will be forbidden. */
tac_status tac_check_grants(const tac_request *request, tac_error *error);

/* Whether one command, which is no batch, keeps within the bounds of these grants. */
tac_status tac_check_bounds(const tac_grants *grants, const tac_command *part, tac_error *error);
