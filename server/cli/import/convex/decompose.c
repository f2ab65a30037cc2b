#include "import/convex/decompose.h"

#include "import/convex/concavity.h"
#include "import/convex/cut.h"
#include "import/convex/holes.h"
#include "import/convex/merge.h"
#include "import/convex/piece.h"
#include "import/memory.h"

/* Cutting past the budget and merging back finds hulls that no sequence of cuts gives. */
enum { MOST_SPARE_PIECES = 48 };

typedef struct part {
    cli_piece piece;
    cli_hull hull;
    cli_concavity concavity;
} part;

typedef TAC_LIST(part) part_list;

static part make_part(const cli_solid *solid, const cli_decomposing *settings, cli_piece piece)
{
    size_t count = 3 * piece.facets.count;
    point *corners = cli_allocate(count, sizeof *corners);
    for (size_t i = 0; i < count; i++)
        corners[i] = piece.facets.items[i / 3].corners[i % 3];
    size_t most_points =
        settings->most_points > CLI_WORKING_POINTS ? settings->most_points : CLI_WORKING_POINTS;
    cli_hull hull = cli_hull_of(corners, count, most_points, settings->thickness);
    free(corners);
    return (part){piece, hull, cli_concavity_of(solid, &hull.mesh, settings->tolerance, HUGE_VAL)};
}

static void split_part(const cli_solid *solid, const cli_decomposing *settings, part_list *parts,
                       size_t index)
{
    part *whole = &parts->items[index];
    cli_piece halves[2] = {0};
    plane cut;
    if (cli_choose_cut(&whole->piece.facets, whole->concavity.deepest, &cut))
        cli_split_piece(solid, &whole->piece, cut, halves);
    if (halves[0].facets.count == 0 || halves[1].facets.count == 0) {
        cli_piece_free(&halves[0]);
        cli_piece_free(&halves[1]);
        whole->concavity.depth = 0;
        return;
    }
    cli_piece_free(&whole->piece);
    cli_mesh_free(&whole->hull.mesh);
    *whole = make_part(solid, settings, halves[0]);
    APPEND(*parts, make_part(solid, settings, halves[1]));
}

static cli_hull_list cut_into_hulls(const cli_solid *solid, const cli_decomposing *settings)
{
    cli_piece whole = {0};
    for (size_t i = 0; i < solid->facets.count; i++)
        APPEND(whole.facets, solid->facets.items[i]);
    part_list parts = {0};
    APPEND(parts, make_part(solid, settings, whole));
    size_t spare = 2 * (settings->most_hulls - 1);
    while (parts.count < settings->most_hulls + (spare < MOST_SPARE_PIECES ? spare : MOST_SPARE_PIECES)) {
        size_t worst = 0;
        for (size_t i = 1; i < parts.count; i++)
            if (parts.items[i].concavity.depth > parts.items[worst].concavity.depth)
                worst = i;
        if (parts.items[worst].concavity.depth <= settings->tolerance)
            break;
        split_part(solid, settings, &parts, worst);
        if (settings->on_progress)
            settings->on_progress(CLI_CUTTING, parts.count);
    }
    cli_hull_list hulls = {0};
    for (size_t i = 0; i < parts.count; i++) {
        APPEND(hulls, parts.items[i].hull);
        cli_piece_free(&parts.items[i].piece);
    }
    free(parts.items);
    return hulls;
}

static cli_solid solid_in_unit_box(const cli_mesh *mesh, box bounds, bool hollow)
{
    cli_mesh scaled = {0};
    for (size_t i = 0; i < mesh->vertices.count; i++)
        APPEND(scaled.vertices,
               times(minus(mesh->vertices.items[i], box_centre(bounds)), 1 / longest_side(bounds)));
    for (size_t i = 0; i < mesh->triangles.count; i++)
        APPEND(scaled.triangles, mesh->triangles.items[i]);
    cli_mesh_drop_back_faces(&scaled);
    cli_solid solid = cli_solid_of(&scaled, hollow);
    cli_close_holes(&scaled, &solid);
    if (scaled.triangles.count > solid.facets.count) {
        cli_solid_free(&solid);
        solid = cli_solid_of(&scaled, hollow);
    }
    cli_mesh_free(&scaled);
    return solid;
}

static void scale_back(cli_hull *hull, box bounds)
{
    double size = longest_side(bounds);
    for (size_t i = 0; i < hull->mesh.vertices.count; i++)
        hull->mesh.vertices.items[i] = plus(times(hull->mesh.vertices.items[i], size), box_centre(bounds));
    hull->volume *= size * size * size;
    hull->shortfall *= size;
}

/* By insertion, which keeps equals in order with every C library. */
static void sort_by_volume(cli_hull_list *hulls)
{
    for (size_t i = 1; i < hulls->count; i++) {
        cli_hull moved = hulls->items[i];
        size_t place = i;
        for (; place > 0 && hulls->items[place - 1].volume < moved.volume; place--)
            hulls->items[place] = hulls->items[place - 1];
        hulls->items[place] = moved;
    }
}

cli_decomposition cli_decompose(const cli_mesh *mesh, const cli_decomposing *settings)
{
    box bounds = box_around(mesh->vertices.items, mesh->vertices.count);
    cli_decomposing scaled = *settings;
    scaled.thickness /= longest_side(bounds);
    scaled.tolerance = most(scaled.tolerance / longest_side(bounds), scaled.thickness);
    cli_solid solid = solid_in_unit_box(mesh, bounds, settings->hollow);

    cli_decomposition result = {.hulls = cut_into_hulls(&solid, &scaled)};
    cli_merge_hulls(&solid, &scaled, &result.hulls);
    for (size_t i = 0; i < result.hulls.count; i++) {
        cli_hull *hull = &result.hulls.items[i];
        cli_mesh full = hull->mesh;
        *hull = cli_hull_of(full.vertices.items, full.vertices.count, scaled.most_points, scaled.thickness);
        cli_mesh_free(&full);
        double depth = cli_concavity_of(&solid, &hull->mesh, scaled.tolerance, HUGE_VAL).depth;
        result.concavity = most(result.concavity, depth * longest_side(bounds));
        scale_back(hull, bounds);
    }
    sort_by_volume(&result.hulls);
    cli_solid_free(&solid);
    return result;
}

void cli_decomposition_free(cli_decomposition *result)
{
    for (size_t i = 0; i < result->hulls.count; i++)
        cli_mesh_free(&result->hulls.items[i].mesh);
    free(result->hulls.items);
    *result = (cli_decomposition){0};
}
