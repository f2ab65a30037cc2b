#include "commands/plan.h"

#include "commands/check.h"
#include "commands/rules.h"
#include "state/directory.h"
#include "state/geometries.h"

uint32_t tac_plan_steps_on(const tac_plan *plan, tac_id body, tac_op op)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->count; i++)
        count += plan->steps[i].body == body && plan->steps[i].command.op == op;
    return count;
}

static bool spawns(const tac_planned *step, tac_ref ref)
{
    const char *name = step->command.spawn.name;
    return step->command.op == TAC_SPAWN &&
           (ref.name ? name && strcmp(name, ref.name) == 0 : step->body == ref.id);
}

/* Finds the latest body to go by this name or id, even if a step despawns it. */
static bool find_latest(const tac_plan *plan, tac_ref ref, tac_planned *found)
{
    for (uint32_t i = plan->count; i-- > 0;)
        if (spawns(&plan->steps[i], ref)) {
            found->body = plan->steps[i].body;
            found->type = plan->steps[i].type;
            found->space = plan->steps[i].space;
            return true;
        }
    uint32_t slot = tac_find_body(plan->world, ref);
    if (slot == TAC_NONE)
        return false;
    found->body = plan->world->bodies.items[slot].state.id;
    found->type = (tac_body_type)plan->world->bodies.items[slot].state.type;
    found->space = plan->world->bodies.items[slot].state.space;
    return true;
}

bool tac_plan_despawns(const tac_plan *plan, tac_id body)
{
    return tac_plan_steps_on(plan, body, TAC_DESPAWN) > 0;
}

tac_status tac_require_type(const tac_planned *step, tac_body_type type, const char *action, tac_error *error)
{
    static const char *const names[] = {"dynamic", "kinematic", "static"};
    if (step->type == type)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body", "is %s, and only a %s body can %s",
                    names[step->type], names[type], action);
}

tac_status tac_check_direction(const char *field, tac_vec3 direction, tac_error *error)
{
    if (!is_zero(direction))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, field, "is zero, which points nowhere; [0, 1, 0] points up");
}

static bool find_living(const tac_plan *plan, tac_ref ref, tac_planned *found)
{
    return find_latest(plan, ref, found) && !tac_plan_despawns(plan, found->body);
}

bool tac_plan_has_body(const tac_plan *plan, tac_ref ref)
{
    tac_planned found;
    return find_living(plan, ref, &found);
}

tac_status tac_plan_find_body(const tac_plan *plan, tac_ref ref, const char *field, tac_planned *found,
                              tac_error *error)
{
    if (find_living(plan, ref, found))
        return TAC_OK;
    return ref.name ? tac_fail(error, TAC_ERROR_NOT_FOUND, field, "no body is named %q", ref.name)
                    : tac_fail(error, TAC_ERROR_NOT_FOUND, field, "no body has the id %U", ref.id);
}

tac_status tac_past_limit(tac_error *error, const char *field, const char *what, uint32_t limit,
                          const char *setting)
{
    return tac_fail(error, TAC_ERROR_LIMIT, field, "%s is limited to %u by the world's %s", what, limit,
                    setting);
}

static bool id_is_taken(const tac_plan *plan, tac_id id)
{
    for (uint32_t i = 0; i < plan->count; i++)
        if (plan->steps[i].made == id)
            return true;
    return tac_id_is_in_use(plan->world, id);
}

tac_status tac_plan_take_ids(tac_plan *plan, tac_planned *step, tac_error *error)
{
    uint32_t count = tac_command_id_count(&step->command);
    tac_id given = tac_command_id(&step->command);
    tac_status status = tac_check_given_id(given, error);
    if (status != TAC_OK)
        return status;
    uint64_t before = given != TAC_NO_ID ? tac_id_counter(given) - 1 : plan->issued;
    if (before + count > UINT32_MAX)
        return tac_fail(error, TAC_ERROR_LIMIT, "id",
                        "issuer %u has used all its ids; give one of another issuer", tac_id_issuer(given));
    for (uint32_t i = 0; given != TAC_NO_ID && i < count; i++)
        if (id_is_taken(plan, given + i))
            return tac_fail(error, TAC_ERROR_TAKEN, "id", "a body, joint or medium already has the id %U",
                            given + i);
    step->made = given != TAC_NO_ID ? given : before + 1;
    plan->issued += given != TAC_NO_ID ? 0 : count;
    return TAC_OK;
}

tac_status tac_check_position(const tac_plan *plan, tac_vec3 position, tac_error *error)
{
    tac_fixed limit = plan->world->state.max_position;
    if (position.x == TAC_ABSENT || largest_part(position) <= limit)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_LIMIT, "position", "is beyond the world's max_position of %f m", limit);
}

static tac_status plan_step(void *context, const tac_command *command, tac_error *error)
{
    tac_plan *plan = context;
    const tac_op_rules *rules = rules_of(command);
    tac_planned *step = &plan->steps[plan->count];
    *step = (tac_planned){.command = *command};
    bool has_target = command->op != TAC_SPAWN && is_named(command->body);
    tac_status status = has_target ? tac_plan_find_body(plan, command->body, "body", step, error) : TAC_OK;
    if (status == TAC_OK && rules->check)
        status = rules->check(command, error);
    if (status == TAC_OK && rules->plan)
        status = rules->plan(plan, step, error);
    plan->count++;
    return status;
}

typedef struct tally {
    const tac_world *world;
    uint64_t steps, parts;
} tally;

static tac_status count_step(void *context, const tac_command *command, tac_error *error)
{
    (void)error;
    tally *total = context;
    const tac_op_rules *rules = rules_of(command);
    total->steps++;
    total->parts += rules->part_count ? rules->part_count(total->world, command) : 0;
    return TAC_OK;
}

static void lay_out(tac_plan *plan, tac_carver *carver, tally total)
{
    plan->steps = carve(carver, total.steps, sizeof *plan->steps);
    plan->parts = carve(carver, total.parts, sizeof *plan->parts);
}

tac_status tac_make_plan(tac_world *world, const tac_command *command, tac_plan *plan, tac_error *error)
{
    *plan = (tac_plan){.world = world,
                       .materials = world->materials.count,
                       .channels = world->channels.count,
                       .profiles = world->profiles.count,
                       .hash_sum = world->hash_sum,
                       .geometry_names = world->geometry_names.count,
                       .issued = world->state.issued,
                       .living = world->by_id.count};
    tac_status status = tac_schema_check(tac_command_schema(), command, error);
    if (status != TAC_OK)
        return status;
    tally total = {.world = world};
    tac_each_command(command, count_step, &total, NULL);
    tac_carver carver = {0};
    lay_out(plan, &carver, total);
    if (!tac_scratch_reserve(&world->scratch, &world->host, carver.used))
        return tac_out_of_memory(error);

    carver = carver_of(&world->scratch);
    lay_out(plan, &carver, total);
    return tac_each_command(command, plan_step, plan, error);
}

void tac_close_plan(const tac_plan *plan, bool carried_out)
{
    tac_world *world = plan->world;
    for (uint32_t i = 0; i < plan->part_count; i++)
        tac_drop_geometry(world, plan->parts[i].geometry);
    for (uint32_t i = 0; i < plan->count; i++)
        tac_drop_geometry(world, plan->steps[i].geometry);
    if (carried_out)
        return;
    world->materials.count = plan->materials;
    world->channels.count = plan->channels;
    world->profiles.count = plan->profiles;
    world->hash_sum = plan->hash_sum;
}
