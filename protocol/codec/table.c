/* Tables of points, indices and heights. The plain spelling is a list of rows, or of cells if a row has one.
 * The compact spelling is the cells as little-endian bytes, after the number of columns if that may vary. */
#include "codec/record.h"

static void store_cell(const tac_field *field, void *cells, size_t index, int64_t value)
{
    if (field->cell == TAC_CELL_NUMBER)
        ((tac_fixed *)cells)[index] = value;
    else if (field->cell == TAC_CELL_INDEX)
        ((uint32_t *)cells)[index] = (uint32_t)value;
    else
        ((uint8_t *)cells)[index] = (uint8_t)value;
}

static tac_status decode_cell(const tac_field *field, const tac_node *node, void *cells, size_t index,
                              tac_error *error)
{
    tac_fixed number = 0;
    uint64_t whole = 0;
    bool is_number = field->cell == TAC_CELL_NUMBER;
    tac_status status = is_number ? tac_node_number(node, NULL, field->min, field->max, &number, error)
                                  : tac_node_whole(node, NULL, 0, (uint64_t)field->max, &whole, error);
    store_cell(field, cells, index, is_number ? number : (int64_t)whole);
    return status;
}

static tac_status check_row(const tac_field *field, const tac_node *row, uint32_t columns, tac_error *error)
{
    if (field->columns == 1 || (row->type == TAC_NODE_LIST && row->count == columns))
        return TAC_OK;
    if (field->columns == 0 && row->type == TAC_NODE_LIST)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "has %u items, but the first row has %u; make every row the same length", row->count,
                        columns);
    if (field->columns == 0)
        return tac_node_mismatch(row, NULL, "a row, which is a list of numbers", error);
    if (field->cell == TAC_CELL_NUMBER)
        return tac_node_mismatch(row, NULL, "a list [x, y, z]", error);
    return tac_node_mismatch(row, NULL, columns == 3 ? "a list of three indices" : "a list [row, column]",
                             error);
}

static tac_status decode_row(const tac_field *field, const tac_node *row, void *cells, size_t first,
                             tac_error *error)
{
    if (field->columns == 1)
        return decode_cell(field, row, cells, first, error);
    for (uint32_t i = 0; i < row->count; i++)
        if (decode_cell(field, &row->items[i], cells, first + i, error) != TAC_OK) {
            tac_error_within_item(error, "", i);
            return TAC_ERROR_INVALID;
        }
    return TAC_OK;
}

static tac_status refuse_row(uint32_t index, tac_error *error)
{
    tac_error_within_item(error, "", index);
    return TAC_ERROR_INVALID;
}

static void *make_table(const tac_field *field, uint32_t rows, uint32_t columns, tac_arena *arena,
                        void *record)
{
    void *cells = tac_arena_take(arena, (size_t)rows * columns, field->cell);
    tac_field_set_list(field, record, cells, rows);
    tac_field_set_columns(field, record, columns);
    return cells;
}

/* Every row is measured first, so that memory is taken only for cells that were sent. */
static tac_status decode_rows(const tac_field *field, const tac_node *list, tac_arena *arena, void *record,
                              tac_error *error)
{
    if (list->type != TAC_NODE_LIST)
        return tac_node_mismatch(list, NULL, field->columns == 1 ? "a list" : "a list of lists", error);
    uint32_t columns = field->columns == 0 && list->count > 0 ? list->items[0].count : field->columns;
    for (uint32_t i = 0; i < list->count; i++)
        if (check_row(field, &list->items[i], columns, error) != TAC_OK)
            return refuse_row(i, error);

    void *cells = make_table(field, list->count, columns, arena, record);
    if (!cells)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; i < list->count; i++)
        if (decode_row(field, &list->items[i], cells, (size_t)i * columns, error) != TAC_OK)
            return refuse_row(i, error);
    return TAC_OK;
}

static tac_status decode_bytes(const tac_field *field, const tac_node *node, tac_arena *arena, void *record,
                               tac_error *error)
{
    uint64_t columns = field->columns;
    if (columns == 0) {
        if (node->type != TAC_NODE_LIST || node->count != 2 ||
            tac_node_whole(&node->items[0], NULL, 1, UINT32_MAX, &columns, NULL) != TAC_OK)
            return tac_node_mismatch(node, NULL, "[columns, bytes], since the keys are numbers", error);
        node = &node->items[1];
    }
    if (node->type != TAC_NODE_BYTES)
        return tac_node_mismatch(node, NULL, "bytes, since the keys are numbers", error);
    uint64_t row_size = tac_table_size(field, 1, (uint32_t)columns);
    if (node->count % row_size != 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "has %u bytes, which is not a whole number of rows of %U", node->count, row_size);
    void *cells = make_table(field, (uint32_t)(node->count / row_size), (uint32_t)columns, arena, record);
    if (!cells)
        return tac_out_of_memory(error);
    memcpy(cells, node->bytes, node->count);
    return TAC_OK;
}

tac_status tac_table_decode(const tac_field *field, const tac_node *node, tac_spelling spelling,
                            tac_arena *arena, void *record, tac_error *error)
{
    return spelling == TAC_PLAIN ? decode_rows(field, node, arena, record, error)
                                 : decode_bytes(field, node, arena, record, error);
}

static void encode_cell(tac_buffer *out, const tac_field *field, const void *cells, size_t index)
{
    if (field->cell == TAC_CELL_NUMBER)
        tac_pack_number(out, ((const tac_fixed *)cells)[index]);
    else if (field->cell == TAC_CELL_INDEX)
        tac_pack_whole(out, ((const uint32_t *)cells)[index]);
    else
        tac_pack_whole(out, ((const uint8_t *)cells)[index]);
}

void tac_table_encode(tac_buffer *out, const tac_field *field, const void *record, tac_spelling spelling)
{
    uint32_t rows = 0;
    const void *cells = tac_field_list(field, record, &rows);
    uint32_t columns = tac_field_columns(field, record);
    if (spelling == TAC_COMPACT) {
        if (field->columns == 0) {
            tac_pack_list(out, 2);
            tac_pack_whole(out, columns > 0 ? columns : 1);
        }
        tac_pack_bytes(out, cells, (size_t)tac_table_size(field, rows, columns));
        return;
    }
    tac_pack_list(out, rows);
    for (size_t i = 0; i < rows; i++) {
        if (field->columns != 1)
            tac_pack_list(out, columns);
        for (size_t j = 0; j < columns; j++)
            encode_cell(out, field, cells, i * columns + j);
    }
}
