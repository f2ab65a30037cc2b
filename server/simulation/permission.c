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

static tac_status check_part(const tac_world *world, const tac_request *request, const tac_command *part,
                             tac_error *error)
{
    if (part->op == TAC_SPAWN) {
        if (part->spawn.type != TAC_DYNAMIC && !(request->grants & TAC_GRANT_SCENERY))
            return tac_fail(error, TAC_ERROR_FORBIDDEN, "type",
                            "a static or kinematic body needs the grant \"scenery\"");
        return TAC_OK;
    }
    if (part->op == TAC_SET_POSE && !(request->grants & TAC_GRANT_TELEPORT))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "op", "set_pose needs the grant \"teleport\"");
    return check_owner(world, request->issuer, part->body, error);
}

tac_status tac_check_permission(const tac_world *world, const tac_request *request, uint64_t max_bodies,
                                tac_error *error)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(&request->command, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_status status = check_part(world, request, &parts[i], error);
        if (status != TAC_OK && request->command.op == TAC_BATCH)
            tac_error_within_item(error, "commands", i);
        if (status != TAC_OK)
            return status;
    }
    uint64_t spawns = tac_command_spawn_count(&request->command);
    if (spawns > 0 && tac_world_issued_count(world, request->issuer) + spawns > max_bodies)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "a player may have %U bodies; despawn some first",
                        max_bodies);
    return TAC_OK;
}
