/* The query table: each type's fields, ranges and defaults. Numbers are never reused and defaults never
 * change. */
#include "commands/table.h"
#include "query/search.h"

/* More than the diagonal of the world. */
#define LONGEST_REACH (4 * TAC_MAX_POSITION)

/* clang-format off */

#define QUERY(number, member, type) FIELD(number, #member, type, tac_query, member)
#define ORIGIN(help_) {QUERY(1, origin, VECTOR), UP_TO(TAC_MAX_POSITION), REQUIRED, .unit = "m", .help = (help_)}
#define DIRECTION {QUERY(2, direction, VECTOR), ANY_SIZE, REQUIRED, .help = "Of any length but zero."}
#define REACH(help_) \
    {QUERY(3, max_distance, NUMBER), RANGE(0, LONGEST_REACH), .initial = {LONGEST_REACH}, .unit = "m", .help = (help_)}

#define PROBES                                                                                       \
    {QUERY(4, shapes, LIST), RANGE(1, TAC_MOST_PROBES), REQUIRED, .items = &tac_shape_table,         \
     .help = "Spheres, capsules, boxes, cylinders or hulls, which may be named geometry."},                 \
    ORIGIN("Where the shapes stand, as a body's position."),                                         \
    {QUERY(5, rotation, ROTATION), ANY_SIZE, .initial = {0, 0, 0, TAC_ONE}, .help = "As a body's rotation."}

#define EVERY_QUERY                                                                                  \
    {QUERY(6, find, CHOICE), RANGE(0, TAC_FIND_ALL), .choices = finds,                               \
     .help = "The closest hit, only whether there is any, or the closest hit of every shape."},      \
    {QUERY(7, ignore_body, REF), RANGE(1, TAC_MAX_NAME_BYTES), OPTIONAL,                             \
     .help = "A body to pass through. It may have gone."},                                           \
    {QUERY(8, triggers, BOOLEAN), .help = "Also hit triggers, and shapes whose response is only to overlap."}, \
    FILTERING_FIELDS(9, tac_query, filtering)

static const char *const finds[] = {"closest", "any", "all"};

static const tac_field ray[] = {
    ORIGIN("Where it starts."),
    DIRECTION,
    REACH("How far it goes."),
    EVERY_QUERY,
};

static const tac_field sweep[] = {
    PROBES,
    DIRECTION,
    REACH("How far they move."),
    EVERY_QUERY,
};

static const tac_field overlap[] = {PROBES, EVERY_QUERY};

static const tac_field closest_point[] = {
    ORIGIN("The point to measure from."),
    REACH("Shapes farther away are not hit."),
    EVERY_QUERY,
};

static const tac_variant types[] = {
    VARIANT("ray", TAC_QUERY_RAY, ray, "Where a straight line meets shapes."),
    VARIANT("sweep", TAC_QUERY_SWEEP, sweep, "Where shapes that slide along a line, without turning, first touch others."),
    VARIANT("overlap", TAC_QUERY_OVERLAP, overlap, "Which shapes overlap or touch the given ones, and how deeply."),
    VARIANT("closest_point", TAC_QUERY_CLOSEST_POINT, closest_point, "The points of shapes' surfaces that are nearest to a point."),
};

/* clang-format on */

static const tac_schema queries = {"query", "type", sizeof(tac_query), TAC_COUNT_OF(types), types};

const tac_schema *tac_query_schema(void)
{
    return &queries;
}
