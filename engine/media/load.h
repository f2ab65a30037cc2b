/* Media in a saved world, which may come from anyone. */
#pragma once

#include "media/arrays.h"
#include "state/saved_reader.h"

/* Reads the numbers that follow an array's row. */
tac_status tac_load_numbers(tac_world *world, tac_section_reader *section, const tac_array_state *row,
                            tac_error *error);

/* Once every row has been read. */
tac_status tac_complete_loaded_media(tac_world *world, tac_error *error);

/* For a type's `complete`: fails with TAC_ERROR_DAMAGED, naming the array or field. */
tac_status tac_refuse_medium(const char *field, tac_error *error);

/* The same unless an array has just so many numbers. */
tac_status tac_require_length(const tac_medium *medium, uint32_t number, uint64_t length, tac_error *error);
