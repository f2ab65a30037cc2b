/* Commands and settings to and from documents, driven by the engine's command table.
 *
 * A record has two spellings, told apart by the type of its keys:
 *   plain    {"op": "apply_impulse", "body": "crate", "impulse": [0, 1.5, 0]}
 *   compact  the op or type's number under key 0, fields under their numbers, choices as numbers,
 *            numbers as raw Q32.32 integers, tables as bytes, and defaults left out */
#pragma once

#include <tactus/internal/pack.h>
#include <tactus/internal/world.h>

typedef enum tac_spelling { TAC_PLAIN, TAC_COMPACT } tac_spelling;

/* Reads either spelling and runs tac_command_check. The command's texts and lists are copied to `arena`,
 * so it outlives the node. */
TAC_API tac_status tac_command_decode(const tac_node *node, tac_arena *arena, tac_command *command,
                                      tac_error *error);
TAC_API tac_status tac_settings_decode(const tac_node *node, tac_settings *settings, tac_error *error);

/* The same for a query, with tac_query_check. */
TAC_API tac_status tac_query_decode(const tac_node *node, tac_arena *arena, tac_query *query,
                                    tac_error *error);

/* Appends the compact spelling. What fails tac_schema_check is refused, and nothing is appended. */
TAC_API tac_status tac_command_encode(tac_buffer *out, const tac_command *command, tac_error *error);

/* The same for a record of any schema, such as a shape or settings. Decoding runs tac_schema_check.
 * Both spellings leave defaults out. */
TAC_API tac_status tac_record_decode(const tac_schema *schema, const tac_node *node, tac_arena *arena,
                                     void *record, tac_error *error);
TAC_API tac_status tac_record_encode(tac_buffer *out, const tac_schema *schema, const void *record,
                                     tac_spelling spelling, tac_error *error);

/* A value of set_data. A decoded text points into the node. */
TAC_API tac_status tac_value_decode(const tac_node *node, tac_spelling spelling, tac_value *value,
                                    tac_error *error);
TAC_API void tac_value_encode(tac_buffer *out, const tac_value *value, tac_spelling spelling);

/* Copies a command and all that it points to. What fails tac_schema_check is refused. */
TAC_API tac_status tac_command_copy(const tac_command *command, tac_arena *arena, tac_command *copy,
                                    tac_error *error);

/* The same, except that geometry which is built is shared and stays built. End with tac_command_release. */
TAC_API tac_status tac_command_share(const tac_command *command, tac_arena *arena, tac_command *copy,
                                     tac_error *error);

/* The rest take a command that was decoded or copied. */

/* The commands of a batch, or else the command itself. */
TAC_API const tac_command *tac_command_parts(const tac_command *command, uint32_t *count);

/* How many ids it takes: one for each body and joint that it makes. */
TAC_API uint32_t tac_command_spawn_count(const tac_command *command);

/* Gives what it makes the ids `first`, `first` + 1 and so on, in place of any that they had. */
TAC_API void tac_command_stamp_ids(tac_command *command, tac_id first);

/* Whether it holds a hull, mesh or height field that has not been built. */
TAC_API bool tac_command_needs_building(const tac_command *command);

/* Runs tac_shape_build on its shapes, on any thread, and then tac_command_check. Applying it then builds
 * nothing. Whatever this returns, end with tac_command_release, after which the command is of no use. */
TAC_API tac_status tac_command_build(tac_command *command, const tac_settings *limits, tac_error *error);
TAC_API void tac_command_release(const tac_command *command);

/* tac_shape_build and tac_shape_release for each shape of a query that was decoded. Release it even if
 * building failed. */
TAC_API tac_status tac_query_build(const tac_query *query, const tac_settings *limits, tac_error *error);
TAC_API void tac_query_release(const tac_query *query);
