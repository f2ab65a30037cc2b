/* The checksum is a hash of the world's own fields, seeded with the sum of one hash for each object. So
 * order does not matter, and an object that does not change costs nothing. */
#pragma once

#include "state/table.h"

uint64_t tac_hash_bytes(const void *bytes, size_t size);
uint64_t tac_hash_object(const tac_world *world, tac_kind_number kind, const void *object);

/* Bring an object's share of the sum up to date. */
void tac_rehash_body(tac_world *world, tac_body *body);
void tac_rehash_manifold(tac_world *world, tac_manifold *patch);

/* The same for all that a step may have changed: the awake bodies, and the active pairs and joints. */
void tac_rehash_awake(tac_world *world);

/* What tac_rehash_awake takes from the scratch. */
uint64_t tac_rehash_scratch_size(uint64_t objects);
