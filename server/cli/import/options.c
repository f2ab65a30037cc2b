#include "import/options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <tactus/internal/errors.h>

#include "import/soft/filling.h"
#include "import/summary.h"

enum {
    PIECE_POINTS = 64,
    HULL_POINTS = 256,
    DEFAULT_HULLS = 32,
    DEFAULT_TETRAHEDRA = 1000,
    FARTHEST = 1000000
};

/* Flags that are left out stay 0 here, so that one which does not apply can be refused. */
typedef struct typed {
    cli_import_options options;
    uint32_t unit;
    const char *weld, *spacing, *height_range, *hole, *size;
} typed;

static const char *const forms[] = {"auto",         "mesh",      "hull", "decomposition",
                                    "height_field", "soft_body", NULL};
static const char *const types[] = {"auto", "static", "kinematic", "dynamic", NULL};
static const char *const origins[] = {"keep", "centre", "base", NULL};
static const char *const ups[] = {"auto", "x", "y", "z", "-x", "-y", "-z", NULL};
static const char *const units[] = {"auto", "m", "cm", "mm", "in", "ft", NULL};
static const double metres_in_unit[] = {0, 1, 0.01, 0.001, 0.0254, 0.3048};

/* clang-format off */
static const cli_flag flags[] = {
    {"--output", "FILE", CLI_TEXT, offsetof(typed, options.output),
     .help = "Write the scene here, whole or not at all, instead of to standard output."},
    {"--as", NULL, CLI_CHOICE, offsetof(typed, options.form), .choices = forms,
     .help = "A mesh is exact but cannot be dynamic, a hull wraps the whole model, and a decomposition is several "
             "hulls that keep its openings. A soft body fills a closed model with tetrahedra. Auto is a mesh, or a "
             "decomposition for --type dynamic, or for a height map a height field."},
    {"--name", "NAME", CLI_TEXT, offsetof(typed, options.name),
     .help = "The body's name, instead of the file's."},
    {"--type", NULL, CLI_CHOICE, offsetof(typed, options.type), .choices = types,
     .help = "Auto is dynamic for hulls, and otherwise static."},
    {"--mass", "KG", CLI_REAL, offsetof(typed, options.mass), .max = 1000000000,
     .help = "A dynamic body's mass, instead of 1000 kg a cubic metre."},
    {"--origin", NULL, CLI_CHOICE, offsetof(typed, options.origin), .choices = origins,
     .help = "Put the body's origin at the middle of its bounds, or of their underside."},
    {"--ground", NULL, CLI_SWITCH, offsetof(typed, options.ground),
     .help = "Add a plane under the body, to try it on."},
    {"--unit", NULL, CLI_CHOICE, offsetof(typed, unit), .choices = units,
     .help = "What a model's numbers count. Auto is what an FBX file says, and otherwise metres."},
    {"--scale", "FACTOR", CLI_REAL, offsetof(typed, options.scale), .max = FARTHEST,
     .help = "Multiply a model's size, after --unit."},
    {"--up", NULL, CLI_CHOICE, offsetof(typed, options.up), .choices = ups,
     .help = "The model's axis that points up. Auto is what an FBX file says, and otherwise y."},
    {"--weld", "METRES", CLI_TEXT, offsetof(typed, weld),
     .help = "Join vertices this close. Default: a millionth of the model's longest side, 0.1 mm at most."},
    {"--query-mesh", NULL, CLI_SWITCH, offsetof(typed, options.query_mesh),
     .help = "Simulate with the hulls, and add the exact mesh for queries alone."},
    {"--max-hulls", "N", CLI_COUNT, offsetof(typed, options.most_hulls), .min = 1, .max = 256,
     .help = "The most hulls in a decomposition. Default: 32."},
    {"--max-points", "N", CLI_COUNT, offsetof(typed, options.most_points), .min = 4, .max = 4096,
     .help = "The most points in a hull. Default: 256, or 64 in a decomposition."},
    {"--concavity", "METRES", CLI_REAL, offsetof(typed, options.concavity), .max = FARTHEST,
     .help = "How far a decomposition may stand off the model. Default: a hundredth of its longest side."},
    {"--hollow", NULL, CLI_SWITCH, offsetof(typed, options.hollow),
     .help = "Decompose the surface alone, as for a room or a cup with no thickness."},
    {"--tetrahedra", "N", CLI_COUNT, offsetof(typed, options.tetrahedra), .min = 1, .max = CLI_MOST_TETRAHEDRA,
     .help = "About how many fill a soft body. Default: 1000."},
    {"--edge", "METRES", CLI_REAL, offsetof(typed, options.edge), .max = FARTHEST,
     .help = "About how long their edges are, in place of --tetrahedra."},
    {"--spacing", "X[,Z]", CLI_TEXT, offsetof(typed, spacing),
     .help = "Metres between a height map's columns, and its rows. Default: 1."},
    {"--height-range", "LOW,HIGH", CLI_TEXT, offsetof(typed, height_range),
     .help = "The heights of black and white, in metres. Default: 0,100."},
    {"--hole", "VALUE", CLI_TEXT, offsetof(typed, hole),
     .help = "The cells around a sample of this value are holes."},
    {"--size", "COLUMNSxROWS", CLI_TEXT, offsetof(typed, size),
     .help = "The size of a raw height map that is not square."},
    {"--big-endian", NULL, CLI_SWITCH, offsetof(typed, options.raw.big_endian),
     .help = "A raw height map has the high byte first."},
};
/* clang-format on */

