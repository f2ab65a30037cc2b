/* The claim "grants". An unknown key in it is refused, since a misspelt bound would bind nobody. */
#include <tactus/internal/suggest.h>

#include "token/claims.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef tac_status grant_reader(const tac_node *node, void *place, tac_error *error);

tac_status tac_grant_by_name(const char *name, uint32_t *flag, tac_error *error)
{
    static const struct {
        const char *name;
        uint32_t flag;
    } known[] = {{"lockstep", TAC_GRANT_LOCKSTEP},       {"teleport", TAC_GRANT_TELEPORT},
                 {"scenery", TAC_GRANT_SCENERY},         {"meshes", TAC_GRANT_MESHES},
                 {"definitions", TAC_GRANT_DEFINITIONS}, {"world", TAC_GRANT_WORLD},
                 {"messages", TAC_GRANT_MESSAGES},       {"media", TAC_GRANT_MEDIA}};
    tac_suggestion suggestion = tac_suggest(name);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(name, known[i].name) == 0) {
            *flag = known[i].flag;
            return TAC_OK;
        }
        tac_suggestion_offer(&suggestion, known[i].name);
    }
    return tac_fail_unknown(error, NULL, "grant", &suggestion);
}

static tac_status read_role(const tac_node *node, void *place, tac_error *error)
{
    const char *const names[] = {
        [TAC_ROLE_PLAYER] = "player", [TAC_ROLE_BACKEND] = "backend", [TAC_ROLE_SPECTATOR] = "spectator"};
    uint32_t role = 0;
    tac_status status = tac_node_choice(node, NULL, names, COUNT_OF(names), &role, error);
    *(tac_role *)place = (tac_role)role;
    return status;
}

static tac_status read_names(const tac_node *list, tac_status (*take)(const char *, void *, tac_error *),
                             void *place, tac_error *error)
{
    tac_status status = tac_node_expect(list, TAC_NODE_LIST, NULL, error);
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++) {
        const char *name = NULL;
        status = tac_node_text(&list->items[i], NULL, &name, error);
        if (status == TAC_OK)
            status = take(name, place, error);
        if (status != TAC_OK)
            tac_error_within_item(error, "", i);
    }
    return status;
}

static tac_status allow_flag(const char *name, void *place, tac_error *error)
{
    uint32_t flag = 0;
    tac_status status = tac_grant_by_name(name, &flag, error);
    *(uint32_t *)place |= flag;
    return status;
}

static tac_status read_flags(const tac_node *node, void *place, tac_error *error)
{
    return read_names(node, allow_flag, place, error);
}

static tac_status allow_op(const char *name, void *place, tac_error *error)
{
    uint64_t *denied = place;
    const tac_schema *schema = tac_command_schema();
    tac_suggestion suggestion = tac_suggest(name);
    for (uint32_t i = 0; i < schema->variant_count; i++) {
        const tac_variant *op = &schema->variants[i];
        if (strcmp(name, op->name) == 0 && op->number < 64 * TAC_GRANT_OP_WORDS) {
            denied[op->number / 64] &= ~(UINT64_C(1) << op->number % 64);
            return TAC_OK;
        }
        tac_suggestion_offer(&suggestion, op->name);
    }
    return tac_fail_unknown(error, NULL, "op", &suggestion);
}

static tac_status read_ops(const tac_node *node, void *place, tac_error *error)
{
    memset(place, 0xFF, TAC_GRANT_OP_WORDS * sizeof(uint64_t));
    return read_names(node, allow_op, place, error);
}

static tac_status read_bound(const tac_node *node, void *place, tac_error *error)
{
    return tac_node_number(node, NULL, 0, TAC_WHOLE(2000000000), place, error);
}

/* These have the ranges of the server's limits that they stand for. */
static tac_status read_rate(const tac_node *node, void *place, tac_error *error)
{
    return tac_node_whole(node, NULL, 1, 1000000, place, error);
}

