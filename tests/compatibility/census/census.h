/* Lists what this build's tables hold, and which of it a file uses. Each line starts with a sort and a name,
 * such as "field command.spawn.mass", which is the same in both lists. */
#pragma once

#include <tactus/internal/schema.h>

void print_tables(void);
void print_kinds(void); /* a part of them */

/* Each prints a line whenever it meets something, and so repeats itself. */
tac_status print_use_of_scene(const void *bytes, size_t size, tac_error *error);
tac_status print_use_of_world(const void *bytes, size_t size, tac_error *error);
tac_status print_use_of_replay(const void *bytes, size_t size, tac_error *error);
tac_status print_use_of_transcript(const void *bytes, size_t size, tac_error *error);

/* Starts a line. `field` may be NULL. */
void print_name(const char *sort, const tac_schema *schema, const tac_variant *variant,
                const tac_field *field);
