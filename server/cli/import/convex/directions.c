#include "import/convex/directions.h"

#include "import/convex/piece.h"

enum { JACOBI_SWEEPS = 5, PLANE_SAMPLES = 192 };

/* Turns two axes in their plane until the points' coordinates along them are uncorrelated. */
static void untangle(const point_list *points, point centre, point *u, point *v)
{
    double uu = 0, uv = 0, vv = 0;
    for (size_t i = 0; i < points->count; i++) {
        double a = dot(minus(points->items[i], centre), *u), b = dot(minus(points->items[i], centre), *v);
        uu += a * a;
        uv += a * b;
        vv += b * b;
    }
    if (fabs(uv) <= 1e-4 * (uu + vv))
        return;
    double ratio = (uu - vv) / (2 * uv);
    double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    point turned = unit(plus(*u, times(*v, tangent)));
    *v = unit(minus(*v, times(*u, tangent)));
    *u = turned;
}

void cli_principal_axes(const point_list *points, point axes[3])
{
    point centre = {0};
    for (size_t i = 0; i < points->count; i++)
        centre = plus(centre, times(points->items[i], 1 / (double)points->count));
    for (int k = 0; k < 3; k++)
        axes[k] = (point){k == 0, k == 1, k == 2};
    for (int turn = 0; turn < 3 * JACOBI_SWEEPS; turn++)
        untangle(points, centre, &axes[turn % 3], &axes[(turn + 1) % 3]);
}

typedef struct tally {
    plane planes[PLANE_SAMPLES];
    double votes[PLANE_SAMPLES];
    size_t count;
} tally;

static point normal_of(const cli_facet *facet)
{
    return triangle_normal(facet->corners[0], facet->corners[1], facet->corners[2]);
}

static void vote(tally *poll, const cli_facet *facet, double votes)
{
    point normal = unit(normal_of(facet));
    size_t i = 0;
    while (i < poll->count && (fabs(dot(poll->planes[i].normal, normal)) < 1 - 1e-8 ||
                               cli_side_of(height_over(poll->planes[i], facet->corners[0])) != 0))
        i++;
    if (i == PLANE_SAMPLES)
        return;
    if (i == poll->count)
        poll->planes[poll->count++] = (plane){normal, dot(normal, facet->corners[0])};
    poll->votes[i] += votes;
}

/* The facets vote at even steps of their summed area. */
static void poll_facets(const cli_facet_list *facets, tally *poll)
{
    double total = 0, due = 0.5;
    for (size_t i = 0; i < facets->count; i++)
        total += norm(normal_of(&facets->items[i]));
    for (size_t i = 0; i < facets->count && total > 0; i++) {
        due += norm(normal_of(&facets->items[i])) / total * PLANE_SAMPLES;
        if (due >= 1)
            vote(poll, &facets->items[i], floor(due));
        due -= floor(due);
    }
}

static bool divides(plane cut, const point_list *points)
{
    bool below = false, above = false;
    for (size_t i = 0; i < points->count && !(below && above); i++) {
        int side = cli_side_of(height_over(cut, points->items[i]) / 100);
        below |= side < 0;
        above |= side > 0;
    }
    return below && above;
}

size_t cli_main_planes(const cli_facet_list *facets, const point_list *points, plane *planes, size_t capacity)
{
    tally poll = {0};
    poll_facets(facets, &poll);
    size_t count = 0;
    while (count < capacity) {
        size_t best = 0;
        for (size_t i = 1; i < poll.count; i++)
            if (poll.votes[i] > poll.votes[best])
                best = i;
        if (poll.votes[best] < 2)
            break;
        poll.votes[best] = 0;
        if (divides(poll.planes[best], points))
            planes[count++] = poll.planes[best];
    }
    return count;
}
