/* What the codecs share about the records of the command table. */
#pragma once

#include <tactus/internal/codec.h>

/* In the compact spelling, the key of a record's op or type. */
enum { TAC_TAG_KEY = 0 };

/* How many tac_fixed a field holds. */
static inline uint32_t tac_numbers_in(const tac_field *field)
{
    if (field->type == TAC_FIELD_ROTATION)
        return 4;
    if (field->type == TAC_FIELD_PAIR)
        return 2;
    return field->type == TAC_FIELD_VECTOR ? 3 : field->type == TAC_FIELD_NUMBER;
}

/* Whether its records are tac_shape. */
static inline bool tac_is_shape_schema(const tac_schema *schema)
{
    return schema == tac_shape_schema() || schema == tac_geometry_schema();
}

/* As tac_command_decode, but passes over one more key, which the caller reads. They are exported for the
 * scene library alone. */
TAC_API tac_status tac_command_decode_with(const tac_node *node, const char *outer_key, tac_arena *arena,
                                           tac_command *command, tac_error *error);
TAC_API tac_status tac_query_decode_with(const tac_node *node, const char *outer_key, tac_arena *arena,
                                         tac_query *query, tac_error *error);

/* Reads a field that holds no records into its place in `record`. */
tac_status tac_field_decode(const tac_field *field, const tac_node *node, tac_spelling spelling,
                            tac_arena *arena, void *record, tac_error *error);

/* The size of a table's cells, in bytes. */
static inline uint64_t tac_table_size(const tac_field *field, uint32_t rows, uint32_t columns)
{
    return (uint64_t)rows * columns * field->cell;
}

tac_status tac_table_decode(const tac_field *field, const tac_node *node, tac_spelling spelling,
                            tac_arena *arena, void *record, tac_error *error);
void tac_table_encode(tac_buffer *out, const tac_field *field, const void *record, tac_spelling spelling);

/* Runs tac_shape_retain on each shape. */
void tac_command_retain(const tac_command *command);

/* Points `*text` at a copy in the arena. NULL stays NULL. */
tac_status tac_own_text(tac_arena *arena, const char **text, tac_error *error);
