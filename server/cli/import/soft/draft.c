#include "import/soft/draft.h"

#include <string.h>

#include "import/memory.h"

enum { MOST_SHAKES = 60 };

/* How far a sample may be moved along each axis, as a share of its size. */
static const double shake_reach = 0.2;

double cli_quality_of(const cli_draft *draft, const cli_tetrahedron *shape)
{
    point at[4];
    double squares = 0;
    for (int k = 0; k < 4; k++) {
        at[k] = times(point_of_site(draft->sites[shape->corners[k]]), draft->coarsening);
        for (int other = 0; other < k; other++) {
            double square = dot(minus(at[k], at[other]), minus(at[k], at[other]));
            if (square < draft->shortest * draft->shortest)
                return 0;
            squares += square / 6;
        }
    }
    return sqrt(2) * dot(triangle_normal(at[0], at[1], at[2]), minus(at[3], at[0])) /
           (squares * sqrt(squares));
}

static cli_verdict verdict_on(const cli_draft *draft, const cli_tetrahedron *shape)
{
    point centre = {0};
    for (int k = 0; k < 4; k++)
        centre = plus(centre, times(point_of_site(draft->sites[shape->corners[k]]), draft->coarsening / 4));
    if (!cli_is_inside(draft->surface, centre))
        return CLI_OUTSIDE;
    return cli_quality_of(draft, shape) >= CLI_LEAST_QUALITY ? CLI_KEPT : CLI_SLIVER;
}

/* Four samples on a smooth surface make a sliver that lies along it, with two faces to the outside. */
static bool can_be_peeled(const cli_draft *draft, const cli_tetrahedron *shape)
{
    int bare_faces = 0;
    for (int k = 0; k < 4; k++)
        bare_faces += shape->neighbours[k] == CLI_NO_TETRAHEDRON ||
                      draft->verdicts[shape->neighbours[k]] == CLI_OUTSIDE;
    return bare_faces >= 2;
}

static void remake(cli_draft *draft)
{
    free(draft->tetrahedra.items);
    free(draft->verdicts);
    draft->tetrahedra = cli_delaunay(draft->sites, (uint32_t)draft->samples.count);
    draft->verdicts = cli_allocate(draft->tetrahedra.count, sizeof *draft->verdicts);
    for (size_t i = 0; i < draft->tetrahedra.count; i++)
        draft->verdicts[i] = (uint8_t)verdict_on(draft, &draft->tetrahedra.items[i]);
    for (bool peeled = true; peeled;) {
        peeled = false;
        for (size_t i = 0; i < draft->tetrahedra.count; i++)
            if (draft->verdicts[i] == CLI_SLIVER && can_be_peeled(draft, &draft->tetrahedra.items[i])) {
                draft->verdicts[i] = CLI_OUTSIDE;
                peeled = true;
            }
    }
}

cli_draft cli_make_draft(const cli_surface *surface, cli_samples samples, double shortest)
{
    cli_draft draft = {.surface = surface,
                       .samples = samples,
                       .coarsening = 1,
                       .shortest = shortest,
                       .sites = cli_allocate(samples.count, sizeof *draft.sites)};
    while (longest_side(surface->nodes[1]) / draft.coarsening > 1 << (CLI_SPHERE_BITS - 1))
        draft.coarsening *= 10;
    for (size_t i = 0; i < samples.count; i++)
        draft.sites[i] = nearest_site(times(samples.items[i].place, 1 / draft.coarsening));
    remake(&draft);
    return draft;
}

void cli_draft_free(cli_draft *draft)
{
    free(draft->samples.items);
    free(draft->sites);
    free(draft->tetrahedra.items);
    free(draft->verdicts);
    *draft = (cli_draft){0};
}

size_t cli_count_verdicts(const cli_draft *draft, cli_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < draft->tetrahedra.count; i++)
        count += draft->verdicts[i] == verdict;
    return count;
}

/* ---- Slivers ---- */

/* From -1 to 1. */
static double draw(uint64_t *dice)
{
    *dice = *dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*dice >> 32) / 2147483648.0 - 1;
}

/* A sample stays on the surface or the crease that it is on. */
static cli_site shaken(const cli_draft *draft, const cli_sample *sample, uint64_t *dice)
{
    point shift;
    shift.x = draw(dice);
    shift.y = draw(dice);
    shift.z = draw(dice);
    if (sample->kind == CLI_ON_CREASE)
        shift = times(sample->tangent, shift.x);
    point place = plus(sample->place, times(shift, shake_reach * sample->size));
    if (sample->kind != CLI_WITHIN)
        cli_find_nearest(draft->surface, place, sample->size, &place);
    return nearest_site(times(place, 1 / draft->coarsening));
}

/* For each sample, how many slivers it is a corner of. */
static uint32_t *count_blame(const cli_draft *draft)
{
    uint32_t *blame = cli_allocate(draft->samples.count, sizeof *blame);
    for (size_t i = 0; i < draft->tetrahedra.count; i++)
        for (int k = 0; k < 4; k++)
            blame[draft->tetrahedra.items[i].corners[k]] += draft->verdicts[i] == CLI_SLIVER;
    return blame;
}

/* Moves a corner of each sliver, and then takes back the moves that left their sample in more of them. */
static void shake(cli_draft *draft, uint64_t *dice)
{
    size_t size = draft->samples.count * sizeof *draft->sites;
    cli_site *before = memcpy(cli_allocate(size, 1), draft->sites, size);
    for (size_t i = 0; i < draft->tetrahedra.count; i++) {
        if (draft->verdicts[i] != CLI_SLIVER)
            continue;
        uint32_t corner = draft->tetrahedra.items[i].corners[(int)(2 + 2 * draw(dice))];
        if (draft->samples.items[corner].kind != CLI_AT_CORNER)
            draft->sites[corner] = shaken(draft, &draft->samples.items[corner], dice);
    }
    uint32_t *was = count_blame(draft);
    remake(draft);
    uint32_t *is = count_blame(draft);
    for (size_t i = 0; i < draft->samples.count; i++)
        if (is[i] > was[i])
            draft->sites[i] = before[i];
    remake(draft);
    free(before);
    free(was);
    free(is);
}

void cli_shake_out_slivers(cli_draft *draft)
{
    uint64_t dice = 0;
    for (int i = 0; i < MOST_SHAKES && cli_count_verdicts(draft, CLI_SLIVER) > 0; i++)
        shake(draft, &dice);
}
