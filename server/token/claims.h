#pragma once

#include <tactus/internal/node.h>
#include <tactus/internal/token.h>

/* `claims` starts at its default. Its ticket is left alone if there is no "jti". */
tac_status tac_claims_read(const tac_node *payload, tac_claims *claims, tac_error *error);
tac_status tac_claims_check_audience(const tac_node *payload, const char *audience, tac_error *error);

/* In grants.c: the claim "grants". */
tac_status tac_claims_read_grants(const tac_node *map, tac_claims *claims, tac_error *error);

/* NULL if it is absent or null, as some libraries write an unset field. */
static inline const tac_node *tac_claim_find(const tac_node *map, const char *name)
{
    const tac_node *node = tac_node_find(map, name);
    return node && node->type != TAC_NODE_NIL ? node : NULL;
}
