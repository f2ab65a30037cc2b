/* Any bytes as settings and a run of commands and steps. The command table turns them into values that
 * are in range, mostly ordinary and sometimes at the limits, so that they reach the solver. */
#include "fuzz/fuzz.h"
#include "fuzz/world_checks.h"

#include <tactus/internal/arena.h>
#include <tactus/internal/schema.h>

enum { MOST_TURNS = 48, MOST_ITEMS = 3, BODIES_IN_PLAY = 8, FEWEST_POINTS = 4 };

/* Gives zeros once it runs out. */
typedef struct dice {
    const uint8_t *bytes;
    size_t left;
    tac_arena arena;
} dice;

static uint8_t roll(dice *input)
{
    if (input->left == 0)
        return 0;
    input->left--;
    return *input->bytes++;
}

static int64_t clamp(int64_t value, const tac_field *field)
{
    if (value < field->min)
        return field->min;
    return value > field->max ? field->max : value;
}

/* Mostly small, so that limits are met and steps stay cheap. */
static uint32_t roll_count(dice *input, const tac_field *field)
{
    uint8_t kind = roll(input);
    return (uint32_t)clamp(field->min + (kind >= 224 ? roll(input) : kind % 12), field);
}

static tac_fixed roll_number(dice *input, const tac_field *field)
{
    uint8_t kind = roll(input);
    int64_t digits = (int64_t)roll(input) - (field->min < 0 ? 128 : 0);
    if (kind >= 250)
        return kind % 2 ? field->min : field->max;
    int scale = kind >= 195 ? kind - 195 : 26;
    return clamp(digits * (INT64_C(1) << scale), field);
}

static void roll_numbers(dice *input, const tac_field *field, tac_fixed *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] = roll_number(input, field);
}

static const char *roll_text(dice *input)
{
    static const char *const texts[] = {"a", "b", "c", "debris", "\u00e9", "all"};
    return texts[roll(input) % (sizeof texts / sizeof *texts)];
}

static void roll_names(dice *input, tac_names *names)
{
    names->count = roll(input) % MOST_ITEMS;
    const char **items = tac_arena_take(&input->arena, names->count, sizeof *items);
    for (uint32_t i = 0; i < names->count; i++)
        items[i] = roll_text(input);
    names->items = items;
}

/* Sizes and indices are drawn from few values, so that the tables of a shape often fit each other. */
static void roll_table(dice *input, const tac_field *field, void *record)
{
    bool is_points = field->cell == TAC_CELL_NUMBER && field->columns == 3;
    uint32_t rows = is_points ? FEWEST_POINTS + roll(input) % 8U : 1U + roll(input) % MOST_ITEMS;
    tac_field_set_columns(field, record, 1U + roll(input) % MOST_ITEMS);
    uint32_t count = rows * tac_field_columns(field, record);
    void *cells = tac_arena_take(&input->arena, count, field->cell);
    for (uint32_t i = 0; i < count; i++) {
        if (field->cell == TAC_CELL_NUMBER)
            ((tac_fixed *)cells)[i] = roll_number(input, field);
        else if (field->cell == TAC_CELL_INDEX)
            ((uint32_t *)cells)[i] = roll(input) % (FEWEST_POINTS + 1U);
        else
            ((uint8_t *)cells)[i] = (uint8_t)(roll(input) % 3 - 1);
    }
    tac_field_set_list(field, record, cells, rows);
}

static void roll_record(dice *input, const tac_schema *schema, void *record, int depth);

static void roll_list(dice *input, const tac_field *field, void *record, int depth)
{
    uint32_t count = depth < 2 ? 1 + roll(input) % MOST_ITEMS : 0;
    count = field->type == TAC_FIELD_RECORD ? 1 : count;
    char *items = tac_arena_take(&input->arena, count, field->items->size);
    for (size_t i = 0; i < count; i++)
        roll_record(input, field->items, items + i * field->items->size, depth + 1);
    tac_field_set_list(field, record, items, count);
}

