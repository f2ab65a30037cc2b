/* Prints the reference tables of docs/commands.md from the command table. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <tactus/internal/schema.h>
#include <tactus/query.h>

enum { MOST_SCHEMAS = 64 };

static void print_number(tac_fixed number)
{
    char text[TAC_FIXED_TEXT_SIZE];
    tac_format_fixed(number, text);
    fputs(text, stdout);
}

static void print_range(const char *kind, const tac_field *field)
{
    printf("%s, %s", kind, field->min == -field->max ? "±" : "");
    if (field->min != -field->max) {
        print_number(field->min);
        fputs(" to ", stdout);
    }
    print_number(field->max);
}

static void print_cells(const tac_field *field)
{
    static const char *const rows[] = {"rows", "list", "pairs", "triples", "fours"};
    printf("%s of ", rows[field->columns]);
    if (field->cell == TAC_CELL_NUMBER)
        print_range("numbers", field);
    else
        printf("%s", field->cell == TAC_CELL_BYTE ? "wholes, 0 to 255" : "indices");
}

static void print_values(const tac_field *field)
{
    switch (field->type) {
    case TAC_FIELD_BOOLEAN:
    case TAC_FIELD_SWITCH:
        fputs("boolean", stdout);
        break;
    case TAC_FIELD_COUNT:
    case TAC_FIELD_ID:
        printf("whole, %" PRId64 " to %" PRId64, field->min, field->max);
        break;
    case TAC_FIELD_CHOICE:
        for (int64_t i = field->min; i <= field->max; i++)
            printf("%s`%s` (%" PRId64 ")", i > field->min ? ", " : "", field->choices[i], i);
        break;
    case TAC_FIELD_NUMBER:
        print_range("number", field);
        break;
    case TAC_FIELD_VECTOR:
        print_range("vector", field);
        break;
    case TAC_FIELD_ROTATION:
        fputs("quaternion", stdout);
        break;
    case TAC_FIELD_TEXT:
        printf("text, %" PRId64 " to %" PRId64 " bytes", field->min, field->max);
        break;
    case TAC_FIELD_REF:
        fputs("name or id", stdout);
        break;
    case TAC_FIELD_VALUE:
        printf("value; text up to %" PRId64 " bytes", field->max);
        break;
    case TAC_FIELD_RECORD:
        fputs(field->items->name, stdout);
        break;
    case TAC_FIELD_PAIR:
        print_range("two numbers", field);
        break;
    case TAC_FIELD_NAMES:
        printf("up to %" PRId64 " names", field->max);
        break;
    case TAC_FIELD_TABLE:
        print_cells(field);
        break;
    case TAC_FIELD_AXES:
        printf("up to %d numbers, ±1", TAC_AXES);
        break;
    case TAC_FIELD_LIST:
        printf("%" PRId64 " to %" PRId64 " %s%s", field->min, field->max, field->items->name,
               field->items->name[strlen(field->items->name) - 1] == 's' ? " items" : "s");
        break;
    }
}

static void print_numbers(const int64_t *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        fputs(i > 0 ? ", " : "[", stdout);
        print_number(numbers[i]);
    }
    putchar(']');
}

static void print_default(const tac_field *field)
{
    if (field->presence != TAC_DEFAULTED)
        fputs(field->presence == TAC_REQUIRED ? "**required**" : "absent", stdout);
    else if (field->type == TAC_FIELD_BOOLEAN)
        fputs(field->initial[0] ? "true" : "false", stdout);
    else if (field->type == TAC_FIELD_CHOICE)
        printf("`%s`", field->choices[field->initial[0]]);
    else if (field->type == TAC_FIELD_NUMBER)
        print_number(field->initial[0]);
    else if (field->type == TAC_FIELD_VECTOR || field->type == TAC_FIELD_ROTATION)
        print_numbers(field->initial, field->type == TAC_FIELD_VECTOR ? 3 : 4);
    else if (field->type == TAC_FIELD_AXES)
        fputs("[]", stdout);
    else if (field->type == TAC_FIELD_PAIR)
        print_numbers(field->initial, 2);
    else
        printf("%" PRId64, field->initial[0]);
}

static bool has_field(const tac_variant *variant, const tac_field *field)
{
    for (uint32_t i = 0; i < variant->field_count; i++)
        if (variant->fields[i].number == field->number && strcmp(variant->fields[i].name, field->name) == 0)
            return true;
    return false;
}

static bool every_variant_has(const tac_schema *schema, const tac_field *field)
{
    for (uint32_t i = 0; i < schema->variant_count; i++)
        if (!has_field(&schema->variants[i], field))
            return false;
    return true;
}

/* Prints either the fields that all variants share or the others, under `heading` if there are any. */
static void print_table(const tac_schema *schema, const tac_variant *variant, bool shared,
                        const char *heading)
{
    bool started = false;
    for (uint32_t i = 0; i < variant->field_count; i++) {
        const tac_field *field = &variant->fields[i];
        if (every_variant_has(schema, field) != shared)
            continue;
        if (!started)
            printf("%s\n| Field | No. | Values | Unit | Default | Meaning |\n| --- | --- | --- | --- | --- | "
                   "--- |\n",
                   heading);
        started = true;
        printf("| `%s` | %" PRIu32 " | ", field->name, field->number);
        print_values(field);
        printf(" | %s | ", field->unit ? field->unit : "");
        print_default(field);
        printf(" | %s |\n", field->help);
    }
}

static void print_schema(const char *title, const tac_schema *schema)
{
    printf("\n## %s\n", title);
    if (schema->tag) {
        printf("\n| `%s` | No. | Meaning |\n| --- | --- | --- |\n", schema->tag);
        for (uint32_t i = 0; i < schema->variant_count; i++) {
            const tac_variant *variant = &schema->variants[i];
            printf("| `%s` | %" PRIu32 " | %s |\n", variant->name, variant->number, variant->help);
        }
    }
    char heading[96];
    snprintf(heading, sizeof heading, "\n### Every %s\n", schema->name);
    print_table(schema, &schema->variants[0], true, schema->tag ? heading : "");
    for (uint32_t i = 0; i < schema->variant_count; i++) {
        snprintf(heading, sizeof heading, "\n### `%s`\n", schema->variants[i].name);
        print_table(schema, &schema->variants[i], false, heading);
    }
}

/* The records that ops hold in their fields, other than shapes and commands. */
static void print_inner_records(const tac_schema *schema, const tac_schema **printed, uint32_t *count)
{
    for (const tac_variant *variant = schema->variants; variant < schema->variants + schema->variant_count;
         variant++)
        for (uint32_t i = 0; i < variant->field_count; i++) {
            const tac_schema *inner = variant->fields[i].items;
            for (uint32_t k = 0; k < *count; k++)
                inner = inner == printed[k] ? NULL : inner;
            if (!inner || *count == MOST_SCHEMAS)
                continue;
            printed[(*count)++] = inner;
            char title[96];
            snprintf(title, sizeof title, "Fields of a %s", inner->name);
            print_schema(title, inner);
            print_inner_records(inner, printed, count);
        }
}

int main(void)
{
    print_schema("Ops", tac_command_schema());
    const tac_schema *printed[MOST_SCHEMAS] = {tac_command_schema(), tac_shape_schema(),
                                               tac_geometry_schema()};
    uint32_t count = 3;
    print_inner_records(tac_command_schema(), printed, &count);
    print_schema("Shapes", tac_shape_schema());
    print_schema("World settings", tac_settings_schema());
    print_schema("Queries", tac_query_schema());
    return fflush(stdout) != 0;
}
