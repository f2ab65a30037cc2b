/* What the other libraries ask of commands and worlds, beyond what a game does. */
#pragma once

#include <tactus/internal/schema.h>
#include <tactus/query.h>

enum { TAC_STAGE_COUNT = TAC_STAGE_MEDIA + 1 };

static inline bool tac_is_trigger_event(tac_event_type type)
{
    return type == TAC_EVENT_TRIGGER_ENTER || type == TAC_EVENT_TRIGGER_EXIT;
}

static inline bool tac_is_contact_event(tac_event_type type)
{
    return type >= TAC_EVENT_CONTACT_BEGIN && type <= TAC_EVENT_CONTACT_END;
}

/* Memory of any content, which is the callee's until it returns. */
typedef struct tac_borrowed {
    char *bytes;
    size_t size;
} tac_borrowed;

/* tac_world_step, which works in `memory` if that is large enough. A thread that steps many small worlds in
 * turn then finds it in its cache. */
TAC_API tac_status tac_world_step_in(tac_world *world, tac_borrowed memory, tac_error *error);

/* Whether it is a batch that is tried on a copy of the world, and so costs in proportion to the world. */
TAC_API bool tac_command_copies_world(const tac_command *command);

/* Whether it is a hull, mesh or height field that is not built, or has been changed since. */
TAC_API bool tac_shape_needs_building(const tac_shape *shape);

/* Lets a copy of a built shape outlive the original. It needs a release of its own. */
TAC_API void tac_shape_retain(const tac_shape *shape);

/* Whether the library may fill it in. */
TAC_API tac_status tac_answer_check(const tac_answer *answer, tac_error *error);

/* How many living bodies have ids of this issuer. */
TAC_API uint32_t tac_world_issued_count(const tac_world *world, uint32_t issuer);

/* For exporting a world. Each fills in a default command, and is false if there is no such thing. The first
 * takes a define_material. The second takes a spawn, and leaves out the id, the shapes and the space. */
TAC_API bool tac_world_restate_material(const tac_world *world, uint32_t index, tac_command *command);
TAC_API bool tac_world_restate_body(const tac_world *world, tac_id body, tac_command *command);

/* The next three take a command of this build's size that has passed tac_schema_check and is no batch. */

/* How many consecutive ids it takes for what it makes. */
TAC_API uint32_t tac_command_id_count(const tac_command *command);

/* The first of them, or TAC_NO_ID if the world is to count them or it makes nothing. */
TAC_API tac_id tac_command_id(const tac_command *command);
TAC_API void tac_command_set_id(tac_command *command, tac_id id);
