#include "import/soft/filling.h"

#include <tactus/internal/errors.h>

#include "import/memory.h"
#include "import/soft/draft.h"

enum { MOST_SIZINGS = 8 };

/* In metres. The engine takes no edge under 1 mm. */
static const double shortest_edge = 0.00101, closest_samples = 0.0015, least_size = 0.003;

/* About how many tetrahedra fill a cube whose side is the size, and how many lie under such a square. */
static const double in_cube = 9, under_square = 1;

/* The lattice is laid over the whole of the model's bounds, so it may not be finer than this share of them.
 */
static const double finest_share = 1.0 / 200;

static double volume_of(const cli_mesh *mesh)
{
    const point *at = mesh->vertices.items;
    double volume = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        volume += dot(triangle_normal(at[c[0]], at[c[1]], at[c[2]]), minus(at[c[0]], at[0])) / 6;
    }
    return volume;
}

static void turn_right_way_out(cli_mesh *mesh)
{
    for (size_t i = volume_of(mesh) < 0 ? mesh->triangles.count : 0; i-- > 0;) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        mesh->triangles.items[i] = (cli_triangle){{c[0], c[2], c[1]}};
    }
}

/* What is known of a solid, on its surface's grid. */
typedef struct solid {
    cli_surface surface;
    cli_seams seams;
    double volume, area;
} solid;

static double likely_count(const solid *model, double size)
{
    return (in_cube * model->volume / size + under_square * model->area) / (size * size);
}

static double finest_size(const solid *model)
{
    return most(least_size * model->surface.steps, finest_share * longest_side(model->surface.nodes[1]));
}

static cli_draft draft_at(const solid *model, double size)
{
    double steps = model->surface.steps;
    return cli_make_draft(&model->surface,
                          cli_take_samples(&model->surface, &model->seams, size, closest_samples * steps),
                          shortest_edge * steps);
}

/* The count goes as about the size to the power of -2.7, and square roots are the same on every machine. */
static cli_draft draft_of_count(const solid *model, double wanted, double *best_size)
{
    double size = longest_side(model->surface.nodes[1]), least_miss = HUGE_VAL;
    while (likely_count(model, size) < wanted && size > finest_size(model))
        size *= 0.97;
    cli_draft best = {0};
    for (int i = 0; i < MOST_SIZINGS && least_miss > 1.05; i++) {
        size = most(size, finest_size(model));
        cli_draft tried = draft_at(model, size);
        double ratio = most(1, (double)cli_count_verdicts(&tried, CLI_KEPT)) / wanted;
        if (most(ratio, 1 / ratio) < least_miss) {
            least_miss = most(ratio, 1 / ratio);
            *best_size = size;
            cli_draft_free(&best);
            best = tried;
        } else {
            cli_draft_free(&tried);
        }
        double root = sqrt(sqrt(most(ratio, 0.1)));
        size *= root * sqrt(root);
    }
    return best;
}

static void keep(const cli_draft *draft, const cli_tetrahedron *shape, uint32_t *numbers,
                 cli_filling *filling)
{
    const cli_surface *surface = draft->surface;
    cli_corners corners;
    point at[4];
    for (int k = 0; k < 4; k++) {
        uint32_t site = shape->corners[k];
        at[k] = plus(surface->origin,
                     times(point_of_site(draft->sites[site]), draft->coarsening / surface->steps));
        if (numbers[site] == 0) {
            APPEND(filling->points, at[k]);
            numbers[site] = (uint32_t)filling->points.count;
        }
        corners.at[k] = numbers[site] - 1;
    }
    APPEND(filling->tetrahedra, corners);
    filling->volume += dot(triangle_normal(at[0], at[1], at[2]), minus(at[3], at[0])) / 6;
    filling->worst_quality = least(filling->worst_quality, cli_quality_of(draft, shape));
}

static void finish(cli_draft *draft, cli_filling *filling)
{
    cli_shake_out_slivers(draft);
    filling->pieces = cli_join_pieces(draft);
    uint32_t *numbers = cli_allocate(draft->samples.count, sizeof *numbers);
    for (size_t i = 0; i < draft->tetrahedra.count; i++)
        if (draft->verdicts[i] == CLI_KEPT)
            keep(draft, &draft->tetrahedra.items[i], numbers, filling);
    free(numbers);
}

static tac_status fill(const solid *model, const cli_filling_wish *wish, cli_filling *filling,
                       tac_error *error)
{
    double size = wish->edge * wish->steps;
    if (size > 0 && (size < finest_size(model) || likely_count(model, size) > CLI_MOST_TETRAHEDRA))
        return tac_fail(
            error, TAC_ERROR_LIMIT, NULL,
            "needs a longer --edge: 3 mm at least, a 200th of its longest side, and enough to make "
            "no more than %u tetrahedra",
            (uint32_t)CLI_MOST_TETRAHEDRA);
    cli_draft draft = size > 0 ? draft_at(model, size) : draft_of_count(model, (double)wish->count, &size);
    filling->edge = size / wish->steps;
    finish(&draft, filling);
    cli_draft_free(&draft);
    if (filling->volume >= filling->mesh_volume / 4 && filling->tetrahedra.count > 0)
        return TAC_OK;
    cli_filling_free(filling);
    return tac_fail(error, TAC_ERROR_INVALID, NULL,
                    "is too thin for tetrahedra of this size, which would fill under a quarter of it; raise "
                    "--tetrahedra, lower --edge, or thicken it");
}

tac_status cli_fill_mesh(cli_mesh *mesh, const cli_filling_wish *wish, cli_filling *filling, tac_error *error)
{
    turn_right_way_out(mesh);
    *filling = (cli_filling){.mesh_volume = volume_of(mesh), .worst_quality = 1};
    solid model = {.surface = cli_make_surface(mesh, wish->steps),
                   .volume = filling->mesh_volume * wish->steps * wish->steps * wish->steps};
    for (uint32_t i = 0; i < mesh->triangles.count; i++)
        model.area += norm(normal_of(&model.surface, i)) / 2;
    tac_status status = cli_check_closed(&model.surface, &model.seams, error);
    if (status == TAC_OK)
        status = fill(&model, wish, filling, error);
    cli_seams_free(&model.seams);
    cli_surface_free(&model.surface);
    return status;
}

void cli_filling_free(cli_filling *filling)
{
    free(filling->points.items);
    free(filling->tetrahedra.items);
    *filling = (cli_filling){0};
}
