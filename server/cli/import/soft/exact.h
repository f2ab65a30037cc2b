/* Exact tests on points of an integer grid. Each returns a sign. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "import/point.h"

typedef struct cli_site {
    int32_t at[3];
} cli_site;

/* Coordinates lie within ±2^28, and for cli_in_sphere within ±2^21: its sum then stays under 2^117. */
enum { CLI_SPHERE_BITS = 21 };

/* Of (b - a) x (c - a) . (d - a). */
int cli_orientation(cli_site a, cli_site b, cli_site c, cli_site d);

/* Of part `axis` of (b - a) x (c - a). */
int cli_turn(cli_site a, cli_site b, cli_site c, int axis);

/* 1 if the point is inside the sphere through four corners of positive orientation, and 0 if on it. */
int cli_in_sphere(const cli_site corners[4], cli_site site);

/* Touching counts. The triangle has an area. */
bool cli_segment_meets_triangle(cli_site from, cli_site to, const cli_site corners[3]);

/* Whether two triangles on the edge from a to b lie one on the other. */
bool cli_is_fold(cli_site a, cli_site b, cli_site first, cli_site second);

static inline cli_site nearest_site(point place)
{
    return (cli_site){{(int32_t)round(place.x), (int32_t)round(place.y), (int32_t)round(place.z)}};
}

static inline point point_of_site(cli_site site)
{
    return (point){site.at[0], site.at[1], site.at[2]};
}
