/* Any op, drawn field by field from the command table. */
#include "engine/state/random_commands.h"
#include "state/rows.h"

typedef struct drawing {
    const tac_world *world;
    bool extreme;
    drawn_records *room;
} drawing;

static tac_fixed draw_within(const drawing *from, const tac_field *field)
{
    bool is_strength = field->max >= TAC_WHOLE(100000000) && field->min >= 0;
    real value = random_between(field->min < 0 ? -2 : 0, 2) * (is_strength ? 100 : 1);
    if (from->extreme && one_in(8))
        return one_in(2) ? field->min : field->max;
    if (from->extreme && one_in(8))
        value = random_size(STEP, real_of(field->max)) * (value < 0 ? -1 : 1);
    return fixed_of(fmaxl(real_of(field->min), fminl(value, real_of(field->max))));
}

/* The owner of a row of some kind, or any body. */
static tac_id draw_owner(const tac_world *world, tac_kind_number kind)
{
    if (kind != TAC_KIND_BODY && row_count(world, kind) > 0)
        return *(const tac_id *)tac_row_at(world, kind, random_below(row_count(world, kind)));
    tac_body_info body = tac_body_info_default();
    return tac_world_body_at(world, random_below(tac_world_body_count(world) + 1), &body) ? body.id : 999;
}

static tac_id draw_id(const tac_world *world, const tac_field *field, uint32_t op)
{
    tac_joint_info joint = tac_joint_info_default();
    if (field->refers == TAC_OBJECT_JOINT)
        return tac_world_joint_at(world, random_below(tac_world_joint_count(world) + 1), &joint) ? joint.id
                                                                                                 : 999;
    if (field->refers == TAC_OBJECT_MEDIUM)
        return draw_owner(world, TAC_KIND_MEDIUM);
    if (strcmp(field->name, "space") == 0 || op == TAC_REMOVE_SPACE)
        return draw_owner(world, TAC_KIND_SPACE);
    if (op == TAC_POSE_RAGDOLL || op == TAC_DESPAWN_RAGDOLL)
        return draw_owner(world, TAC_KIND_BONE);
    if (op == TAC_SET_CHARACTER || (op == TAC_SET_INPUT && one_in(2)))
        return draw_owner(world, one_in(2) ? TAC_KIND_CHARACTER : TAC_KIND_WHEEL);
    return draw_owner(world, TAC_KIND_BODY);
}

static void draw_record(const drawing *from, const tac_schema *schema, uint32_t number, void *record);

static void draw_list(const drawing *from, const tac_field *field, void *record)
{
    uint32_t count = 1 + random_below(MOST_DRAWN);
    for (uint32_t i = 0; i < count; i++)
        draw_record(from, field->items, TAC_SPHERE + random_below(3),
                    from->room->items.bytes + (size_t)i * field->items->size);
    tac_field_set_list(field, record, from->room->items.bytes, count);
}

static void draw_field(const drawing *from, const tac_field *field, uint32_t op, void *record)
{
    static const char *const names[] = {"a", "b", "head", "debris"};
    static const int numbers[] = {[TAC_FIELD_NUMBER] = 1,
                                  [TAC_FIELD_VECTOR] = 3,
                                  [TAC_FIELD_ROTATION] = 4,
                                  [TAC_FIELD_PAIR] = 2,
                                  [TAC_FIELD_SWITCH] = 0};
    void *at = (char *)record + field->offset;
    for (int i = 0; i < numbers[field->type]; i++)
        ((tac_fixed *)at)[i] = draw_within(from, field);
    for (int i = 0; field->type == TAC_FIELD_AXES && i < TAC_AXES; i++)
        ((int16_t *)at)[i] = (int16_t)random_between(-TAC_AXIS_STEPS, TAC_AXIS_STEPS);
    if (field->type == TAC_FIELD_BOOLEAN)
        *(bool *)at = true;
    if (field->type == TAC_FIELD_SWITCH)
        *(tac_switch *)at = one_in(2) ? TAC_ON : TAC_OFF;
    if (field->type == TAC_FIELD_COUNT || field->type == TAC_FIELD_CHOICE)
        *(uint32_t *)at =
            (uint32_t)field->min + random_below((uint32_t)fminl(field->max - field->min + 1, 12));
    if (field->type == TAC_FIELD_TEXT)
        *(const char **)at = names[random_below(COUNT(names))];
    if (field->type == TAC_FIELD_REF)
        ((tac_ref *)at)->id = draw_id(from->world, field, op);
    if (field->type == TAC_FIELD_LIST)
        draw_list(from, field, record);
    if (field->type == TAC_FIELD_TABLE) {
        for (uint32_t i = 0; i < COUNT(from->room->cells); i++)
            from->room->cells[i] = draw_within(from, field);
        tac_field_set_list(field, record, from->room->cells, COUNT(from->room->cells) / 3);
    }
}

static void draw_record(const drawing *from, const tac_schema *schema, uint32_t number, void *record)
{
    const tac_variant *variant = tac_schema_variant(schema, number);
    tac_schema_init(schema, number, record, schema->size);
    for (const tac_field *field = variant->fields; field < variant->fields + variant->field_count; field++) {
        bool is_usual = strcmp(field->name, "body_a") == 0 || strcmp(field->name, "position") == 0 ||
                        strcmp(field->name, "portals") == 0;
        if (field->presence == TAC_REQUIRED ||
            (is_usual ? !one_in(4) : one_in(schema == tac_shape_schema() ? 24 : 4)))
            draw_field(from, field, number, record);
    }
}

static void keep_small(tac_fluid_grid *grid)
{
    grid->columns = 2 + grid->columns % 5;
    grid->rows = 2 + grid->rows % 5;
    grid->layers = 1 + (grid->layers - 1) % 3;
}

tac_command draw_feature(const tac_world *world, bool extreme, drawn_records *room)
{
    static const tac_op often[] = {TAC_ADD_JOINT, TAC_ADD_JOINT, TAC_SET_INPUT, TAC_SET_BODY,
                                   TAC_APPLY_FORCE};
    const tac_schema *ops = tac_command_schema();
    const drawing from = {world, extreme, room};
    uint32_t op = one_in(3) ? often[random_below(COUNT(often))]
                            : ops->variants[random_below(ops->variant_count)].number;
    while (op < TAC_SET_INPUT)
        op = ops->variants[random_below(ops->variant_count)].number;
    tac_command command;
    int tries = 0;
    do {
        draw_record(&from, ops, op, &command);
    } while (tac_command_check(&command, NULL) != TAC_OK && ++tries < 32);
    for (int way = 0; op == TAC_SPAWN_WAVES && way < 2; way++)
        command.spawn_waves.size[way] =
            least(command.spawn_waves.size[way], 12 * command.spawn_waves.spacing);
    if (op >= TAC_SPAWN_ROPE && op <= TAC_SPAWN_SOFT_BODY && command.spawn_rope.point_count == 0)
        command.spawn_rope.spacing = most(command.spawn_rope.spacing, TAC_ONE);
    if (op == TAC_SPAWN_PARTICLES)
        command.spawn_particles.capacity = 12;
    if (op == TAC_POSE_RAGDOLL && one_in(2))
        command.pose_ragdoll.weight = TAC_ONE;
    if (op == TAC_SPAWN_SMOKE || op == TAC_SPAWN_LIQUID)
        keep_small(op == TAC_SPAWN_SMOKE ? &command.spawn_smoke.grid : &command.spawn_liquid.grid);
    return command;
}
