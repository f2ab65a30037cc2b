/* From a file that can be read and is not empty, to the text of its scene. */
#pragma once

#include "import/scene_text.h"

tac_status cli_convert_model(const cli_import_options *options, cli_scene_text *text, tac_error *error);
tac_status cli_convert_height_map(const cli_import_options *options, FILE *file, cli_scene_text *text,
                                  tac_error *error);

/* What to add to a body with these bounds. */
static inline point cli_shift_to_origin(cli_origin origin, box bounds)
{
    point centre = box_centre(bounds);
    if (origin == CLI_ORIGIN_BASE)
        centre.y = bounds.low.y;
    return origin == CLI_ORIGIN_KEEP ? (point){0} : times(centre, -1);
}
