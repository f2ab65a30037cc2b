#include <tactus/convert.h>

#include "import/convert.h"
#include "import/convex/decompose.h"
#include "import/model.h"
#include "import/stage.h"
#include "import/transform.h"

/* The engine's limits, checked here as well so as to refuse before the long work and to name the flags. */
enum { FARTHEST = 1000000, MOST_TRIANGLES = 4 * 1024 * 1024 };
static const double least_dynamic_size = 0.01, greatest_dynamic_size = 100;

static const double least_size = 1e-4, least_thickness = 1e-4;

#define CHECK_UNIT "check --unit (m, cm, mm, in or ft) and --scale"

/* For a message: three digits, or whole metres. */
static tac_fixed roughly(double length)
{
    double steps = 1;
    while (steps < 1e9 && length * steps < 100)
        steps *= 10;
    return tac_number(round(least(length, 2e9) * steps) / steps);
}

static transform to_metres_and_y_up(const cli_model *model, const cli_import_options *options)
{
    static const point turns[][3] = {
        {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},  {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
        {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    };
    const point *axes = options->up > 0 ? turns[options->up - 1] : model->axes;
    double factor = (options->unit > 0 ? options->unit : model->unit) * options->scale;
    return (transform){.rows = {times(axes[0], factor), times(axes[1], factor), times(axes[2], factor)}};
}

static void move_mesh(cli_mesh *mesh, transform map)
{
    for (size_t i = 0; i < mesh->vertices.count; i++)
        mesh->vertices.items[i] = transformed(&map, mesh->vertices.items[i]);
    for (size_t i = 0; is_mirror(&map) && i < mesh->triangles.count; i++) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        mesh->triangles.items[i] = (cli_triangle){{c[0], c[2], c[1]}};
    }
}

static box bounds_of(const cli_mesh *mesh)
{
    return box_around(mesh->vertices.items, mesh->vertices.count);
}

/* Rounds as finely as a float is precise, from 1 nm to 1 µm, and cleans what the engine will then see. */
static tac_status round_and_clean(cli_mesh *mesh, const cli_import_options *options, cli_scene_text *text,
                                  tac_error *error)
{
    box bounds = bounds_of(mesh);
    double size = longest_side(bounds);
    box world = {{-FARTHEST, -FARTHEST, -FARTHEST}, {FARTHEST, FARTHEST, FARTHEST}};
    if (longest_side(box_with(box_with(world, bounds.low), bounds.high)) > longest_side(world))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "reaches more than 1000 km from its origin; " CHECK_UNIT ", or give --origin centre");
    if (size > 0 && size < least_size)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "is less than 0.1 mm across; " CHECK_UNIT);
    text->steps = 1e6;
    while (text->steps < 1e9 && size * text->steps < 1e6)
        text->steps *= 10;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        point *at = &mesh->vertices.items[i];
        *at = (point){cli_rounded(text, at->x), cli_rounded(text, at->y), cli_rounded(text, at->z)};
    }
    cli_mesh_clean(mesh, options->weld >= 0 ? options->weld : least(1e-4, size * 1e-6));
    if (mesh->triangles.count == 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "has no triangle with any area%s",
                        options->weld > 0 ? " once welded; lower --weld" : "; export it with its faces");
    return TAC_OK;
}

static tac_status prepare(cli_model *model, const cli_import_options *options, cli_scene_text *text,
                          tac_error *error)
{
    if (model->mesh.triangles.count == 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "has no triangles; export it with its faces");
    cli_show_stage("cleaning");
    cli_mesh_drop_unused_vertices(&model->mesh);
    move_mesh(&model->mesh, to_metres_and_y_up(model, options));
    transform centring = no_transform();
    centring.shift = cli_shift_to_origin(options->origin, bounds_of(&model->mesh));
    move_mesh(&model->mesh, centring);
    return round_and_clean(&model->mesh, options, text, error);
}

static tac_status check_limits(const cli_mesh *mesh, const cli_import_options *options, tac_error *error)
{
    double size = longest_side(bounds_of(mesh));
    if (options->type == CLI_DYNAMIC && (size < least_dynamic_size || size > greatest_dynamic_size))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "is %f m across, and a dynamic body must be from 0.01 to 100 m; " CHECK_UNIT
                        ", or give --type static",
                        roughly(size));
    if ((options->form == CLI_AS_MESH || options->query_mesh) && mesh->triangles.count > MOST_TRIANGLES)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "has %U triangles, and a mesh has at most %u; simplify it, or export it in parts",
                        (uint64_t)mesh->triangles.count, (uint32_t)MOST_TRIANGLES);
    return TAC_OK;
}

static void show_progress(cli_decomposing_stage stage, size_t hulls)
{
    char line[48];
    snprintf(line, sizeof line, "%s: %zu hulls", stage == CLI_CUTTING ? "cutting" : "merging", hulls);
    cli_show_stage(line);
}

static void warn_of_concavity(const cli_import_options *options, double concavity, double tolerance)
{
    tac_error warning;
    tac_fail(&warning, TAC_ERROR_LIMIT, NULL,
             "the hulls stand up to %f m off the model, more than the %f m of --concavity; raise --max-hulls",
             roughly(concavity), roughly(tolerance));
    cli_warn(options->path, &warning);
}