static void roll_field(dice *input, const tac_field *field, void *record, int depth)
{
    void *at = (char *)record + field->offset;
    switch (field->type) {
    case TAC_FIELD_BOOLEAN:
        *(bool *)at = roll(input) % 8 == 7;
        break;
    case TAC_FIELD_COUNT:
        *(uint32_t *)at = roll_count(input, field);
        break;
    case TAC_FIELD_CHOICE:
        *(uint32_t *)at = (uint32_t)(field->min + roll(input) % (field->max - field->min + 1));
        break;
    case TAC_FIELD_SWITCH:
        *(uint32_t *)at = roll(input) % 3;
        break;
    case TAC_FIELD_ID:
        *(tac_id *)at = tac_make_id(1, 1U + roll(input));
        break;
    case TAC_FIELD_NUMBER:
        roll_numbers(input, field, at, 1);
        break;
    case TAC_FIELD_VECTOR:
        roll_numbers(input, field, at, 3);
        break;
    case TAC_FIELD_ROTATION:
        roll_numbers(input, field, at, 4);
        break;
    case TAC_FIELD_TEXT:
        *(const char **)at = roll_text(input);
        break;
    case TAC_FIELD_REF:
        ((tac_ref *)at)->id = 1 + roll(input) % BODIES_IN_PLAY;
        ((tac_ref *)at)->name = roll(input) % 4 == 3 ? roll_text(input) : NULL;
        break;
    case TAC_FIELD_VALUE:
        *(tac_value *)at = (tac_value){(tac_value_type)(roll(input) % 4), true, TAC_ONE, "text"};
        break;
    case TAC_FIELD_PAIR:
        roll_numbers(input, field, at, 2);
        break;
    case TAC_FIELD_AXES:
        for (int i = 0; i < TAC_AXES; i++)
            ((int16_t *)at)[i] = (int16_t)((roll(input) - 128) * 255);
        break;
    case TAC_FIELD_NAMES:
        roll_names(input, at);
        break;
    case TAC_FIELD_TABLE:
        roll_table(input, field, record);
        break;
    case TAC_FIELD_LIST:
    case TAC_FIELD_RECORD:
        roll_list(input, field, record, depth);
        break;
    }
}

/* The first variant, which among ops is spawn, comes up half the time. */
static void roll_record(dice *input, const tac_schema *schema, void *record, int depth)
{
    uint8_t choice = roll(input);
    const tac_variant *variant = &schema->variants[choice % 2 ? choice / 2 % schema->variant_count : 0];
    tac_schema_init(schema, variant->number, record, schema->size);
    for (uint32_t i = 0; i < variant->field_count; i++)
        if (variant->fields[i].presence == TAC_REQUIRED || roll(input) % 4 == 3)
            roll_field(input, &variant->fields[i], record, depth);
}

/* From -`most` to `most`, in metres or the like. */
static tac_fixed roll_within(dice *input, int most)
{
    return (roll(input) - 128) * (TAC_WHOLE(most) / 128);
}

static tac_vec3 roll_vector(dice *input, int most)
{
    tac_vec3 vector;
    vector.x = roll_within(input, most);
    vector.y = roll_within(input, most);
    vector.z = roll_within(input, most);
    return vector;
}

static void define_material(dice *input, tac_world *world, const char *name)
{
    tac_command command = tac_command_default(TAC_DEFINE_MATERIAL);
    command.define_material.name = name;
    command.define_material.restitution = roll(input) * (TAC_ONE / 255);
    command.define_material.rolling_resistance = roll(input) * (TAC_ONE / 255);
    command.define_material.surface_velocity = roll_vector(input, 2);
    REQUIRE(tac_world_apply(world, &command, NULL, NULL) == TAC_OK);
}

static void spawn_shape(dice *input, tac_world *world, tac_body_type type, tac_shape *shape)
{
    shape->events = roll(input) % 2;
    shape->trigger = roll(input) % 8 == 7;
    tac_command command = tac_command_default(TAC_SPAWN);
    command.spawn.type = type;
    command.spawn.shapes = shape;
    command.spawn.shape_count = 1;
    command.spawn.position = roll_vector(input, 1);
    if (type != TAC_STATIC) {
        command.spawn.velocity = roll_vector(input, roll(input) % 4 == 3 ? 500 : 2);
        command.spawn.angular_velocity = roll_vector(input, 2);
    }
    tac_world_apply(world, &command, NULL, NULL);
}

