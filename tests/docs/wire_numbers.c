/* Prints what the numbers of the compact form stand for, for clients/web/src/snapshots/numbers.ts. */
#include <inttypes.h>
#include <stdio.h>

#include <tactus/internal/snapshot.h>

enum { LINE_WIDTH = 100 };

static void print_names(const char *list, const char *const *names, size_t count)
{
    int column = printf("\nexport const %s = [", list);
    for (size_t i = 0; i < count; i++) {
        if (column > LINE_WIDTH)
            column = printf("\n  ");
        column += printf("\"%s\"%s", names[i] ? names[i] : "", i + 1 < count ? "," : "");
    }
    puts("];");
}

/* From 1 on, for as long as there are names. */
#define PRINT_UNTIL_UNKNOWN(list, name_of)                                           \
    do {                                                                             \
        const char *names[256] = {name_of(0)};                                       \
        uint32_t count = 1;                                                          \
        while (count < 256 && strcmp(names[count] = name_of(count), "unknown") != 0) \
            count++;                                                                 \
        print_names(list, names, count);                                             \
    } while (0)

static void print_choices(const char *list, tac_op op, const char *name)
{
    const tac_field *field = tac_schema_variant(tac_command_schema(), op)->fields;
    while (strcmp(field->name, name) != 0)
        field++;
    print_names(list, field->choices, (size_t)field->max + 1);
}

static void print_field(const tac_field *field)
{
    printf("  %" PRIu32 ": { name: \"%s\"", field->number, field->name);
    if (field->type == TAC_FIELD_NUMBER || field->type == TAC_FIELD_VECTOR ||
        field->type == TAC_FIELD_ROTATION || field->type == TAC_FIELD_PAIR)
        fputs(", fixed: true", stdout);
    if (field->type == TAC_FIELD_TABLE)
        printf(", table: { cellSize: %d, columns: %" PRIu32 " }", (int)field->cell, field->columns);
    for (int64_t i = 0; field->type == TAC_FIELD_CHOICE && i <= field->max; i++)
        printf("%s\"%s\"%s", i == 0 ? ", choices: [" : ", ", i < field->min ? "" : field->choices[i],
               i == field->max ? "]" : "");
    puts(" },");
}

/* A number means the same in every type of shape, and in geometry. */
static void print_shapes(const tac_schema *shapes)
{
    const char *types[64] = {NULL};
    const tac_field *fields[64] = {NULL};
    for (const tac_variant *type = shapes->variants; type < shapes->variants + shapes->variant_count;
         type++) {
        types[type->number] = type->name;
        for (uint32_t i = 0; i < type->field_count; i++)
            fields[type->fields[i].number] = &type->fields[i];
    }
    print_names("SHAPE_TYPES", types, shapes->variant_count + 1);
    puts("\nexport const SHAPE_FIELDS: Record<string, ShapeField> = {");
    for (int i = 0; i < 64; i++)
        if (fields[i])
            print_field(fields[i]);
    puts("};");
}

int main(void)
{
#define NAME_AT(constant, number, name) [number] = (name),
    static const char *const keys[] = {TAC_KEYS(NAME_AT)};
    static const char *const statuses[] = {TAC_STATUSES(NAME_AT)};
    print_names("KEYS", keys, sizeof keys / sizeof *keys);
    print_names("STATUSES", statuses, sizeof statuses / sizeof *statuses);
    PRINT_UNTIL_UNKNOWN("MESSAGE_TYPES", tac_message_type_name);
    PRINT_UNTIL_UNKNOWN("ROLES", tac_role_name);
    PRINT_UNTIL_UNKNOWN("ROOM_STATES", tac_room_state_name);
    PRINT_UNTIL_UNKNOWN("REASONS", tac_reason_name);
    PRINT_UNTIL_UNKNOWN("EVENT_TYPES", tac_event_type_name);
    print_choices("BODY_TYPES", TAC_SPAWN, "type");
    print_choices("JOINT_TYPES", TAC_ADD_JOINT, "type");
    print_shapes(tac_shape_schema());
    return fflush(stdout) != 0;
}
