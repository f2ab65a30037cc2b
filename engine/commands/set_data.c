/* The op that keeps a value on a body or the world. */
#include "commands/core_rules.h"
#include "state/data.h"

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

static void set_data(tac_world *world, const tac_planned *step)
{
    tac_store_datum(world, step->body, step->command.set_data.key, step->command.set_data.value);
}

const tac_op_rules tac_set_data_rules = {.plan = plan_set_data, .apply = set_data, .foresees = true};
