#include "import/convex/merge.h"

#include "import/convex/concavity.h"
#include "import/memory.h"

/* A pair's depth is first guessed, and is worked out further only while it is the least of all. */
typedef enum knowledge { GUESSED, SAMPLED, MEASURED } knowledge;

typedef struct pair {
    double depth;
    knowledge known;
} pair;

typedef struct merger {
    const cli_solid *solid;
    const cli_decomposing *settings;
    cli_hull *hulls; /* one that was merged away is empty */
    size_t count, living;
    pair *pairs; /* [a * count + b], with a < b */
} merger;

static box bounds_of(const cli_hull *hull)
{
    return box_around(hull->mesh.vertices.items, hull->mesh.vertices.count);
}

static void guess_pairs_of(merger *merge, size_t a)
{
    box bounds = bounds_of(&merge->hulls[a]);
    for (size_t b = 0; b < merge->count; b++) {
        bool exists =
            a != b && merge->hulls[a].mesh.vertices.count > 0 && merge->hulls[b].mesh.vertices.count > 0;
        double depth = exists ? sqrt(box_gap_squared(bounds, bounds_of(&merge->hulls[b]))) / 2 : HUGE_VAL;
        merge->pairs[a < b ? a * merge->count + b : b * merge->count + a] = (pair){depth, GUESSED};
    }
}

static cli_hull common_hull(const merger *merge, size_t a, size_t b)
{
    point_list points = {0};
    for (size_t i = 0; i < merge->hulls[a].mesh.vertices.count; i++)
        APPEND(points, merge->hulls[a].mesh.vertices.items[i]);
    for (size_t i = 0; i < merge->hulls[b].mesh.vertices.count; i++)
        APPEND(points, merge->hulls[b].mesh.vertices.items[i]);
    cli_hull hull = cli_hull_of(points.items, points.count, SIZE_MAX, merge->settings->thickness);
    free(points.items);
    return hull;
}

/* Stops at a depth that puts the pair well down the queue. */
static void learn_more(const merger *merge, size_t a, size_t b)
{
    pair *both = &merge->pairs[a * merge->count + b];
    double too_deep = most(merge->settings->tolerance, 1.25 * both->depth);
    cli_hull hull = common_hull(merge, a, b);
    cli_concavity found = both->known == GUESSED ? cli_concavity_at_least(merge->solid, &hull.mesh, HUGE_VAL)
                                                 : cli_concavity_of(merge->solid, &hull.mesh,
                                                                    merge->settings->tolerance, too_deep);
    *both = (pair){found.depth, both->known == GUESSED || found.depth > too_deep ? SAMPLED : MEASURED};
    cli_mesh_free(&hull.mesh);
}

static void join(merger *merge, size_t a, size_t b)
{
    cli_hull hull = common_hull(merge, a, b);
    cli_mesh_free(&merge->hulls[a].mesh);
    cli_mesh_free(&merge->hulls[b].mesh);
    merge->hulls[a] = hull;
    merge->living--;
    guess_pairs_of(merge, a);
    guess_pairs_of(merge, b);
    if (merge->settings->on_progress)
        merge->settings->on_progress(CLI_MERGING, merge->living);
}

static bool advance(merger *merge)
{
    size_t a = 0, b = 0;
    for (size_t i = 0; i < merge->count; i++) {
        for (size_t j = i + 1; j < merge->count; j++) {
            if (merge->pairs[i * merge->count + j].depth < merge->pairs[a * merge->count + b].depth) {
                a = i;
                b = j;
            }
        }
    }
    pair best = merge->pairs[a * merge->count + b];
    double too_deep = merge->living > merge->settings->most_hulls ? HUGE_VAL : merge->settings->tolerance;
    if (a == b || best.depth > too_deep)
        return false;
    if (best.known == MEASURED)
        join(merge, a, b);
    else
        learn_more(merge, a, b);
    return true;
}

void cli_merge_hulls(const cli_solid *solid, const cli_decomposing *settings, cli_hull_list *hulls)
{
    merger merge = {solid,        settings,     hulls->items,
                    hulls->count, hulls->count, cli_allocate(hulls->count * hulls->count, sizeof(pair))};
    for (size_t i = 0; i < merge.count; i++)
        guess_pairs_of(&merge, i);
    while (advance(&merge)) {
    }
    free(merge.pairs);
    hulls->count = 0;
    for (size_t i = 0; i < merge.count; i++)
        if (merge.hulls[i].mesh.vertices.count > 0)
            hulls->items[hulls->count++] = merge.hulls[i];
}
