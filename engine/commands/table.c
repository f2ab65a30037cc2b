/* The command table: each op's fields, types, ranges and defaults, gathered from the folders that carry
 * them out. Numbers are never reused and defaults never change. */
#include "commands/table.h"

#include "commands/body_ops.h"
#include "commands/definition_ops.h"
#include "control/control_ops.h"
#include "control/input_ops.h"
#include "deformables/deformable_ops.h"
#include "destruction/destruction_ops.h"
#include "dynamics/force_ops.h"
#include "fields/field_ops.h"
#include "fluids/fluid_ops.h"
#include "joints/joint_ops.h"
#include "media/media_ops.h"
#include "particles/particle_ops.h"
#include "ragdolls/ragdoll_ops.h"
#include "spaces/space_ops.h"
#include "waves/wave_ops.h"

_Static_assert(sizeof(tac_op) == 4 && sizeof(tac_body_type) == 4, "enums are read as uint32_t");
_Static_assert(sizeof(tac_command) <= TAC_LARGEST_RECORD, "a command fits a tac_record");

static const tac_schema commands;

/* clang-format off */

static const tac_field batch[] = {
    {OP(batch, 1, commands, LIST), RANGE(0, TAC_MAX_BATCH), REQUIRED, .items = &commands,
     .help = "Applied in order. None may be a batch."},
};

static const tac_variant ops[] = {
    TAC_BODY_OPS,
    TAC_FORCE_OPS,
    TAC_INPUT_OPS,
    TAC_JOINT_OPS,
    TAC_CHANGE_OPS,
    TAC_FIELD_OPS,
    TAC_SPACE_OPS,
    TAC_DESTRUCTION_OPS,
    TAC_CONTROL_OPS,
    TAC_RAGDOLL_OPS,
    TAC_MEDIA_OPS,
    TAC_PARTICLE_OPS,
    TAC_WAVE_OPS,
    TAC_FLUID_OPS,
    TAC_DEFORMABLE_OPS,
    TAC_DEFINITION_OPS,
    {OP_ROW(batch, TAC_BATCH, "Applies several commands whole, or refuses them whole.")},
};

/* clang-format on */

static const tac_schema commands = {"command", "op", sizeof(tac_command), TAC_COUNT_OF(ops), ops};

const tac_schema *tac_command_schema(void)
{
    return &commands;
}

const tac_schema *tac_joint_axis_schema(void)
{
    return &joint_axis_table;
}

const tac_schema *tac_portal_schema(void)
{
    return &portal_table;
}

const tac_schema *tac_wheel_schema(void)
{
    return &wheel_table;
}

const tac_schema *tac_bone_schema(void)
{
    return &bone_table;
}

const tac_schema *tac_bone_pose_schema(void)
{
    return &bone_pose_table;
}