static tac_status read_quota(const tac_node *node, void *place, tac_error *error)
{
    return tac_node_whole(node, NULL, 0, 1 << 24, place, error);
}

static tac_status read_corner(const tac_node *region, const char *field, tac_vec3 *corner, tac_error *error)
{
    const tac_fixed edge = TAC_WHOLE(1000000);
    const tac_node *node = tac_node_find(region, field);
    if (!node || node->type != TAC_NODE_LIST || node->count != 3)
        return tac_node_mismatch(node, field, "[x, y, z]", error);
    tac_fixed *parts[] = {&corner->x, &corner->y, &corner->z};
    tac_status status = TAC_OK;
    for (size_t i = 0; status == TAC_OK && i < COUNT_OF(parts); i++)
        status = tac_node_number(&node->items[i], field, -edge, edge, parts[i], error);
    return status;
}

static tac_status read_region(const tac_node *node, void *place, tac_error *error)
{
    static const char *const corners[] = {"min", "max"};
    tac_grant_region *region = place;
    region->set = true;
    tac_status status = tac_node_check_keys(node, corners, COUNT_OF(corners), error);
    if (status == TAC_OK)
        status = read_corner(node, "min", &region->min, error);
    if (status == TAC_OK)
        status = read_corner(node, "max", &region->max, error);
    if (status == TAC_OK && !tac_grant_region_holds(region, region->min))
        return tac_fail(error, TAC_ERROR_INVALID, "min", "must not be past \"max\" on any axis");
    return status;
}

#define GRANT(name, reader)                              \
    {                                                    \
#name, reader, offsetof(tac_claims, grants.name) \
    }

static const struct {
    const char *name;
    grant_reader *read;
    size_t offset;
} fields[] = {
    {"role", read_role, offsetof(tac_claims, role)},
    {"allow", read_flags, offsetof(tac_claims, grants.flags)},
    {"ops", read_ops, offsetof(tac_claims, grants.denied_ops)},
    GRANT(max_force, read_bound),
    GRANT(max_torque, read_bound),
    GRANT(max_impulse, read_bound),
    GRANT(max_speed, read_bound),
    GRANT(max_mass, read_bound),
    GRANT(max_reach, read_bound),
    GRANT(spawn_region, read_region),
    GRANT(command_rate, read_rate),
    GRANT(command_burst, read_rate),
    GRANT(max_bodies, read_quota),
    GRANT(view_radius, read_bound),
    GRANT(view_region, read_region),
};

static tac_status read_fields(const tac_node *map, tac_claims *claims, tac_error *error)
{
    const char *names[COUNT_OF(fields)];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        names[i] = fields[i].name;
    tac_status status = tac_node_check_keys(map, names, COUNT_OF(names), error);
    for (size_t i = 0; status == TAC_OK && i < COUNT_OF(fields); i++) {
        const tac_node *node = tac_claim_find(map, names[i]);
        status = node ? fields[i].read(node, (char *)claims + fields[i].offset, error) : TAC_OK;
        if (status != TAC_OK)
            tac_error_within(error, names[i]);
    }
    return status;
}

tac_status tac_claims_read_grants(const tac_node *map, tac_claims *claims, tac_error *error)
{
    tac_status status = read_fields(map, claims, error);
    if (status != TAC_OK)
        return status;
    claims->has_flags = tac_claim_find(map, "allow") != NULL;
    if (claims->grants.flags & TAC_GRANT_LOCKSTEP && tac_grants_limit_view(&claims->grants))
        return tac_fail(
            error, TAC_ERROR_INVALID, "allow",
            "\"lockstep\" shows the whole world, so it cannot go with view_radius or view_region");
    for (size_t i = 0; claims->role == TAC_ROLE_BACKEND && i < COUNT_OF(fields); i++)
        if (fields[i].read != read_role && tac_claim_find(map, fields[i].name))
            return tac_fail(error, TAC_ERROR_INVALID, fields[i].name,
                            "does not bind a backend, which may do anything");
    return TAC_OK;
}
