/* Points in doubles. The importer keeps to arithmetic and square roots, which IEEE 754 fixes to the bit. */
#pragma once

#include <math.h>

#include <tactus/internal/list.h>

typedef struct point {
    double x, y, z;
} point;

typedef TAC_LIST(point) point_list;

typedef struct box {
    point low, high;
} box;

/* Below it, dot(normal, p) < offset. */
typedef struct plane {
    point normal;
    double offset;
} plane;

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double least(double a, double b)
{
    return a < b ? a : b;
}

static inline double most(double a, double b)
{
    return a > b ? a : b;
}

static inline point plus(point a, point b)
{
    return (point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline point minus(point a, point b)
{
    return (point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline point times(point a, double factor)
{
    return (point){a.x * factor, a.y * factor, a.z * factor};
}

static inline point between(point a, point b, double share)
{
    return plus(a, times(minus(b, a), share));
}

static inline double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline point cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double norm(point a)
{
    return sqrt(dot(a, a));
}

/* Zero stays zero. */
static inline point unit(point a)
{
    double length = norm(a);
    return length > 0 ? (point){a.x / length, a.y / length, a.z / length} : a;
}

static inline bool same_point(point a, point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline double along(point a, int axis)
{
    return (double[]){a.x, a.y, a.z}[axis];
}

static inline point perpendicular(point a)
{
    return unit(cross(a, fabs(a.x) < fabs(a.y) ? (point){1, 0, 0} : (point){0, 1, 0}));
}

/* Twice its area long. */
static inline point triangle_normal(point a, point b, point c)
{
    return cross(minus(b, a), minus(c, a));
}

static inline double height_over(plane base, point a)
{
    return dot(base.normal, a) - base.offset;
}

static inline plane flipped(plane base)
{
    return (plane){times(base.normal, -1), -base.offset};
}

static inline box empty_box(void)
{
    return (box){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

static inline box box_with(box bounds, point a)
{
    return (box){{least(bounds.low.x, a.x), least(bounds.low.y, a.y), least(bounds.low.z, a.z)},
                 {most(bounds.high.x, a.x), most(bounds.high.y, a.y), most(bounds.high.z, a.z)}};
}

static inline box box_around(const point *points, size_t count)
{
    box bounds = empty_box();
    for (size_t i = 0; i < count; i++)
        bounds = box_with(bounds, points[i]);
    return bounds;
}

static inline point box_centre(box bounds)
{
    return between(bounds.low, bounds.high, 0.5);
}

static inline double longest_side(box bounds)
{
    point sides = minus(bounds.high, bounds.low);
    return most(sides.x, most(sides.y, sides.z));
}

/* The square of the distance between them. */
static inline double box_gap_squared(box a, box b)
{
    point gap = {most(0, most(a.low.x - b.high.x, b.low.x - a.high.x)),
                 most(0, most(a.low.y - b.high.y, b.low.y - a.high.y)),
                 most(0, most(a.low.z - b.high.z, b.low.z - a.high.z))};
    return dot(gap, gap);
}
