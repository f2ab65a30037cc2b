#include "commands/plan_shapes.h"

#include "commands/check.h"
#include "commands/resolve.h"
#include "commands/stated.h"
#include "state/geometries.h"

const tac_geometry *tac_plan_find_geometry(const tac_plan *plan, const char *name)
{
    for (uint32_t i = plan->count; i-- > 0;) {
        const tac_planned *step = &plan->steps[i];
        if (step->geometry && strcmp(step->command.define_geometry.name, name) == 0)
            return step->geometry;
        if (step->command.op == TAC_REMOVE_GEOMETRY && strcmp(step->command.remove_geometry.name, name) == 0)
            return NULL;
    }
    return tac_find_named_geometry(plan->world, name);
}

tac_status tac_plan_hold_geometry(const tac_plan *plan, const tac_shape *shape, const tac_geometry **held,
                                  tac_error *error)
{
    const tac_geometry *geometry = NULL;
    if (shape->type == TAC_GEOMETRY) {
        geometry = tac_plan_find_geometry(plan, shape->geometry);
        if (!geometry)
            return tac_refuse_geometry_name("geometry", shape->geometry, error);
    } else if (holds_geometry(shape)) {
        tac_status status = tac_resolve_geometry(plan->world, shape, &geometry, error);
        if (status != TAC_OK)
            return status;
        if (tac_find_geometry(plan->world, geometry->hash))
            tac_release_geometry(geometry);
        else if (!tac_admit_geometry(plan->world, geometry))
            return tac_out_of_memory(error);
    }
    tac_use_geometry(plan->world, geometry);
    *held = geometry;
    return TAC_OK;
}

tac_status tac_plan_parts(tac_plan *plan, const tac_shape *shapes, uint32_t count, tac_body_type type,
                          tac_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        tac_shape shape = shape_in(shapes, i);
        const tac_geometry *geometry = NULL;
        tac_status status = tac_plan_hold_geometry(plan, &shape, &geometry, error);
        if (status == TAC_OK)
            status = tac_resolve_part(plan->world, &shape, geometry, type, &plan->parts[plan->part_count++],
                                      error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "shapes", i);
            return status;
        }
    }
    return TAC_OK;
}
