/* What the codecs share about the records of the command table. */
#pragma once

#include <tactus/codec.h>

/* In the compact spelling, the key of a record's op or type. */
enum { TAC_TAG_KEY = 0 };

/* Room for a record of any schema. */
typedef union tac_any_record {
    tac_command command;
    tac_shape shape;
    tac_settings settings;
} tac_any_record;

/* How many tac_fixed a field holds. */
static inline uint32_t tac_numbers_in(const tac_field *field)
{
    if (field->type == TAC_FIELD_ROTATION)
        return 4;
    return field->type == TAC_FIELD_VECTOR ? 3 : field->type == TAC_FIELD_NUMBER;
}

/* As tac_command_decode, but passes over one more key, which the caller reads. */
tac_status tac_command_decode_with(const tac_node *node, const char *outer_key, tac_arena *arena,
                                   tac_command *command, tac_error *error);

/* Reads a field of any type but a list into its place in `record`. */
tac_status tac_field_decode(const tac_field *field, const tac_node *node, tac_spelling spelling,
                            tac_arena *arena, void *record, tac_error *error);

/* Points `*text` at a copy in the arena. NULL stays NULL. */
tac_status tac_own_text(tac_arena *arena, const char **text, tac_error *error);
