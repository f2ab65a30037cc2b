#include "commands/plan.h"

#include "collision/broad/broad_phase.h"
#include "commands/check.h"
#include "commands/plan_shapes.h"
#include "commands/rules.h"
#include "dynamics/forces.h"
#include "spaces/commands.h"
#include "spaces/spaces.h"
#include "state/data.h"
#include "state/directory.h"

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

/* Bodies of the world count as they stand before the batch. */
static uint32_t crowd_at(const tac_plan *plan, tac_vec3 point)
{
    uint32_t crowd = tac_dynamic_bodies_over(plan->world, point);
    for (uint32_t i = 0; i < plan->count; i++) {
        const tac_planned *step = &plan->steps[i];
        crowd += step->command.op == TAC_SPAWN && step->type == TAC_DYNAMIC &&
                 is_shorter(subtract(point, step->centre), step->mass.inertia.reach);
    }
    return crowd;
}

static tac_status check_room_to_spawn(const tac_plan *plan, const tac_planned *step, tac_error *error)
{
    const tac_world_state *limits = &plan->world->state;
    const tac_spawn *spawn = &step->command.spawn;
    tac_planned other;
    if (spawn->name && find_living(plan, (tac_ref){TAC_NO_ID, spawn->name}, &other))
        return tac_fail(error, TAC_ERROR_TAKEN, "name", "a body is already named %q", spawn->name);
    if (plan->living >= limits->max_bodies)
        return tac_past_limit(error, "op", "the number of bodies", limits->max_bodies, "max_bodies");
    if (step->type == TAC_DYNAMIC && crowd_at(plan, step->centre) >= limits->max_crowding)
        return tac_past_limit(error, "position", "the number of dynamic bodies over one spawn point",
                              limits->max_crowding, "max_crowding");
    return tac_check_position(plan, spawn->position, error);
}

static tac_status plan_spawn(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_spawn *spawn = &step->command.spawn;
    uint32_t most_shapes = plan->world->state.max_shapes_per_body;
    if (spawn->shape_count > most_shapes)
        return tac_past_limit(error, "shapes", "the number of a body's shapes", most_shapes,
                              "max_shapes_per_body");
    step->parts = (tac_parts){plan->parts + plan->part_count, spawn->shape_count};
    tac_status status = tac_check_spawn(spawn, error);
    if (status == TAC_OK && is_named(spawn->space))
        status = tac_plan_find_space(plan, spawn->space, &step->space, error);
    if (status == TAC_OK)
        status = tac_plan_parts(plan, spawn->shapes, spawn->shape_count, spawn->type, error);
    if (status == TAC_OK)
        status = tac_weigh(spawn->type, step->parts, spawn->mass, spawn->centre_of_mass, &step->mass, error);
    if (status != TAC_OK)
        return status;
    step->type = spawn->type;
    step->centre = add(spawn->position, rotate(tac_normalise_rotation(spawn->rotation), step->mass.centre));
    step->centre = tac_point_from_space(plan->world, step->space, step->centre);
    status = tac_plan_take_ids(plan, step, error);
    if (status == TAC_OK)
        status = check_room_to_spawn(plan, step, error);
    if (status != TAC_OK)
        return status;

    step->body = step->made;
    plan->living++;
    plan->bodies++;
    plan->shapes += spawn->shape_count;
    plan->text_bytes += spawn->name ? strlen(spawn->name) + 1 : 0;
    return TAC_OK;
}

static tac_status plan_set_data(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_set_data *set = &step->command.set_data;
    int64_t keys = tac_key_count(plan->world, step->body);
    bool exists = tac_world_data(plan->world, step->body, set->key).type != TAC_VALUE_NONE;
    for (uint32_t i = 0; i < plan->count; i++) {
        const tac_planned *earlier = &plan->steps[i];
        if (earlier->command.op != TAC_SET_DATA || earlier->body != step->body)
            continue;
        keys += earlier->keys_added;
        if (strcmp(earlier->command.set_data.key, set->key) == 0)
            exists = earlier->command.set_data.value.type != TAC_VALUE_NONE;
    }

    uint32_t limit = plan->world->state.max_keys_per_owner;
    step->keys_added = (set->value.type != TAC_VALUE_NONE) - exists;
    if (keys + step->keys_added > limit)
        return tac_past_limit(error, "key", "the number of keys on one owner", limit, "max_keys_per_owner");
    plan->data++;
    plan->text_bytes +=
        strlen(set->key) + 2 + (set->value.type == TAC_VALUE_TEXT ? strlen(set->value.text) : 0);
    return TAC_OK;
}

static tac_status plan_op(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_op_rules *rules = rules_of(&step->command);
    if (rules) {
        tac_status status = rules->check ? rules->check(&step->command, error) : TAC_OK;
        return status == TAC_OK && rules->plan ? rules->plan(plan, step, error) : status;
    }
    switch (step->command.op) {
    case TAC_SPAWN:
        return plan_spawn(plan, step, error);
    case TAC_DESPAWN:
        plan->living--;
        break;
    case TAC_SET_VELOCITY:
        if (step->type == TAC_STATIC)
            return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body",
                            "is static; a kinematic body can have a velocity");
        break;
    case TAC_SET_POSE:
        return tac_check_position(plan, step->command.set_pose.position, error);
    case TAC_SET_DATA:
        return plan_set_data(plan, step, error);
    case TAC_DEFINE_GEOMETRY:
    case TAC_REMOVE_GEOMETRY:
    case TAC_DEFINE_MATERIAL:
    case TAC_DEFINE_CHANNEL:
    case TAC_DEFINE_PROFILE:
        return tac_plan_definition(plan, step, error);
    default:
        break;
    }
    return TAC_OK;
}

static tac_status plan_step(void *context, const tac_command *command, tac_error *error)
{
    tac_plan *plan = context;
    tac_planned *step = &plan->steps[plan->count];
    *step = (tac_planned){.command = *command};
    bool has_target = command->op != TAC_SPAWN && is_named(command->body);
    tac_status status = has_target ? tac_plan_find_body(plan, command->body, "body", step, error) : TAC_OK;
    if (status == TAC_OK)
        status = plan_op(plan, step, error);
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
    total->parts += rules && rules->part_count ? rules->part_count(total->world, command) : 0;
    total->parts += command->op == TAC_SPAWN ? command->spawn.shape_count : 0;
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
