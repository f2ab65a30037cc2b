#include "simulation/permission.h"

#include <tactus/internal/search.h>

#include "simulation/holds.h"

/* A player may have one medium for every so many bodies, or part of that. */
enum { BODIES_FOR_A_MEDIUM = 64 };

static tac_status require(uint32_t grants, uint32_t grant, const char *field, const char *what,
                          tac_error *error)
{
    static const char *const names[] = {
        [TAC_GRANT_TELEPORT] = "teleport", [TAC_GRANT_SCENERY] = "scenery",
        [TAC_GRANT_MESHES] = "meshes",     [TAC_GRANT_DEFINITIONS] = "definitions",
        [TAC_GRANT_WORLD] = "world",       [TAC_GRANT_MEDIA] = "media"};
    if ((grants & grant) == grant)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_FORBIDDEN, field, "%s needs the grant %q", what, names[grant]);
}

static bool is_given(tac_ref ref)
{
    return ref.name || ref.id != TAC_NO_ID;
}

static tac_status check_meshes(uint32_t grants, const tac_variant *op, const tac_command *part,
                               tac_error *error)
{
    for (const tac_field *field = op->fields; field < op->fields + op->field_count; field++) {
        uint32_t count = 0;
        bool has_shapes = field->items == tac_shape_schema() || field->items == tac_geometry_schema();
        const tac_shape *shapes = has_shapes ? tac_field_list(field, part, &count) : NULL;
        for (uint32_t i = 0; i < count; i++) {
            bool is_mesh = shapes[i].type == TAC_MESH || shapes[i].type == TAC_HEIGHT_FIELD;
            if (!is_mesh ||
                require(grants, TAC_GRANT_MESHES, "type", "a mesh or height field", error) == TAC_OK)
                continue;
            if (field->type == TAC_FIELD_LIST)
                tac_error_within_item(error, field->name, i);
            else
                tac_error_within(error, field->name);
            return TAC_ERROR_FORBIDDEN;
        }
    }
    return TAC_OK;
}

/* The field by which it makes something that others cannot push aside, or NULL. */
static const char *immovable_by(const tac_command *part)
{
    if (part->op == TAC_SPAWN && part->spawn.type != TAC_DYNAMIC)
        return "type";
    if (part->op == TAC_SET_BODY && part->set_body.type > TAC_TO_DYNAMIC)
        return "type";
    if ((part->op == TAC_SPAWN && part->spawn.lock_position > TAC_LOCK_NONE) ||
        (part->op == TAC_SET_BODY && part->set_body.lock_position > TAC_LOCK_NONE))
        return "lock_position";
    if (part->op == TAC_ADD_JOINT && !is_given(part->add_joint.body_a) &&
        part->add_joint.type != TAC_JOINT_TARGET)
        return "body_a";
    return NULL;
}

static tac_status check_grants(const tac_grants *grants, const tac_command *part, tac_error *error)
{
    static const uint32_t needed[] = {[TAC_PRIVILEGE_TELEPORT] = TAC_GRANT_TELEPORT,
                                      [TAC_PRIVILEGE_SCENERY] = TAC_GRANT_SCENERY,
                                      [TAC_PRIVILEGE_DEFINITIONS] = TAC_GRANT_DEFINITIONS,
                                      [TAC_PRIVILEGE_WORLD] = TAC_GRANT_WORLD,
                                      [TAC_PRIVILEGE_MEDIA] = TAC_GRANT_MEDIA};
    const tac_variant *op = tac_record_variant(tac_command_schema(), part);
    if (!tac_grants_allow_op(grants, part->op))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "op", "your token does not allow %s", op->name);
    tac_status status = check_meshes(grants->flags, op, part, error);
    if (status == TAC_OK)
        status = require(grants->flags, needed[op->privilege], "op", op->name, error);
    if (status == TAC_OK && immovable_by(part))
        status = require(grants->flags, TAC_GRANT_SCENERY, immovable_by(part),
                         "a body that is static, kinematic, locked or pinned to the world", error);
    if (status == TAC_OK && part->op == TAC_SET_BODY &&
        (is_given(part->set_body.space) || part->set_body.leave_space))
        status =
            require(grants->flags, TAC_GRANT_TELEPORT, part->set_body.leave_space ? "leave_space" : "space",
                    "moving between spaces", error);
    return status == TAC_OK ? tac_check_bounds(grants, part, error) : status;
}

typedef struct claimant {
    const tac_world *world;
    const tac_loans *loans;
    uint32_t issuer, grants;
} claimant;

/* Another's pins may not be moved or removed, so it must go by a key of its own and name no point. */
static tac_status check_hold(const claimant *who, const char *key, uint32_t point, tac_error *error)
{
    if (!tac_is_hold_key(key, who->issuer))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "key",
                        "in another's medium it must be \"%u/0\" to \"%u/9\"", who->issuer, who->issuer);
    if (point != TAC_NO_POINT)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "point", "cannot be given in another's medium");
    return TAC_OK;
}

static bool is_handling(const tac_command *part)
{
    return part->op == TAC_PUSH_MEDIUM || part->op == TAC_PIN || part->op == TAC_UNPIN;
}

