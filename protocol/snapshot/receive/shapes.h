/* Shapes as snapshots show them, which may come from a server of a later release. */
#pragma once

#include <tactus/internal/codec.h>

/* As tac_record_decode, of a compact shape or geometry, but it skips the fields and choices that this release
 * lacks. A shape of a later type keeps its number, and the fields that every shape has. */
tac_status tac_read_shown_shape(const tac_schema *schema, const tac_node *map, tac_arena *arena,
                                tac_shape *shape, tac_error *error);
