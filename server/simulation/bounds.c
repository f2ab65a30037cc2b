/* A token's bounds. They are judged from the command alone, and what cannot be is refused. A refusal never
 * reaches the world, so doubles do no harm here. */
#include <math.h>

#include <tactus/convert.h>
#include <tactus/internal/reach.h>

#include "simulation/permission.h"

static double stated_length(tac_vec3 vector)
{
    return vector.x == TAC_ABSENT ? 0 : tac_magnitude(vector);
}

static tac_status keep_within(double value, tac_fixed bound, const char *field, const char *unit,
                              tac_error *error)
{
    if (bound == TAC_UNBOUNDED || value <= tac_to_double(bound))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_FORBIDDEN, field, "your token allows %f %s at most", bound, unit);
}

static tac_status cannot_judge(const char *field, const char *bound, const char *remedy, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_FORBIDDEN, field, "your token sets %s, so %s", bound, remedy);
}

static tac_fixed bound_for(const tac_grants *grants, const char *unit)
{
    const struct {
        const char *unit;
        tac_fixed bound;
    } rows[] = {{"N", grants->max_force},
                {"N·m", grants->max_torque},
                {"N·s", grants->max_impulse},
                {"m/s", grants->max_speed},
                {"kg", grants->max_mass}};
    for (size_t i = 0; unit && i < sizeof rows / sizeof *rows; i++)
        if (strcmp(unit, rows[i].unit) == 0)
            return rows[i].bound;
    return TAC_UNBOUNDED;
}

static tac_status check_record(const tac_grants *grants, const tac_variant *variant, const void *record,
                               tac_error *error);

static tac_status check_items(const tac_grants *grants, const tac_field *field, const void *record,
                              tac_error *error)
{
    uint32_t count = 0;
    const char *item = tac_field_list(field, record, &count);
    for (uint32_t i = 0; i < count; i++, item += field->items->size)
        if (check_record(grants, tac_record_variant(field->items, item), item, error) != TAC_OK) {
            tac_error_within_item(error, field->name, i);
            return TAC_ERROR_FORBIDDEN;
        }
    return TAC_OK;
}

/* Every quantity is held to the bound of its unit, whichever op it is in. */
static tac_status check_record(const tac_grants *grants, const tac_variant *variant, const void *record,
                               tac_error *error)
{
    tac_status status = TAC_OK;
    for (const tac_field *field = variant->fields;
         field < variant->fields + variant->field_count && status == TAC_OK; field++) {
        const void *at = (const char *)record + field->offset;
        tac_fixed bound = bound_for(grants, field->unit);
        if (field->type == TAC_FIELD_LIST)
            status = check_items(grants, field, record, error);
        else if (field->type == TAC_FIELD_VECTOR && bound != TAC_UNBOUNDED)
            status =
                keep_within(stated_length(*(const tac_vec3 *)at), bound, field->name, field->unit, error);
        else if (field->type == TAC_FIELD_NUMBER && bound != TAC_UNBOUNDED)
            status = keep_within(stated_length((tac_vec3){*(const tac_fixed *)at, 0, 0}), bound, field->name,
                                 field->unit, error);
    }
    return status;
}

static bool makes_medium(const tac_command *part)
{
    return tac_record_variant(tac_command_schema(), part)->makes == TAC_MAKES_MEDIUM;
}

/* Its medium can then bring any mass to any place, or push with any force. */
static bool feeds_medium(const tac_command *part)
{
    return makes_medium(part) || part->op == TAC_SET_EMITTER || part->op == TAC_SET_INFLOW;
}

/* The field by which it could push harder than it says, or NULL. */
static const char *hidden_force(const tac_command *part)
{
    tac_fixed gravity = part->op == TAC_SPAWN      ? part->spawn.gravity_scale
                        : part->op == TAC_SET_BODY ? part->set_body.gravity_scale
                                                   : 0;
    if (gravity != TAC_ABSENT && (gravity < 0 || gravity > TAC_ONE))
        return "gravity_scale";
    if (part->op == TAC_APPLY_FORCE)
        return part->apply_force.per_mass ? "per_mass" : NULL;
    bool drives = part->op == TAC_ADD_JOINT || part->op == TAC_SET_JOINT || part->op == TAC_SPAWN_CHARACTER ||
                  part->op == TAC_SET_CHARACTER || part->op == TAC_SET_VEHICLE ||
                  part->op == TAC_POSE_RAGDOLL || part->op == TAC_SET_FIELD || part->op == TAC_EXPLODE;
    return drives || feeds_medium(part) || part->op == TAC_PIN || part->op == TAC_PUSH_MEDIUM ? "op" : NULL;
}

static const char *hidden_torque(const tac_command *part)
{
    if (part->op == TAC_APPLY_FORCE && part->apply_force.point.x != TAC_ABSENT)
        return "point";
    if (part->op == TAC_PIN && (part->pin.body.name || part->pin.body.id != TAC_NO_ID))
        return "body";
    if (part->op == TAC_APPLY_TORQUE && part->apply_torque.per_mass)
        return "per_mass";
    return part->op == TAC_ADD_JOINT || part->op == TAC_SET_JOINT || part->op == TAC_POSE_RAGDOLL ? "op"
                                                                                                  : NULL;
}

