/* The keyed values of set_data. */
#pragma once

#include "state/world.h"

uint32_t tac_key_count(const tac_world *world, tac_id owner);

/* Needs room for one more datum and for the texts. */
void tac_store_datum(tac_world *world, tac_id owner, const char *key, tac_value value);
void tac_erase_data_of(tac_world *world, tac_id owner);
