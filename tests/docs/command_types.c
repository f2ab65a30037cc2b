/* Prints the TypeScript types of clients/web/src/commands.ts from the command table. */
#include <ctype.h>
#include <stdio.h>

#include <tactus/internal/schema.h>
#include <tactus/query.h>

enum { MOST_SCHEMAS = 64 };

typedef struct schema_list {
    const tac_schema *items[MOST_SCHEMAS];
    uint32_t count;
} schema_list;

/* "joint axis" and "apply_force" become JointAxis and ApplyForce. */
static void print_name(const char *words)
{
    for (const char *at = words; *at; at++)
        if (isalpha((unsigned char)*at))
            putchar(at == words || !isalpha((unsigned char)at[-1]) ? toupper((unsigned char)*at) : *at);
}

static void print_variant_name(const tac_schema *schema, const tac_variant *variant)
{
    if (schema->tag)
        print_name(variant->name);
    print_name(schema == tac_settings_schema() ? "settings" : schema->name);
}

static void print_choices(const tac_field *field)
{
    for (int64_t i = field->min; i <= field->max; i++)
        printf("%s\"%s\"", i > field->min ? " | " : "", field->choices[i]);
}

static void print_type(const tac_field *field)
{
    static const char *const tables[] = {"number[][]", "number[]", "Pair[]", "Vector[]", "number[][]"};
    static const char *const plain[] = {
        [TAC_FIELD_BOOLEAN] = "boolean",     [TAC_FIELD_SWITCH] = "boolean", [TAC_FIELD_COUNT] = "number",
        [TAC_FIELD_ID] = "number",           [TAC_FIELD_NUMBER] = "number",  [TAC_FIELD_VECTOR] = "Vector",
        [TAC_FIELD_ROTATION] = "Quaternion", [TAC_FIELD_TEXT] = "string",    [TAC_FIELD_REF] = "Ref",
        [TAC_FIELD_VALUE] = "Value | null",  [TAC_FIELD_PAIR] = "Pair",      [TAC_FIELD_NAMES] = "string[]",
        [TAC_FIELD_AXES] = "number[]"};
    if (field->type == TAC_FIELD_CHOICE) {
        print_choices(field);
    } else if (field->type == TAC_FIELD_TABLE) {
        fputs(tables[field->columns], stdout);
    } else if (field->items) {
        print_name(field->items->name);
        fputs(field->type == TAC_FIELD_LIST ? "[]" : "", stdout);
    } else {
        fputs(plain[field->type], stdout);
    }
}

static void print_variant(const tac_schema *schema, const tac_variant *variant)
{
    putchar('\n');
    if (variant->help)
        printf("/** %s */\n", variant->help);
    fputs("export interface ", stdout);
    print_variant_name(schema, variant);
    puts(" {");
    if (schema->tag)
        printf("  %s: \"%s\";\n", schema->tag, variant->name);
    for (const tac_field *field = variant->fields; field < variant->fields + variant->field_count; field++) {
        printf("  /** %s%s%s%s */\n", field->help, field->unit ? " (" : "", field->unit ? field->unit : "",
               field->unit ? ")" : "");
        printf("  %s%s: ", field->name, field->presence == TAC_REQUIRED ? "" : "?");
        print_type(field);
        puts(";");
    }
    puts("}");
}

static void print_union(const tac_schema *schema)
{
    fputs("\nexport type ", stdout);
    print_name(schema->name);
    fputs(" =", stdout);
    for (uint32_t i = 0; i < schema->variant_count; i++) {
        fputs("\n  | ", stdout);
        print_variant_name(schema, &schema->variants[i]);
    }
    puts(";");
}

static void add_once(schema_list *list, const tac_schema *schema)
{
    for (uint32_t i = 0; i < list->count; i++)
        schema = schema == list->items[i] ? NULL : schema;
    if (schema && list->count < MOST_SCHEMAS)
        list->items[list->count++] = schema;
}

/* A client counts the ids that these take. */
static void print_makers(const tac_schema *commands)
{
    puts("\nexport const OPS_THAT_TAKE_IDS: ReadonlySet<string> = new Set([");
    for (uint32_t i = 0; i < commands->variant_count; i++)
        if (commands->variants[i].makes != TAC_MAKES_NOTHING)
            printf("  \"%s\",\n", commands->variants[i].name);
    puts("]);");
}

int main(void)
{
    schema_list list = {{tac_command_schema(), tac_settings_schema(), tac_query_schema()}, 3};
    for (uint32_t i = 0; i < list.count; i++) {
        const tac_schema *schema = list.items[i];
        if (schema->tag)
            print_union(schema);
        for (const tac_variant *variant = schema->variants;
             variant < schema->variants + schema->variant_count; variant++) {
            print_variant(schema, variant);
            for (uint32_t k = 0; k < variant->field_count; k++)
                add_once(&list, variant->fields[k].items);
        }
    }
    print_makers(tac_command_schema());
    return fflush(stdout) != 0;
}
