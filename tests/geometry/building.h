/* Builds that must succeed, or must be refused. */
#pragma once

#include <string.h>

#include "audit.h"
#include "support/testing.h"

#define assert_flawless(audit)      \
    do {                            \
        const char *flaw = (audit); \
        if (flaw)                   \
            fail_msg("%s", flaw);   \
    } while (0)

static inline const tac_geometry *build(tac_geometry_source source)
{
    const tac_geometry *geometry = NULL;
    tac_error error;
    tac_host host = tac_host_default();
    if (tac_build_geometry(&source, &host, &geometry, &error) != TAC_OK)
        fail_msg("%s: %s", error.field, error.message);
    return geometry;
}

static inline void assert_refused(tac_geometry_source source, tac_status status, const char *field,
                                  const char *cause)
{
    const tac_geometry *geometry = NULL;
    tac_error error;
    tac_host host = tac_host_default();
    assert_int_equal(tac_build_geometry(&source, &host, &geometry, &error), status);
    assert_null(geometry);
    assert_string_equal(error.field, field);
    if (!strstr(error.message, cause))
        fail_msg("\"%s\" does not say \"%s\"", error.message, cause);
}

static inline void assert_close(real actual, real expected, real margin)
{
    if (!(fabsl(actual - expected) <= margin))
        fail_msg("%.12Lg is not within %Lg of %.12Lg", actual, margin, expected);
}

static inline tac_geometry_source hull_source(const tac_vec3 *points, uint32_t count)
{
    return (tac_geometry_source){.type = TAC_HULL, .points = points, .point_count = count};
}

static inline tac_geometry_source mesh_source(const tac_vec3 *points, uint32_t point_count,
                                              const uint32_t *triangles, uint32_t triangle_count)
{
    return (tac_geometry_source){.type = TAC_MESH,
                                 .points = points,
                                 .point_count = point_count,
                                 .triangles = triangles,
                                 .triangle_count = triangle_count};
}

static inline tac_geometry_source field_source(const tac_fixed *heights, uint32_t rows, uint32_t columns,
                                               tac_fixed spacing_x, tac_fixed spacing_z)
{
    return (tac_geometry_source){.type = TAC_HEIGHT_FIELD,
                                 .heights = heights,
                                 .rows = rows,
                                 .columns = columns,
                                 .spacing_x = spacing_x,
                                 .spacing_z = spacing_z};
}
