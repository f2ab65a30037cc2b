#include "engine/support/forms.h"

#include <stdlib.h>

tac_shape cube_hull(real side)
{
    tac_vec3 *corners = until_test_ends(calloc(8, sizeof *corners), free);
    for (uint32_t i = 0; i < 8; i++)
        corners[i] = vec3_of(times(V(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1), side / 2));
    tac_shape shape = tac_shape_default(TAC_HULL);
    shape.points = corners;
    shape.point_count = 8;
    return shape;
}

tac_shape square_mesh(real half_side)
{
    static const uint32_t triangles[] = {0, 2, 1, 1, 2, 3};
    tac_vec3 *corners = until_test_ends(calloc(4, sizeof *corners), free);
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = vec3_of(times(V(i & 1 ? 1 : -1, 0, i & 2 ? 1 : -1), half_side));
    tac_shape shape = tac_shape_default(TAC_MESH);
    shape.points = corners;
    shape.point_count = 4;
    shape.triangles = triangles;
    shape.triangle_count = 2;
    return shape;
}

tac_shape level_field(uint32_t rows, uint32_t columns, real spacing)
{
    tac_shape shape = tac_shape_default(TAC_HEIGHT_FIELD);
    shape.heights = until_test_ends(calloc(rows, columns * sizeof *shape.heights), free);
    shape.rows = rows;
    shape.columns = columns;
    shape.spacing[0] = shape.spacing[1] = fixed_of(spacing);
    return shape;
}

tac_shape named_geometry(const char *name)
{
    tac_shape shape = tac_shape_default(TAC_GEOMETRY);
    shape.geometry = name;
    return shape;
}

tac_shape made_of(tac_shape shape, const char *material)
{
    shape.material = material;
    return shape;
}

tac_shape filtered(tac_shape shape, tac_filtering filtering)
{
    shape.filtering = filtering;
    return shape;
}

tac_command geometry_command(const char *name, const tac_shape *shape)
{
    tac_command command = tac_command_default(TAC_DEFINE_GEOMETRY);
    command.define_geometry = (tac_define_geometry){name, shape};
    return command;
}

tac_command removal_command(const char *name)
{
    tac_command command = tac_command_default(TAC_REMOVE_GEOMETRY);
    command.remove_geometry.name = name;
    return command;
}

tac_command material_command(const char *name, real friction)
{
    tac_command command = tac_command_default(TAC_DEFINE_MATERIAL);
    command.define_material.name = name;
    command.define_material.friction = fixed_of(friction);
    return command;
}

tac_command channel_command(const char *name, tac_response response)
{
    tac_command command = tac_command_default(TAC_DEFINE_CHANNEL);
    command.define_channel = (tac_define_channel){name, response};
    return command;
}

tac_command profile_command(const char *name, tac_filtering filtering)
{
    tac_command command = tac_command_default(TAC_DEFINE_PROFILE);
    command.define_profile = (tac_define_profile){name, filtering};
    return command;
}

tac_command static_command(const tac_shape *shape)
{
    return spawn_command(shape, 1, (body_plan){.type = TAC_STATIC});
}