static const cli_subcommand subcommand = {
    .name = "import",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = CLI_IMPORT_SUMMARY,
    .details = "Models: .gltf, .glb, .obj, .stl and .fbx"
#if !CLI_READS_MODELS
               " (not in this build, which lacks Assimp)"
#endif
               ". Height maps: .png, .pgm, .r16 and .raw.\n\n"
               "Examples:\n"
               "  tactus import level.glb --output level.json\n"
               "  tactus import mug.stl --unit mm --up z --as decomposition --ground --output mug.json\n"
               "  tactus import duck.glb --as soft_body --tetrahedra 600 --ground --output duck.json\n"
               "  tactus import hills.png --spacing 2 --height-range -20,180 --output hills.json\n\n"
               "Exit status: 0 success; 2 bad usage or input.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
};

const char *cli_body_type_name(cli_body_type type)
{
    return types[type];
}

static cli_source source_of(const char *path)
{
    const char *ending = strrchr(path, '.');
    if (!ending)
        return CLI_MODEL;
    if (strcasecmp(ending, ".r16") == 0 || strcasecmp(ending, ".raw") == 0)
        return CLI_RAW;
    if (strcasecmp(ending, ".png") == 0)
        return CLI_PNG;
    return strcasecmp(ending, ".pgm") == 0 ? CLI_PGM : CLI_MODEL;
}

static void choose_form_and_type(cli_import_options *options)
{
    if (options->form == CLI_AS_AUTO && options->source != CLI_MODEL)
        options->form = CLI_AS_HEIGHT_FIELD;
    if (options->form == CLI_AS_AUTO)
        options->form = options->type == CLI_DYNAMIC ? CLI_AS_DECOMPOSITION : CLI_AS_MESH;
    bool is_convex = options->form == CLI_AS_HULL || options->form == CLI_AS_DECOMPOSITION;
    if (options->type == CLI_TYPE_AUTO)
        options->type = is_convex || options->form == CLI_AS_SOFT_BODY ? CLI_DYNAMIC : CLI_STATIC;
}

