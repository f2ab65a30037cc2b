/* What tac_command_default and its like are made of. The library fills in the defaults, and so also those of
 * fields that are newer than the caller. A program has no need to call these itself. */
#pragma once

#include <tactus/base.h>

typedef struct tac_schema tac_schema;

TAC_API const tac_schema *tac_command_schema(void);
TAC_API const tac_schema *tac_shape_schema(void);
TAC_API const tac_schema *tac_settings_schema(void);
TAC_API const tac_schema *tac_query_schema(void);
TAC_API const tac_schema *tac_joint_axis_schema(void);
TAC_API const tac_schema *tac_portal_schema(void);
TAC_API const tac_schema *tac_wheel_schema(void);
TAC_API const tac_schema *tac_bone_schema(void);
TAC_API const tac_schema *tac_bone_pose_schema(void);

/* Fills a record of `size` bytes with its size, its op or type, and every default. */
TAC_API void tac_schema_init(const tac_schema *schema, uint32_t variant, void *record, size_t size);
