#include "import/convex/cut.h"

#include "import/convex/directions.h"
#include "import/convex/piece.h"
#include "import/convex/sketch.h"
#include "import/memory.h"

enum {
    SKETCH_POINTS = 600,
    STEPS = 6, /* along an axis; even, so that one cut is through the middle */
    FACE_PLANES = 8,
    FINALISTS = 4, /* besides the cuts through the middle */
    NEXT_STEPS = 4,
    NEXT_FACE_PLANES = 2,
    REFINEMENTS = 4
};

/* Of cuts that gain alike, the more even wins, and the one that prepares a better next cut. Given more
 * weight, looking ahead keeps putting the good cut off. */
static const double uneven_weight = 0.005, next_weight = 1.0 / 30;

typedef struct trial {
    plane cut;
    double cost;
    double step; /* to its neighbours along the normal; 0 if it must stay where it is */
    bool is_finalist;
} trial;

typedef TAC_LIST(trial) trial_list;

static double cost_of(const cli_sketch *sketch, plane cut)
{
    double volumes[2];
    if (!cli_sketch_try_cut(sketch, cut, volumes))
        return HUGE_VAL;
    return volumes[0] + volumes[1] + uneven_weight * fabs(volumes[0] - volumes[1]);
}

static void try_cut(const cli_sketch *sketch, trial candidate, trial_list *trials)
{
    candidate.cost = cost_of(sketch, candidate.cut);
    if (candidate.cost < HUGE_VAL)
        APPEND(*trials, candidate);
}

static void try_axis(const cli_sketch *sketch, point axis, int steps, const point *through,
                     trial_list *trials)
{
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (size_t i = 0; i < sketch->mesh.vertices.count; i++) {
        low = least(low, dot(axis, sketch->mesh.vertices.items[i]));
        high = most(high, dot(axis, sketch->mesh.vertices.items[i]));
    }
    double step = (high - low) / steps;
    for (int i = 1; i < steps; i++)
        try_cut(sketch, (trial){{axis, low + i * step}, .step = step, .is_finalist = 2 * i == steps}, trials);
    double offset = through ? dot(axis, *through) : low;
    if (offset > low + step / 8 && offset < high - step / 8)
        try_cut(sketch, (trial){{axis, offset}, .step = step / 8}, trials);
}

/* Each plane is tried both ways up, since that decides which half gets the faces that lie in it. */
static void try_faces(const cli_sketch *sketch, const cli_facet_list *facets, size_t count,
                      trial_list *trials)
{
    plane planes[FACE_PLANES];
    count = cli_main_planes(facets, &sketch->mesh.vertices, planes, count);
    for (size_t i = 0; i < count; i++) {
        trial candidate = {planes[i], .cost = cost_of(sketch, planes[i])};
        double cost = cost_of(sketch, flipped(planes[i]));
        if (cost < candidate.cost)
            candidate = (trial){flipped(planes[i]), .cost = cost};
        if (candidate.cost < HUGE_VAL)
            APPEND(*trials, candidate);
    }
}

static trial_list try_first_cuts(const cli_sketch *sketch, const cli_facet_list *facets, point deepest)
{
    trial_list trials = {0};
    try_faces(sketch, facets, FACE_PLANES, &trials);
    point axes[6] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    cli_principal_axes(&sketch->mesh.vertices, axes + 3);
    for (int k = 0; k < 6; k++)
        if (k < 3 || most(fabs(axes[k].x), most(fabs(axes[k].y), fabs(axes[k].z))) < 0.995)
            try_axis(sketch, axes[k], STEPS, &deepest, &trials);
    return trials;
}

static void pick_finalists(trial_list *trials)
{
    for (int round = 0; round < FINALISTS; round++) {
        trial *best = NULL;
        for (size_t i = 0; i < trials->count; i++)
            if (!trials->items[i].is_finalist && (!best || trials->items[i].cost < best->cost))
                best = &trials->items[i];
        if (best)
            best->is_finalist = true;
    }
}

static double cost_of_next_cut(const cli_facet_list *facets)
{
    cli_sketch sketch = cli_sketch_of(facets, SKETCH_POINTS);
    trial_list trials = {0};
    point axes[3];
    cli_principal_axes(&sketch.mesh.vertices, axes);
    for (int k = 0; k < 3; k++)
        try_axis(&sketch, axes[k], NEXT_STEPS, NULL, &trials);
    try_faces(&sketch, facets, NEXT_FACE_PLANES, &trials);
    double best = trials.count > 0 ? HUGE_VAL : 0;
    for (size_t i = 0; i < trials.count; i++)
        best = least(best, trials.items[i].cost);
    free(trials.items);
    cli_sketch_free(&sketch);
    return best;
}

static double cost_looking_ahead(const cli_facet_list *facets, const trial *first)
{
    cli_facet_list halves[2] = {0};
    cli_split_facets(facets, first->cut, halves);
    double cost = first->cost;
    for (int half = 0; half < 2; half++) {
        cost += next_weight * cost_of_next_cut(&halves[half]);
        free(halves[half].items);
    }
    return cost;
}

/* Slides the cut along its normal, in ever smaller steps, while that gains something. */
static plane refine(const cli_sketch *sketch, trial best)
{
    for (int round = 0; round < REFINEMENTS && best.step > 0; round++) {
        best.step /= 2;
        plane from = best.cut;
        for (int way = -1; way <= 1; way += 2) {
            plane moved = {from.normal, from.offset + way * best.step};
            double cost = cost_of(sketch, moved);
            if (cost < 0.998 * best.cost) {
                best.cut = moved;
                best.cost = cost;
            }
        }
    }
    return best.cut;
}

bool cli_choose_cut(const cli_facet_list *facets, point deepest, plane *cut)
{
    cli_sketch sketch = cli_sketch_of(facets, SKETCH_POINTS);
    cli_facet_list coarse = cli_sketch_facets(&sketch);
    trial_list trials = try_first_cuts(&sketch, facets, deepest);
    pick_finalists(&trials);
    const trial *best = NULL;
    double lowest = HUGE_VAL;
    for (size_t i = 0; i < trials.count; i++) {
        double cost = trials.items[i].is_finalist ? cost_looking_ahead(&coarse, &trials.items[i]) : HUGE_VAL;
        if (cost < lowest) {
            lowest = cost;
            best = &trials.items[i];
        }
    }
    if (best)
        *cut = refine(&sketch, *best);
    free(trials.items);
    free(coarse.items);
    cli_sketch_free(&sketch);
    return lowest < HUGE_VAL;
}
