#pragma once

#include <tactus/world.h>

/* A datum whose texts outlive the world or message that it came from. */
typedef struct tac_kept_datum {
    tac_datum datum;
    char *texts;
} tac_kept_datum;

/* False if memory ran out. The caller frees `texts`. */
bool tac_keep_datum(const tac_datum *datum, tac_kept_datum *kept);

/* The order in which a world lists its data: by owner, then by key. */
int tac_compare_data(const tac_datum *a, const tac_datum *b);

bool tac_values_equal(const tac_value *a, const tac_value *b);
