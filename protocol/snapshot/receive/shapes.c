#include "snapshot/receive/shapes.h"

enum { TYPE_KEY = 0, MOST_FIELDS = 64 };

static bool is_known(const tac_variant *variant, const tac_node *key, const tac_node *value)
{
    for (uint32_t i = 0; key->type == TAC_NODE_WHOLE && i < variant->field_count; i++) {
        const tac_field *field = &variant->fields[i];
        if (field->number == key->whole)
            return field->type != TAC_FIELD_CHOICE || value->type != TAC_NODE_WHOLE ||
                   value->whole <= (uint64_t)field->max;
    }
    return false;
}

tac_status tac_read_shown_shape(const tac_schema *schema, const tac_node *map, tac_arena *arena,
                                tac_shape *shape, tac_error *error)
{
    uint64_t type = 0;
    tac_status status =
        tac_node_whole(tac_node_find_number(map, TYPE_KEY), "type", 1, INT32_MAX, &type, error);
    if (status != TAC_OK)
        return status;
    const tac_variant *variant = tac_schema_variant(schema, (uint32_t)type);
    if (!variant) {
        /* A plane has no field of its own. */
        schema = tac_shape_schema();
        variant = tac_schema_variant(schema, TAC_PLANE);
    }

    tac_node items[2 * MOST_FIELDS] = {{.type = TAC_NODE_WHOLE, .whole = TYPE_KEY},
                                       {.type = TAC_NODE_WHOLE, .whole = variant->number}};
    size_t kept = 1;
    for (uint32_t i = 0; i < map->count && kept < MOST_FIELDS; i++)
        if (is_known(variant, tac_node_key(map, i), tac_node_value(map, i)))
            memcpy(&items[2 * kept++], tac_node_key(map, i), 2 * sizeof *items);
    const tac_node known = {.type = TAC_NODE_MAP, .count = (uint32_t)kept, .items = items};
    status = tac_record_decode(schema, &known, arena, shape, error);
    shape->type = (tac_shape_type)type;
    return status;
}
