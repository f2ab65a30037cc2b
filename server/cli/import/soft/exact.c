#include "import/soft/exact.h"

__extension__ typedef __int128 wide;

typedef struct offset {
    int64_t at[3];
} offset;

static offset offset_between(cli_site from, cli_site to)
{
    return (offset){
        {(int64_t)to.at[0] - from.at[0], (int64_t)to.at[1] - from.at[1], (int64_t)to.at[2] - from.at[2]}};
}

static int sign_of(wide value)
{
    return (value > 0) - (value < 0);
}

static int64_t cross_part(offset a, offset b, int axis)
{
    return a.at[(axis + 1) % 3] * b.at[(axis + 2) % 3] - a.at[(axis + 2) % 3] * b.at[(axis + 1) % 3];
}

static wide determinant(offset a, offset b, offset c)
{
    return (wide)cross_part(a, b, 0) * c.at[0] + (wide)cross_part(a, b, 1) * c.at[1] +
           (wide)cross_part(a, b, 2) * c.at[2];
}

int cli_orientation(cli_site a, cli_site b, cli_site c, cli_site d)
{
    return sign_of(determinant(offset_between(a, b), offset_between(a, c), offset_between(a, d)));
}

int cli_turn(cli_site a, cli_site b, cli_site c, int axis)
{
    return sign_of(cross_part(offset_between(a, b), offset_between(a, c), axis));
}

int cli_in_sphere(const cli_site corners[4], cli_site site)
{
    offset to[4];
    for (int k = 0; k < 4; k++)
        to[k] = offset_between(site, corners[k]);
    wide total = 0;
    for (int k = 0; k < 4; k++) {
        int64_t square = to[k].at[0] * to[k].at[0] + to[k].at[1] * to[k].at[1] + to[k].at[2] * to[k].at[2];
        total += determinant(to[(k + 1) % 4], to[(k + 2) % 4], to[(k + 3) % 4]) * (k % 2 ? -square : square);
    }
    return sign_of(total);
}

/* One along which the triangle has a shadow. */
static int facing_axis(cli_site a, cli_site b, cli_site c)
{
    return cli_turn(a, b, c, 0) != 0 ? 0 : cli_turn(a, b, c, 1) != 0 ? 1 : 2;
}

/* Two convex figures in a plane are apart just if the line of some edge parts them. */
static bool meets_in_plane(cli_site from, cli_site to, const cli_site corners[3])
{
    int axis = facing_axis(corners[0], corners[1], corners[2]);
    int inside = cli_turn(corners[0], corners[1], corners[2], axis), sides = 0;
    for (int k = 0; k < 3; k++) {
        cli_site next = corners[(k + 1) % 3];
        if (cli_turn(corners[k], next, from, axis) == -inside &&
            cli_turn(corners[k], next, to, axis) == -inside)
            return false;
        sides += cli_turn(from, to, corners[k], axis);
    }
    return sides != 3 && sides != -3;
}

bool cli_segment_meets_triangle(cli_site from, cli_site to, const cli_site corners[3])
{
    int first = cli_orientation(corners[0], corners[1], corners[2], from);
    if (first == cli_orientation(corners[0], corners[1], corners[2], to))
        return first == 0 && meets_in_plane(from, to, corners);
    bool passes[3] = {false};
    for (int k = 0; k < 3; k++)
        passes[1 + cli_orientation(from, to, corners[k], corners[(k + 1) % 3])] = true;
    return !(passes[0] && passes[2]);
}

bool cli_is_fold(cli_site a, cli_site b, cli_site first, cli_site second)
{
    int axis = facing_axis(a, b, first);
    return cli_orientation(a, b, first, second) == 0 &&
           cli_turn(a, b, first, axis) == cli_turn(a, b, second, axis);
}
