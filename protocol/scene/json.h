#pragma once

#include <tactus/arena.h>
#include <tactus/node.h>

/* Parses a JSON file into a tree that lives in `arena`. Every number becomes a TAC_NODE_REAL. */
tac_status tac_parse_json(const void *bytes, size_t size, tac_arena *arena, tac_node *root, tac_error *error);