static tac_status check_flags_apply(const typed *given, tac_error *error)
{
    const cli_import_options *options = &given->options;
    bool is_model = options->source == CLI_MODEL, is_raw = options->source == CLI_RAW;
    bool is_split = options->form == CLI_AS_DECOMPOSITION,
         is_convex = is_split || options->form == CLI_AS_HULL;
    bool is_soft = options->form == CLI_AS_SOFT_BODY;
    const char *for_models = "is for models; a height map takes --spacing and --height-range";
    const char *for_maps = "is for height maps: .png, .pgm, .r16 and .raw";
    const char *for_hulls = "needs --as hull or --as decomposition", *for_splits = "needs --as decomposition";
    const struct {
        const char *flag;
        bool is_given, applies;
        const char *otherwise;
    } rules[] = {
        {"--as", is_model, options->form != CLI_AS_HEIGHT_FIELD, "a model cannot be a height_field"},
        {"--as", !is_model, options->form == CLI_AS_HEIGHT_FIELD, "a height map can only be a height_field"},
        {"--type", options->type == CLI_DYNAMIC, is_convex || is_soft,
         "a mesh or height field cannot be dynamic; a model can, with --as hull or --as decomposition"},
        {"--type", is_soft, options->type == CLI_DYNAMIC, "a soft body is always dynamic"},
        {"--mass", options->mass > 0, options->type == CLI_DYNAMIC, "is for dynamic bodies"},
        {"--unit", given->unit != 0, is_model, for_models},
        {"--scale", options->scale != 1, is_model, for_models},
        {"--scale", true, options->scale > 0, "must be above 0"},
        {"--up", options->up != 0, is_model, for_models},
        {"--weld", given->weld != NULL, is_model, for_models},
        {"--query-mesh", options->query_mesh, is_convex, for_hulls},
        {"--max-points", options->most_points > 0, is_convex, for_hulls},
        {"--max-hulls", options->most_hulls > 0, is_split, for_splits},
        {"--concavity", options->concavity > 0, is_split, for_splits},
        {"--hollow", options->hollow, is_split, for_splits},
        {"--tetrahedra", options->tetrahedra > 0, is_soft, "needs --as soft_body"},
        {"--edge", options->edge > 0, is_soft, "needs --as soft_body"},
        {"--edge", options->edge > 0, options->tetrahedra == 0,
         "cannot go with --tetrahedra; give one or the other"},
        {"--spacing", given->spacing != NULL, !is_model, for_maps},
        {"--height-range", given->height_range != NULL, !is_model, for_maps},
        {"--hole", given->hole != NULL, !is_model, for_maps},
        {"--size", given->size != NULL, is_raw, "is for .r16 and .raw files"},
        {"--big-endian", options->raw.big_endian, is_raw, "is for .r16 and .raw files"},
        {"--name", options->name != NULL, options->name && tac_is_text(options->name, strlen(options->name)),
         "is not UTF-8"},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (rules[i].is_given && !rules[i].applies)
            return tac_fail(error, TAC_ERROR_INVALID, rules[i].flag, "%s", rules[i].otherwise);
    return TAC_OK;
}

/* One number, or two with a mark between them. Where one will do, it stands for both. */
typedef struct number_syntax {
    const char *flag, *expected;
    int fewest, most;
    double low, high;
    bool whole;
} number_syntax;

static bool read_number(const number_syntax *syntax, const char **text, double *number)
{
    char *end = NULL;
    *number = syntax->whole ? (double)strtoll(*text, &end, 10) : strtod(*text, &end);
    bool is_number = end != *text;
    *text = end;
    return is_number && *number >= syntax->low && *number <= syntax->high;
}

static bool read_numbers(number_syntax syntax, const char *text, double numbers[2], tac_error *error)
{
    if (!text)
        return true;
    const char *rest = text;
    bool fits = read_number(&syntax, &rest, &numbers[0]);
    numbers[1] = numbers[0];
    bool has_second = syntax.most == 2 && (*rest == ',' || *rest == 'x');
    if (fits && has_second) {
        rest++;
        fits = read_number(&syntax, &rest, &numbers[1]);
    }
    if (fits && *rest == '\0' && 1 + has_second >= syntax.fewest)
        return true;
    tac_fail(error, TAC_ERROR_INVALID, syntax.flag, "expected %s, found %q", syntax.expected, text);
    return false;
}

static bool read_number_flags(const typed *given, cli_import_options *options, tac_error *error)
{
    static const number_syntax weld = {"--weld", "metres from 0 to 100", 1, 1, 0, 100, false};
    static const number_syntax spacing = {
        "--spacing", "metres from 0.0001 up, such as 2 or 2,0.5", 1, 2, 0.0001, FARTHEST, false};
    static const number_syntax range = {
        "--height-range", "two heights within 1000 km, such as -20,180", 2, 2, -FARTHEST, FARTHEST, false};
    static const number_syntax hole = {"--hole", "a whole number from 0 to 65535", 1, 1, 0, UINT16_MAX, true};
    static const number_syntax size = {"--size", "a size such as 1025x513", 1, 2, 1, FARTHEST, true};
    double welds[2] = {-1}, holes[2] = {CLI_NO_HOLE}, sides[2] = {0};
    if (!read_numbers(weld, given->weld, welds, error) ||
        !read_numbers(spacing, given->spacing, options->spacing, error) ||
        !read_numbers(range, given->height_range, options->height_range, error) ||
        !read_numbers(hole, given->hole, holes, error) || !read_numbers(size, given->size, sides, error))
        return false;
    options->weld = welds[0];
    options->hole = (uint32_t)holes[0];
    options->raw.columns = (uint32_t)sides[0];
    options->raw.rows = (uint32_t)sides[1];
    return true;
}

bool cli_parse_import(int count, char **words, cli_import_options *options, cli_exit *status)
{
    typed given = {.options = {.scale = 1, .spacing = {1, 1}, .height_range = {0, 100}}};
    cli_arguments arguments;
    if (!cli_parse(&subcommand, count, words, &given, &arguments)) {
        *status = arguments.exit;
        return false;
    }
    given.options.path = arguments.operands[0];
    given.options.source = source_of(given.options.path);
    choose_form_and_type(&given.options);
    *options = given.options;
    tac_error error;
    if (check_flags_apply(&given, &error) != TAC_OK || !read_number_flags(&given, options, &error)) {
        *status = cli_fail_usage(&subcommand, &error);
        return false;
    }
    options->unit = metres_in_unit[given.unit];
    if (options->output && strcmp(options->output, "-") == 0)
        options->output = NULL;
    if (options->tetrahedra == 0)
        options->tetrahedra = DEFAULT_TETRAHEDRA;
    if (options->most_hulls == 0)
        options->most_hulls = DEFAULT_HULLS;
    if (options->most_points == 0)
        options->most_points = options->form == CLI_AS_HULL ? HULL_POINTS : PIECE_POINTS;
    return true;
}