static int write_hulls(const cli_mesh *mesh, const cli_import_options *options, cli_scene_text *text)
{
    double size = longest_side(bounds_of(mesh));
    cli_decomposing settings = {.most_hulls = options->form == CLI_AS_HULL ? 1 : options->most_hulls,
                                .most_points = options->most_points,
                                .tolerance = options->concavity > 0 ? options->concavity : size / 100,
                                .thickness = most(least_thickness, size / 1000),
                                .hollow = options->hollow,
                                .on_progress = show_progress};
    cli_decomposition result = cli_decompose(mesh, &settings);
    cli_show_stage(NULL);
    size_t count = result.hulls.count, points = 0;
    double shortfall = 0;
    for (size_t i = 0; i < count; i++) {
        const cli_hull *hull = &result.hulls.items[i];
        cli_write_hull(text, &hull->mesh.vertices, options->query_mesh ? "simulation" : NULL);
        points += hull->mesh.vertices.count;
        shortfall = most(shortfall, hull->shortfall);
    }
    if (options->concavity > 0 && count == options->most_hulls && result.concavity > 1.1 * options->concavity)
        warn_of_concavity(options, result.concavity, options->concavity);
    int length = snprintf(text->summary, sizeof text->summary,
                          "%zu hull%s with %zu points, up to %.2g m outside the model and %.2g m short of it",
                          count, count == 1 ? "" : "s", points, cli_rounded(text, result.concavity),
                          cli_rounded(text, shortfall));
    cli_decomposition_free(&result);
    return length;
}

static void write_body(const cli_mesh *mesh, const cli_import_options *options, cli_scene_text *text)
{
    box bounds = bounds_of(mesh);
    cli_begin_scene(text, options, bounds.low.y);
    int length = options->form != CLI_AS_MESH ? write_hulls(mesh, options, text)
                                              : snprintf(text->summary, sizeof text->summary,
                                                         "a mesh of %zu triangles and %zu vertices",
                                                         mesh->triangles.count, mesh->vertices.count);
    if (options->form == CLI_AS_MESH || options->query_mesh)
        cli_write_mesh(text, mesh, options->query_mesh ? "queries" : NULL);
    cli_end_scene(text);
    point sides = minus(bounds.high, bounds.low);
    snprintf(text->summary + length, sizeof text->summary - (size_t)length, "; %.4g x %.4g x %.4g m", sides.x,
             sides.y, sides.z);
}

/* Its points must be near its position, so that follows a model which lies far from its origin. */
static tac_status write_soft_body(cli_mesh *mesh, const cli_import_options *options, cli_scene_text *text,
                                  tac_error *error)
{
    box bounds = bounds_of(mesh);
    point position = {0}, sides = minus(bounds.high, bounds.low);
    if (norm(box_centre(bounds)) + longest_side(bounds) / 2 > greatest_dynamic_size / 2) {
        point centre = box_centre(bounds);
        position = (point){round(centre.x), round(centre.y), round(centre.z)};
        transform centring = no_transform();
        centring.shift = times(position, -1);
        move_mesh(mesh, centring);
    }
    cli_show_stage("filling");
    cli_filling filling;
    tac_status status = cli_fill_mesh(
        mesh, &(cli_filling_wish){text->steps, options->edge, options->tetrahedra}, &filling, error);
    if (status != TAC_OK)
        return status;
    cli_write_soft_body(text, options, &filling, mesh, position);
    snprintf(
        text->summary, sizeof text->summary,
        "%zu tetrahedra on %zu points in %zu piece%s, with edges of about %.2g m, a quality of %.2f or more "
        "and %.1f%% of the model's volume; a skin of %zu triangles; %.4g x %.4g x %.4g m",
        filling.tetrahedra.count, filling.points.count, filling.pieces, filling.pieces == 1 ? "" : "s",
        filling.edge, filling.worst_quality, 100 * filling.volume / filling.mesh_volume,
        mesh->triangles.count, sides.x, sides.y, sides.z);
    cli_filling_free(&filling);
    return TAC_OK;
}

tac_status cli_convert_model(const cli_import_options *options, cli_scene_text *text, tac_error *error)
{
    cli_model model = {0};
#if CLI_READS_MODELS
    tac_status status = cli_read_model(options->path, &model, error);
#else
    tac_status status = tac_fail(error, TAC_ERROR_INVALID, NULL,
                                 "this build reads only height maps (.png, .pgm, .r16 and .raw). For models, "
                                 "install Assimp (libassimp-dev) and build again");
#endif
    if (status == TAC_OK)
        status = prepare(&model, options, text, error);
    if (status == TAC_OK)
        status = check_limits(&model.mesh, options, error);
    if (status == TAC_OK && options->form == CLI_AS_SOFT_BODY)
        status = write_soft_body(&model.mesh, options, text, error);
    else if (status == TAC_OK)
        write_body(&model.mesh, options, text);
    cli_mesh_free(&model.mesh);
    return status;
}
