#include "import/memory.h"
#include "import/soft/draft.h"

#define NONE UINT32_MAX

/* A bridge may be poorer than other tetrahedra, since without it a limb would fall off. A crumb is not worth
 * that. */
enum { LARGEST_CRUMB = 3 };
static const double least_bridge_quality = CLI_LEAST_QUALITY / 4;

typedef struct joiner {
    cli_draft *draft;
    uint32_t *pieces; /* sets of tetrahedra that are joined by faces */
    uint32_t *solids; /* sets of the surface's shells that bound one solid */
    uint32_t *solid_of_piece;
    uint32_t *came_from, *queue;
} joiner;

static bool is_kept(const joiner *job, uint32_t index)
{
    return index != CLI_NO_TETRAHEDRON && job->draft->verdicts[index] == CLI_KEPT;
}

static void find_pieces(const joiner *job)
{
    const cli_tetrahedra *all = &job->draft->tetrahedra;
    for (uint32_t i = 0; i < all->count; i++) {
        job->pieces[i] = i;
        job->solid_of_piece[i] = NONE;
    }
    for (uint32_t i = 0; i < all->count; i++)
        for (int k = 0; k < 4 && is_kept(job, i); k++)
            if (is_kept(job, all->items[i].neighbours[k]))
                join_sets(job->pieces, i, all->items[i].neighbours[k]);
    for (uint32_t i = 0; i < all->count; i++)
        for (int k = 0; k < 4 && is_kept(job, i); k++) {
            const cli_sample *corner = &job->draft->samples.items[all->items[i].corners[k]];
            uint32_t *solid = &job->solid_of_piece[root_of(job->pieces, i)];
            if (corner->kind == CLI_WITHIN)
                continue;
            *solid = *solid == NONE ? corner->shell : *solid;
            join_sets(job->solids, *solid, corner->shell);
        }
}

/* Of a tetrahedron that is kept. */
static uint32_t solid_of(const joiner *job, uint32_t index)
{
    uint32_t shell = job->solid_of_piece[root_of(job->pieces, index)];
    return shell == NONE ? NONE : root_of(job->solids, shell);
}

/* Searches outwards from a piece, through tetrahedra that are not kept, for another piece of its solid. */
static bool bridge(const joiner *job, uint32_t piece, double least_quality)
{
    cli_draft *draft = job->draft;
    size_t queued = 0;
    for (uint32_t i = 0; i < draft->tetrahedra.count; i++) {
        job->came_from[i] = root_of(job->pieces, i) == piece ? i : NONE;
        if (job->came_from[i] == i)
            job->queue[queued++] = i;
    }
    for (size_t at = 0; at < queued; at++)
        for (int k = 0; k < 4; k++) {
            uint32_t from = job->queue[at], next = draft->tetrahedra.items[from].neighbours[k];
            if (next == CLI_NO_TETRAHEDRON || job->came_from[next] != NONE)
                continue;
            if (is_kept(job, next) && solid_of(job, next) == solid_of(job, piece)) {
                for (; job->came_from[from] != from; from = job->came_from[from])
                    draft->verdicts[from] = CLI_KEPT;
                return true;
            }
            if (!is_kept(job, next) &&
                cli_quality_of(draft, &draft->tetrahedra.items[next]) >= least_quality) {
                job->came_from[next] = from;
                job->queue[queued++] = next;
            }
        }
    return false;
}

/* Returns the smallest piece that is not all of its solid, or NONE. */
static uint32_t find_stray(const joiner *job, size_t *piece_count, size_t *size)
{
    size_t count = job->draft->tetrahedra.count;
    uint32_t *sizes = cli_allocate(count, sizeof *sizes);
    uint32_t *shares = cli_allocate(job->draft->surface->mesh->triangles.count, sizeof *shares);
    *piece_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (is_kept(job, i) && sizes[root_of(job->pieces, i)]++ == 0) {
            ++*piece_count;
            if (solid_of(job, i) != NONE)
                shares[solid_of(job, i)]++;
        }
    uint32_t stray = NONE;
    for (uint32_t i = 0; i < count; i++)
        if (sizes[i] > 0 && (solid_of(job, i) == NONE || shares[solid_of(job, i)] > 1) &&
            (stray == NONE || sizes[i] < sizes[stray]))
            stray = i;
    *size = stray == NONE ? 0 : sizes[stray];
    free(sizes);
    free(shares);
    return stray;
}

/* A piece that no bridge reaches is dropped, and its skin follows the rest. */
size_t cli_join_pieces(cli_draft *draft)
{
    size_t count = draft->tetrahedra.count, triangles = draft->surface->mesh->triangles.count, pieces = 0;
    uint32_t *room = cli_allocate(4 * count + triangles, sizeof *room);
    const joiner job = {draft, room, room + 4 * count, room + count, room + 2 * count, room + 3 * count};
    for (uint32_t i = 0; i < triangles; i++)
        job.solids[i] = i;
    for (;;) {
        find_pieces(&job);
        size_t size = 0;
        uint32_t stray = find_stray(&job, &pieces, &size);
        if (stray == NONE)
            break;
        if (bridge(&job, stray, CLI_LEAST_QUALITY) ||
            (size > LARGEST_CRUMB && bridge(&job, stray, least_bridge_quality)))
            continue;
        for (uint32_t i = 0; i < count; i++)
            if (root_of(job.pieces, i) == stray)
                draft->verdicts[i] = CLI_OUTSIDE;
    }
    free(room);
    return pieces;
}
