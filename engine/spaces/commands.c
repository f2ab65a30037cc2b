#include "spaces/commands.h"

#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "math/angle.h"
#include "spaces/portals.h"
#include "state/directory.h"

static tac_status require_space(const tac_world *world, tac_id host, const char *field, tac_error *error)
{
    if (tac_row_of(world, TAC_KIND_SPACE, host))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_NOT_FOUND, field, "is a body with no space; set_space gives it one");
}

tac_status tac_plan_find_space(const tac_plan *plan, tac_ref host, tac_id *space, tac_error *error)
{
    tac_planned found;
    TRY(tac_plan_find_body(plan, host, "space", &found, error));
    *space = found.body;
    return require_space(plan->world, found.body, "space", error);
}

static tac_portal portal_in(const tac_set_space *set, uint32_t index)
{
    tac_portal portal;
    tac_schema_read(tac_portal_schema(), set->portals, index, &portal, NULL);
    return portal;
}

static tac_status check_set_space(const tac_command *command, tac_error *error)
{
    for (uint32_t i = 0; i < command->set_space.portal_count; i++)
        if (tac_check_direction("facing", portal_in(&command->set_space, i).facing, error) != TAC_OK) {
            tac_error_within_item(error, "portals", i);
            return TAC_ERROR_INVALID;
        }
    return TAC_OK;
}

static tac_status plan_set_space(tac_plan *plan, tac_planned *step, tac_error *error)
{
    if (step->space != TAC_NO_ID)
        return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body", "is in a space itself, and spaces do not nest");
    plan->rows[TAC_KIND_SPACE]++;
    plan->rows[TAC_KIND_PORTAL] += step->command.set_space.portal_count;
    return TAC_OK;
}

/* Its z is `facing`. */
static tac_quat rotation_facing(tac_vec3 facing)
{
    facing = normalise(facing);
    bool is_level = is_shorter((tac_vec3){facing.x, 0, facing.z}, TAC_ONE / 1000);
    tac_quat along_x = tac_frame_along(facing, along_axis(is_level ? 2 : 1, TAC_ONE));
    return tac_normalise_rotation(compose(along_x, (tac_quat){0, TAC_ONE, 0, TAC_ONE}));
}

static void set_space(tac_world *world, const tac_planned *step)
{
    const tac_set_space *set = &step->command.set_space;
    const tac_body_state *host = &living_body(world, step->body)->state;
    tac_clear_doorways(world, host->id);
    tac_erase_rows_of(world, TAC_KIND_PORTAL, host->id);
    tac_put_row(world, TAC_KIND_SPACE,
                &(tac_space_state){host->id, given_or(set->gravity, world->state.gravity), origin_of(host),
                                   host->rotation});
    for (uint32_t i = 0; i < set->portal_count; i++) {
        const tac_portal portal = portal_in(set, i);
        tac_put_row(world, TAC_KIND_PORTAL,
                    &(tac_portal_state){host->id,
                                        i,
                                        portal.position,
                                        rotation_facing(portal.facing),
                                        {portal.half_size[0], portal.half_size[1]}});
    }
    for (uint32_t i = 0; i < world->passengers.count; i++)
        if (world->bodies.items[world->passengers.items[i]].state.space == host->id)
            tac_rouse(world, world->passengers.items[i]);
}

static tac_status plan_remove_space(tac_plan *plan, tac_planned *step, tac_error *error)
{
    return require_space(plan->world, step->body, "body", error);
}

static void remove_space(tac_world *world, const tac_planned *step)
{
    tac_dissolve_space(world, step->body);
}

const tac_op_rules tac_set_space_rules = {
    .check = check_set_space, .plan = plan_set_space, .apply = set_space};
const tac_op_rules tac_remove_space_rules = {.plan = plan_remove_space, .apply = remove_space};
