#include "import/convex/piece.h"

#include "import/memory.h"

typedef struct outline {
    point corners[4];
    int count;
} outline;

static void add_corner(outline *shape, point at)
{
    for (int i = 0; i < shape->count; i++)
        if (same_point(shape->corners[i], at))
            return;
    shape->corners[shape->count++] = at;
}

static void add_clipped(const cli_facet *facet, const double heights[3], int side, cli_facet_list *half)
{
    outline shape = {0};
    for (int k = 0; k < 3; k++) {
        int next = (k + 1) % 3;
        if (cli_side_of(heights[k]) != -side)
            add_corner(&shape, facet->corners[k]);
        if (cli_side_of(heights[k]) * cli_side_of(heights[next]) >= 0)
            continue;
        /* Always from below, so that both facets at an edge get the same bits. */
        int low = heights[k] < 0 ? k : next, high = k + next - low;
        add_corner(&shape, between(facet->corners[low], facet->corners[high],
                                   heights[low] / (heights[low] - heights[high])));
    }
    const point *c = shape.corners;
    APPEND(*half, ((cli_facet){{c[0], c[shape.count > 1], c[shape.count > 2 ? 2 : 0]}}));
    if (shape.count == 4)
        APPEND(*half, ((cli_facet){{c[0], c[2], c[3]}}));
}

void cli_split_facets(const cli_facet_list *facets, plane cut, cli_facet_list halves[2])
{
    for (size_t i = 0; i < facets->count; i++) {
        const cli_facet *facet = &facets->items[i];
        double heights[3];
        bool below = false, above = false;
        for (int k = 0; k < 3; k++) {
            heights[k] = height_over(cut, facet->corners[k]);
            below |= cli_side_of(heights[k]) < 0;
            above |= cli_side_of(heights[k]) > 0;
        }
        if (below && above) {
            add_clipped(facet, heights, -1, &halves[0]);
            add_clipped(facet, heights, 1, &halves[1]);
        } else {
            APPEND(halves[above], *facet);
        }
    }
}

/* A corner on the line where two walls meet. */
typedef struct stop {
    double distance;
    size_t index;
} stop;

static int compare_stops(const void *first, const void *second)
{
    const stop *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* `rim` holds the piece's corners that are on the cut. */
static void add_inner_edges(const cli_solid *solid, cli_piece *piece, const point_list *rim, plane cut,
                            plane wall)
{
    point direction = cross(cut.normal, wall.normal);
    if (norm(direction) < 1e-3)
        return;
    stop *stops = cli_allocate(rim->count, sizeof *stops);
    size_t count = 0;
    for (size_t i = 0; i < rim->count; i++)
        if (cli_side_of(height_over(wall, rim->items[i])) == 0)
            stops[count++] = (stop){dot(unit(direction), rim->items[i]), i};
    qsort(stops, count, sizeof *stops, compare_stops);
    point inwards = times(unit(plus(cut.normal, wall.normal)), -10 * CLI_ON_PLANE);
    for (size_t i = 1; i < count; i++) {
        point from = rim->items[stops[i - 1].index], to = rim->items[stops[i].index];
        if (stops[i].distance - stops[i - 1].distance > CLI_ON_PLANE &&
            cli_solid_contains(solid, plus(between(from, to, 0.5), inwards)))
            APPEND(piece->facets, ((cli_facet){{from, to, to}}));
    }
    free(stops);
}

static void add_walls(const cli_solid *solid, const cli_piece *whole, plane cut, cli_piece *half)
{
    point_list rim = {0};
    for (size_t i = 0; i < half->facets.count; i++)
        for (int k = 0; k < 3; k++)
            if (cli_side_of(height_over(cut, half->facets.items[i].corners[k])) == 0)
                APPEND(rim, half->facets.items[i].corners[k]);
    for (size_t i = 0; i < whole->walls.count; i++) {
        add_inner_edges(solid, half, &rim, cut, whole->walls.items[i]);
        APPEND(half->walls, whole->walls.items[i]);
    }
    APPEND(half->walls, cut);
    free(rim.items);
}

void cli_split_piece(const cli_solid *solid, const cli_piece *piece, plane cut, cli_piece halves[2])
{
    cli_facet_list facets[2] = {0};
    cli_split_facets(&piece->facets, cut, facets);
    for (int side = 0; side < 2; side++) {
        halves[side] = (cli_piece){.facets = facets[side]};
        add_walls(solid, piece, side == 0 ? cut : flipped(cut), &halves[side]);
    }
}

void cli_piece_free(cli_piece *piece)
{
    free(piece->facets.items);
    free(piece->walls.items);
    *piece = (cli_piece){0};
}
