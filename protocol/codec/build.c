/* Building the geometry of a command ahead of its tick. */
#include "codec/record.h"

/* The shapes of a decoded or copied command are the caller's own, in its arena. */
static tac_shape *shapes_of(const tac_command *part, uint32_t *count)
{
    *count = part->op == TAC_SPAWN ? part->spawn.shape_count : part->op == TAC_DEFINE_GEOMETRY;
    return (tac_shape *)(part->op == TAC_SPAWN ? part->spawn.shapes : part->define_geometry.shape);
}

static void each_shape(const tac_command *command, void (*visit)(void *context, tac_shape *shape),
                       void *context)
{
    uint32_t part_count = 0;
    const tac_command *parts = tac_command_parts(command, &part_count);
    for (uint32_t i = 0; i < part_count; i++) {
        uint32_t count = 0;
        tac_shape *shapes = shapes_of(&parts[i], &count);
        for (uint32_t j = 0; j < count; j++)
            visit(context, &shapes[j]);
    }
}

static void note_need(void *needed, tac_shape *shape)
{
    *(bool *)needed |= tac_shape_needs_building(shape);
}

bool tac_command_needs_building(const tac_command *command)
{
    bool needed = false;
    each_shape(command, note_need, &needed);
    return needed;
}

static tac_status build_part(const tac_command *part, const tac_settings *limits, tac_error *error)
{
    uint32_t count = 0;
    tac_shape *shapes = shapes_of(part, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_status status =
            tac_shape_needs_building(&shapes[i]) ? tac_shape_build(&shapes[i], limits, NULL, error) : TAC_OK;
        if (status == TAC_OK)
            continue;
        if (part->op == TAC_SPAWN)
            tac_error_within_item(error, "shapes", i);
        else
            tac_error_within(error, "shape");
        return status;
    }
    return TAC_OK;
}

tac_status tac_command_build(tac_command *command, const tac_settings *limits, tac_error *error)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(command, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_status status = build_part(&parts[i], limits, error);
        if (status == TAC_OK)
            continue;
        if (command->op == TAC_BATCH)
            tac_error_within_item(error, "commands", i);
        return status;
    }
    return tac_command_check(command, error);
}

static void release(void *context, tac_shape *shape)
{
    (void)context;
    tac_shape_release(shape);
}

void tac_command_release(const tac_command *command)
{
    each_shape(command, release, NULL);
}

static void retain(void *context, tac_shape *shape)
{
    (void)context;
    tac_shape_retain(shape);
}

void tac_command_retain(const tac_command *command)
{
    each_shape(command, retain, NULL);
}
