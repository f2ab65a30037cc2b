/* The importer's command line. */
#pragma once

#include "import/height_map.h"
#include "terminal/flags.h"

/* Each first choice is "auto". */
typedef enum cli_form {
    CLI_AS_AUTO,
    CLI_AS_MESH,
    CLI_AS_HULL,
    CLI_AS_DECOMPOSITION,
    CLI_AS_HEIGHT_FIELD,
    CLI_AS_SOFT_BODY
} cli_form;
typedef enum cli_body_type { CLI_TYPE_AUTO, CLI_STATIC, CLI_KINEMATIC, CLI_DYNAMIC } cli_body_type;

typedef enum cli_origin { CLI_ORIGIN_KEEP, CLI_ORIGIN_CENTRE, CLI_ORIGIN_BASE } cli_origin;
typedef enum cli_source { CLI_MODEL, CLI_PNG, CLI_PGM, CLI_RAW } cli_source;

/* No sample has this value. */
enum { CLI_NO_HOLE = UINT16_MAX + 1 };

/* As the flags have them, but with `form` and `type` never "auto". */
typedef struct cli_import_options {
    const char *path, *output, *name;
    cli_source source;
    uint32_t form, type, origin;
    bool ground;
    double mass; /* 0: from the density */

    double unit; /* in metres; 0: the file's */
    double scale;
    uint32_t up; /* 0: the file's; then x, y, z, -x, -y and -z */
    double weld; /* below 0: from the model's size */
    bool query_mesh;

    uint64_t most_hulls, most_points;
    double concavity; /* 0: from the model's size */
    bool hollow;

    uint64_t tetrahedra;
    double edge; /* 0: from the count */

    double spacing[2], height_range[2];
    uint32_t hole;
    cli_raw_layout raw;
} cli_import_options;

/* Returns false, with the exit status, once it has printed help or an error. */
bool cli_parse_import(int count, char **words, cli_import_options *options, cli_exit *status);

const char *cli_body_type_name(cli_body_type type);