/* A mesh or height field of two materials, under the origin. */
static void spawn_ground(dice *input, tac_world *world)
{
    enum { SIDE = 4, CELLS = SIDE - 1, TRIANGLES = 2 * CELLS * CELLS };
    static const char *const materials[] = {"a", "b"};
    tac_fixed heights[SIDE * SIDE];
    tac_vec3 points[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights[i] = roll(input) % 4 * (TAC_ONE / 4);
        points[i] = (tac_vec3){TAC_WHOLE(i % SIDE), heights[i], TAC_WHOLE(i / SIDE)};
    }
    uint32_t triangles[TRIANGLES][3];
    uint8_t indices[TRIANGLES];
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        uint32_t corner = i / 2 + i / 2 / CELLS;
        triangles[i][0] = corner + i % 2 * (SIDE + 1);
        triangles[i][1 + i % 2] = corner + SIDE;
        triangles[i][2 - i % 2] = corner + 1;
        indices[i] = roll(input) % 2;
    }

    tac_shape shape = tac_shape_default(roll(input) % 2 ? TAC_MESH : TAC_HEIGHT_FIELD);
    shape.position = (tac_vec3){-TAC_ONE, -TAC_ONE, -TAC_ONE};
    shape.points = points;
    shape.point_count = SIDE * SIDE;
    shape.triangles = triangles[0];
    shape.triangle_count = TRIANGLES;
    shape.heights = heights;
    shape.rows = shape.columns = SIDE;
    shape.spacing[0] = shape.spacing[1] = TAC_ONE;
    shape.material_indices = indices;
    shape.material_rows = shape.type == TAC_MESH ? TRIANGLES : CELLS;
    shape.material_columns = CELLS;
    shape.materials = (tac_names){materials, 2};
    spawn_shape(input, world, roll(input) % 2 ? TAC_KINEMATIC : TAC_STATIC, &shape);
}

static void spawn_prop(dice *input, tac_world *world)
{
    static const tac_shape_type types[] = {TAC_SPHERE, TAC_CAPSULE, TAC_BOX, TAC_CYLINDER, TAC_HULL};
    tac_shape shape = tac_shape_default(types[roll(input) % (sizeof types / sizeof *types)]);
    shape.radius = (1 + roll(input)) * (TAC_ONE / 256);
    shape.half_height = (1 + roll(input)) * (TAC_ONE / 256);
    shape.half_extents = (tac_vec3){shape.radius, shape.half_height, shape.radius};
    tac_vec3 points[2 * FEWEST_POINTS];
    shape.points = points;
    shape.point_count = shape.type == TAC_HULL ? 2 * FEWEST_POINTS : 0;
    for (uint32_t i = 0; i < shape.point_count; i++)
        points[i] = roll_vector(input, 1);
    spawn_shape(input, world, TAC_DYNAMIC, &shape);
}

/* Field by field, a shape with tables that fit each other would hardly ever come up. */
static void lay_level(dice *input, tac_world *world)
{
    define_material(input, world, "a");
    define_material(input, world, "b");
    for (int left = roll(input) % 3; left > 0; left--)
        spawn_ground(input, world);
    for (int left = roll(input) % 4; left > 0; left--)
        spawn_prop(input, world);
}

static void take_turn(dice *input, tac_world *world)
{
    if (roll(input) % 4 == 3) {
        require_steps_like_its_saved_twin(world, 1 + roll(input) % 8);
        return;
    }
    tac_command command;
    roll_record(input, tac_command_schema(), &command, 0);
    uint64_t before = tac_world_checksum(world);
    tac_error error;
    tac_status status = tac_world_apply(world, &command, NULL, &error);
    REQUIRE(tac_world_checksum(world) == tac_world_recompute_checksum(world));
    if (status != TAC_OK) {
        require_clear_error(status, &error);
        REQUIRE(tac_world_checksum(world) == before);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    dice input = {.bytes = bytes, .left = size};
    tac_settings settings;
    roll_record(&input, tac_settings_schema(), &settings, 0);
    tac_world *world = NULL;
    if (tac_world_create(&settings, NULL, &world, NULL) == TAC_OK) {
        lay_level(&input, world);
        for (int turn = 0; turn < MOST_TURNS && input.left > 0; turn++)
            take_turn(&input, world);
        require_steps_like_its_saved_twin(world, 2);
    }
    tac_world_destroy(world);
    tac_arena_free(&input.arena);
    return 0;
}