static tac_status check_handling(const claimant *who, const tac_command *part, tac_error *error)
{
    tac_status status =
        require(who->grants, TAC_GRANT_MEDIA, "medium", "pushing or holding another's medium", error);
    if (status != TAC_OK || part->op == TAC_PUSH_MEDIUM)
        return status;
    return part->op == TAC_PIN ? check_hold(who, part->pin.key, part->pin.point, error)
                               : check_hold(who, part->unpin.key, part->unpin.point, error);
}

/* A name that nothing has is left to the world: it refuses it, unless an earlier item of the same batch makes
 * that object, which is then the player's own. */
static tac_status check_owner(const claimant *who, const tac_command *part, const tac_field *field,
                              tac_error *error)
{
    static const char *const kinds[] = {
        [TAC_OBJECT_BODY] = "body", [TAC_OBJECT_JOINT] = "joint", [TAC_OBJECT_MEDIUM] = "medium"};
    const tac_ref ref = *(const tac_ref *)(const void *)((const char *)part + field->offset);
    tac_id id = ref.name ? tac_world_resolve(who->world, field->refers, ref) : ref.id;
    if (id == TAC_NO_ID || tac_id_issuer(id) == who->issuer ||
        tac_loans_access(who->loans, id, who->issuer) == TAC_ACCESS_COMMANDS)
        return TAC_OK;
    if (field->refers == TAC_OBJECT_MEDIUM && is_handling(part))
        return check_handling(who, part, error);
    const char *kind = kinds[field->refers];
    return ref.name ? tac_fail(error, TAC_ERROR_FORBIDDEN, field->name, "%s %q is not yours", kind, ref.name)
                    : tac_fail(error, TAC_ERROR_FORBIDDEN, field->name, "%s %U is not yours", kind, id);
}

/* Anybody's space may be entered, as anybody's ground may be stood on. */
static tac_status check_owners(const claimant *who, const tac_command *part, tac_error *error)
{
    if (part->op == TAC_SET_DATA && !is_given(part->body))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "body", "only a backend may set the world's data");
    const tac_variant *op = tac_record_variant(tac_command_schema(), part);
    tac_status status = TAC_OK;
    for (const tac_field *field = op->fields; field < op->fields + op->field_count && status == TAC_OK;
         field++)
        if (field->type == TAC_FIELD_REF && strcmp(field->name, "space") != 0)
            status = check_owner(who, part, field, error);
    return status;
}

/* Without a claimant, only the grants are checked. */
static tac_status check_parts(const claimant *who, const tac_request *request, tac_error *error)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(&request->command, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_status status = check_grants(&request->grants, &parts[i], error);
        if (status == TAC_OK && who)
            status = check_owners(who, &parts[i], error);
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

/* Joints are listed by rising id. */
static uint32_t joints_before(const tac_world *world, uint32_t issuer)
{
    uint32_t low = 0;
    tac_joint_info info = {.size = sizeof info};
    TAC_LOWER_BOUND(low, tac_world_joint_count(world),
                    tac_world_joint_at(world, middle, &info) && tac_id_issuer(info.id) < issuer);
    return low;
}

static uint32_t media_of(const tac_world *world, uint32_t issuer)
{
    uint32_t count = 0;
    tac_medium_info info = tac_medium_info_default();
    for (uint32_t i = 0; tac_world_medium_at(world, i, &info); i++)
        count += tac_id_issuer(info.id) == issuer;
    return count;
}

static tac_status check_quota(const tac_world *world, const tac_request *request, uint64_t most,
                              tac_error *error)
{
    uint32_t count = 0, issuer = request->issuer;
    const tac_command *parts = tac_command_parts(&request->command, &count);
    uint64_t bodies = 0, joints = 0, media = 0,
             most_media = (most + BODIES_FOR_A_MEDIUM - 1) / BODIES_FOR_A_MEDIUM;
    for (uint32_t i = 0; i < count; i++) {
        /* An assembly has one joint fewer than bodies. */
        uint32_t ids = tac_command_id_count(&parts[i]);
        tac_product makes = tac_record_variant(tac_command_schema(), &parts[i])->makes;
        uint32_t its_bodies = makes == TAC_MAKES_JOINT ? 0 : (ids + 1) / 2;
        *(makes == TAC_MAKES_MEDIUM ? &media : &bodies) += its_bodies;
        joints += ids - its_bodies;
    }
    if (media > 0 && media_of(world, issuer) + media > most_media)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "a player may have %U media; despawn some first",
                        most_media);
    if (bodies > 0 && tac_world_issued_count(world, issuer) + bodies > most)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "a player may have %U bodies; despawn some first",
                        most);
    if (joints > 0 && joints_before(world, issuer + 1) - joints_before(world, issuer) + joints > 2 * most)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "a player may have %U joints; remove some first",
                        2 * most);
    return TAC_OK;
}

tac_status tac_check_permission(const tac_world *world, const tac_loans *loans, const tac_request *request,
                                uint64_t max_bodies, tac_error *error)
{
    tac_status status =
        check_parts(&(claimant){world, loans, request->issuer, request->grants.flags}, request, error);
    return status == TAC_OK
               ? check_quota(world, request, tac_grant_or(request->grants.max_bodies, max_bodies), error)
               : status;
}
