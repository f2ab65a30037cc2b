/* What every row of the command table must hold to, so that a slip in a new one is named. */
#include "commands/rules.h"
#include "engine/support/worlds.h"

static void check_schema(const tac_schema *schema);

static void check_fields(const tac_schema *schema, const tac_variant *variant)
{
    for (const tac_field *field = variant->fields; field < variant->fields + variant->field_count; field++) {
        in_case("%s.%s", variant->name, field->name);
        assert_that(field->number > 0 && field->number < 64 && field->help);
        for (const tac_field *other = variant->fields; other < field; other++)
            assert_that(other->number != field->number && strcmp(other->name, field->name) != 0);
        bool has_range = field->type != TAC_FIELD_BOOLEAN && field->type != TAC_FIELD_SWITCH &&
                         field->type != TAC_FIELD_RECORD;
        assert_that(!has_range || field->min < field->max);
        if (field->items && field->items != schema)
            check_schema(field->items);
    }
}

static void check_schema(const tac_schema *schema)
{
    for (uint32_t i = 0; i < schema->variant_count; i++) {
        const tac_variant *variant = &schema->variants[i];
        in_case("%s", variant->name);
        assert_that(tac_schema_variant(schema, variant->number) == variant);
        check_fields(schema, variant);
    }
}

TEST(each_op_shape_and_field_has_its_own_number_a_range_and_help)
{
    check_schema(tac_command_schema());
}

TEST(each_op_but_the_batch_has_rules_that_do_something)
{
    const tac_schema *schema = tac_command_schema();
    for (const tac_variant *op = schema->variants; op < schema->variants + schema->variant_count; op++) {
        in_case("%s", op->name);
        assert_that((op->rules == NULL) == (op->number == TAC_BATCH));
        if (!op->rules)
            continue;
        bool joins_world_when_planned = op->number == TAC_DEFINE_MATERIAL || op->number == TAC_DEFINE_PROFILE;
        assert_that(op->rules->perform ? !op->rules->plan && !op->rules->apply
                                       : op->rules->apply || joins_world_when_planned);
    }
}
