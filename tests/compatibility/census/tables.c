/* What follows a bar is a range, which a later release may widen. The rest of a line never changes. */
#include "census.h"

#include <inttypes.h>
#include <stdio.h>

#include <tactus/internal/wire.h>

static const char *const type_names[] = {[TAC_FIELD_BOOLEAN] = "boolean",   [TAC_FIELD_COUNT] = "whole",
                                         [TAC_FIELD_CHOICE] = "choice",     [TAC_FIELD_ID] = "id",
                                         [TAC_FIELD_NUMBER] = "number",     [TAC_FIELD_VECTOR] = "vector",
                                         [TAC_FIELD_ROTATION] = "rotation", [TAC_FIELD_TEXT] = "text",
                                         [TAC_FIELD_REF] = "reference",     [TAC_FIELD_VALUE] = "value",
                                         [TAC_FIELD_LIST] = "list",         [TAC_FIELD_RECORD] = "record",
                                         [TAC_FIELD_PAIR] = "pair",         [TAC_FIELD_NAMES] = "names",
                                         [TAC_FIELD_TABLE] = "table",       [TAC_FIELD_AXES] = "axes",
                                         [TAC_FIELD_SWITCH] = "switch"};

/* Only ops number their fields each for itself. */
void print_name(const char *sort, const tac_schema *schema, const tac_variant *variant,
                const tac_field *field)
{
    printf("%s ", sort);
    for (const char *letter = schema->name; *letter; letter++)
        putchar(*letter == ' ' ? '_' : *letter);
    if (!field || schema == tac_command_schema())
        printf(".%s", variant->name);
    if (field)
        printf(".%s", field->name);
}

static void print_default(const tac_field *field)
{
    if (field->presence != TAC_DEFAULTED) {
        fputs(field->presence == TAC_REQUIRED ? " required" : " absent", stdout);
        return;
    }
    int count = 4;
    while (count > 1 && field->initial[count - 1] == 0)
        count--;
    for (int i = 0; i < count; i++)
        printf("%s%" PRId64, i > 0 ? "," : " =", field->initial[i]);
}

static void print_field(const tac_schema *schema, const tac_variant *variant, const tac_field *field)
{
    print_name("field", schema, variant, field);
    printf(" %u %s", field->number, type_names[field->type]);
    if (field->type == TAC_FIELD_TABLE)
        printf(" %ux%u", field->columns, (unsigned)field->cell);
    if (field->unit)
        printf(" %s", field->unit);
    print_default(field);
    printf(" | %" PRId64 " %" PRId64 "\n", field->min, field->max);
    for (int64_t choice = field->min; field->type == TAC_FIELD_CHOICE && choice <= field->max; choice++) {
        print_name("choice", schema, variant, field);
        printf(".%s %" PRId64 "\n", field->choices[choice], choice);
    }
}

static void print_schema(const tac_schema *schema)
{
    for (uint32_t i = 0; i < schema->variant_count; i++) {
        const tac_variant *variant = &schema->variants[i];
        if (schema->tag) {
            print_name("variant", schema, variant, NULL);
            printf(" %u\n", variant->number);
        }
        for (uint32_t j = 0; j < variant->field_count; j++) {
            const tac_field *field = &variant->fields[j];
            print_field(schema, variant, field);
            if (field->items && field->items != schema)
                print_schema(field->items);
        }
    }
}

static void print_word(const char *sort, const char *name, int number)
{
    if (name && strcmp(name, "unknown") != 0)
        printf("%s %s %d\n", sort, name, number);
}

void print_tables(void)
{
    print_schema(tac_settings_schema());
    print_schema(tac_command_schema());
    print_schema(tac_query_schema());
    print_kinds();
#define PRINT_KEY(constant, number, name) print_word("key", name, number);
    TAC_KEYS(PRINT_KEY)
    for (int i = 0; i < 256; i++) {
        print_word("message", tac_message_type_name((tac_message_type)i), i);
        print_word("event", tac_event_type_name((tac_event_type)i), i);
        print_word("medium", tac_medium_type_name((tac_medium_type)i), i);
        print_word("status", tac_status_name((tac_status)i), i);
        print_word("mode", tac_mode_name((tac_mode)i), i);
        print_word("role", tac_role_name((tac_role)i), i);
        print_word("state", tac_room_state_name((tac_room_state)i), i);
        print_word("reason", tac_reason_name((tac_reason)i), i);
    }
}
