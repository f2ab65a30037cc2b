#include "simulation/permission.h"

#include <tactus/server.h>

/* A name that no body has is left to the world: it refuses it, unless an earlier item of the same batch
 * spawns that body, which is then the player's own. */
static tac_status check_owner(const tac_world *world, uint32_t issuer, tac_ref body, tac_error *error)
{
    if (!body.name && body.id == TAC_NO_ID)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "body", "only a backend may set the world's data");
    if (!body.name && tac_id_issuer(body.id) != issuer)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "body", "body %U is not yours", body.id);
    tac_body_info info = tac_body_info_default();
    if (body.name && tac_world_find_body(world, body, &info) && tac_id_issuer(info.id) != issuer)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "body", "body %q is not yours", body.name);
    return TAC_OK;
}

static tac_status require(uint32_t grants, uint32_t grant, const char *field, const char *what,
                          const char *name, tac_error *error)
{
    return grants & grant ? TAC_OK
                          : tac_fail(error, TAC_ERROR_FORBIDDEN, field, "%s needs the grant %q", what, name);
}

static tac_status check_shape(uint32_t grants, const tac_shape *shape, tac_error *error)
{
    if (shape->type != TAC_MESH && shape->type != TAC_HEIGHT_FIELD)
        return TAC_OK;
    return require(grants, TAC_GRANT_MESHES, "type", "a mesh or height field", "meshes", error);
}

static tac_status check_spawn(uint32_t grants, const tac_spawn *spawn, tac_error *error)
{
    for (uint32_t i = 0; i < spawn->shape_count; i++)
        if (check_shape(grants, &spawn->shapes[i], error) != TAC_OK) {
            tac_error_within_item(error, "shapes", i);
            return TAC_ERROR_FORBIDDEN;
        }
    if (spawn->type == TAC_DYNAMIC)
        return TAC_OK;
    return require(grants, TAC_GRANT_SCENERY, "type", "a static or kinematic body", "scenery", error);
}

static bool is_definition(tac_op op)
{
    return op == TAC_DEFINE_GEOMETRY || op == TAC_REMOVE_GEOMETRY || op == TAC_DEFINE_MATERIAL ||
           op == TAC_DEFINE_CHANNEL || op == TAC_DEFINE_PROFILE;
}

static tac_status check_grants(uint32_t grants, const tac_command *part, tac_error *error)
{
    const char *op = tac_record_variant(tac_command_schema(), part)->name;
    if (part->op == TAC_SPAWN)
        return check_spawn(grants, &part->spawn, error);
    if (part->op == TAC_SET_POSE)
        return require(grants, TAC_GRANT_TELEPORT, "op", op, "teleport", error);
    if (part->op == TAC_DEFINE_GEOMETRY &&
        check_shape(grants, part->define_geometry.shape, error) != TAC_OK) {
        tac_error_within(error, "shape");
        return TAC_ERROR_FORBIDDEN;
    }
    return is_definition(part->op) ? require(grants, TAC_GRANT_DEFINITIONS, "op", op, "definitions", error)
                                   : TAC_OK;
}

/* Without a world, only the grants are checked. */
static tac_status check_parts(const tac_world *world, const tac_request *request, tac_error *error)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(&request->command, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_status status = check_grants(request->grants, &parts[i], error);
        if (status == TAC_OK && world && parts[i].op != TAC_SPAWN && !is_definition(parts[i].op))
            status = check_owner(world, request->issuer, parts[i].body, error);
        if (status != TAC_OK && request->command.op == TAC_BATCH)
            tac_error_within_item(error, "commands", i);
        if (status != TAC_OK)
            return status;
    }
    return TAC_OK;
}

tac_status tac_check_grants(const tac_request *request, tac_error *error)
{
    return check_parts(NULL, request, error);
}

tac_status tac_check_permission(const tac_world *world, const tac_request *request, uint64_t max_bodies,
                                tac_error *error)
{
    tac_status status = check_parts(world, request, error);
    if (status != TAC_OK)
        return status;
    uint64_t spawns = tac_command_spawn_count(&request->command);
    if (spawns > 0 && tac_world_issued_count(world, request->issuer) + spawns > max_bodies)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "a player may have %U bodies; despawn some first",
                        max_bodies);
    return TAC_OK;
}