static tac_status check_hidden(const tac_grants *grants, const tac_command *part, tac_error *error)
{
    static const char remedy[] = "this is not allowed: its strength is not known beforehand";
    if (grants->max_force != TAC_UNBOUNDED && hidden_force(part))
        return cannot_judge(hidden_force(part), "max_force", remedy, error);
    if (grants->max_torque != TAC_UNBOUNDED && hidden_torque(part))
        return cannot_judge(hidden_torque(part), "max_torque", remedy, error);
    if (grants->max_impulse != TAC_UNBOUNDED && part->op == TAC_APPLY_IMPULSE && part->apply_impulse.per_mass)
        return cannot_judge("per_mass", "max_impulse", remedy, error);
    if (grants->max_mass != TAC_UNBOUNDED && part->op == TAC_SPAWN && part->spawn.mass == TAC_ABSENT)
        return cannot_judge("mass", "max_mass", "a mass must be given", error);
    return TAC_OK;
}

static tac_status check_media(const tac_grants *grants, const tac_command *part, tac_error *error)
{
    static const char remedy[] = "this is not allowed: a medium's mass and extent are not known beforehand";
    if (grants->max_mass != TAC_UNBOUNDED && feeds_medium(part))
        return cannot_judge("op", "max_mass", remedy, error);
    if (grants->max_reach != TAC_UNBOUNDED && feeds_medium(part))
        return cannot_judge("op", "max_reach", remedy, error);
    if (part->op != TAC_PUSH_MEDIUM)
        return TAC_OK;
    if (grants->max_impulse != TAC_UNBOUNDED)
        return cannot_judge("op", "max_impulse", remedy, error);
    const tac_push_medium *push = &part->push_medium;
    return keep_within(stated_length(push->velocity) + fabs(tac_to_double(push->outward_speed)),
                       grants->max_speed, push->outward_speed != 0 ? "outward_speed" : "velocity", "m/s",
                       error);
}

static double reach_of(const tac_command *part)
{
    double reach = 0;
    if (part->op == TAC_SPAWN || part->op == TAC_ADD_SHAPES) {
        const tac_add_shapes list = part->op == TAC_SPAWN
                                        ? (tac_add_shapes){part->spawn.shapes, part->spawn.shape_count}
                                        : part->add_shapes;
        for (uint32_t i = 0; i < list.shape_count; i++)
            reach = fmax(reach, tac_shape_reach(&list.shapes[i]));
    } else if (part->op == TAC_SPAWN_CHARACTER) {
        reach = tac_to_double(part->spawn_character.height);
    } else if (part->op == TAC_SPAWN_RAGDOLL) {
        const tac_spawn_ragdoll *doll = &part->spawn_ragdoll;
        reach = doll->bone_count == 0 ? tac_to_double(doll->height) : 0;
        for (const tac_bone *bone = doll->bones; bone && bone < doll->bones + doll->bone_count; bone++)
            reach = fmax(reach, fmax(stated_length(bone->from), stated_length(bone->to)) +
                                    tac_to_double(bone->radius));
    }
    return reach;
}

static tac_status check_place(const tac_grant_region *region, const tac_variant *op, const tac_command *part,
                              tac_error *error)
{
    for (const tac_field *field = op->fields; field < op->fields + op->field_count; field++) {
        if (strcmp(field->name, "space") == 0 && !tac_field_is_default(field, part))
            return cannot_judge("space", "spawn_region", "nothing may be spawned in a space", error);
        if (strcmp(field->name, "carrier") == 0 && !tac_field_is_default(field, part))
            return cannot_judge("carrier", "spawn_region", "no body may carry an emitter", error);
        if (strcmp(field->name, "position") == 0 &&
            (field->presence != TAC_OPTIONAL || !tac_field_is_default(field, part)) &&
            !tac_grant_region_holds(region,
                                    *(const tac_vec3 *)(const void *)((const char *)part + field->offset)))
            return tac_fail(error, TAC_ERROR_FORBIDDEN, "position",
                            "is outside the region in which your token lets you spawn");
    }
    return TAC_OK;
}

tac_status tac_check_bounds(const tac_grants *grants, const tac_command *part, tac_error *error)
{
    const tac_variant *op = tac_record_variant(tac_command_schema(), part);
    tac_status status = check_hidden(grants, part, error);
    if (status == TAC_OK)
        status = check_media(grants, part, error);
    if (status == TAC_OK)
        status = check_record(grants, op, part, error);
    if (status == TAC_OK && grants->max_reach != TAC_UNBOUNDED)
        status = keep_within(reach_of(part), grants->max_reach, NULL, "m from the body's origin", error);
    if (status == TAC_OK && grants->spawn_region.set &&
        (op->makes != TAC_MAKES_NOTHING || feeds_medium(part)))
        status = check_place(&grants->spawn_region, op, part, error);
    return status;
}
