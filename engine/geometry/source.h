/* The lists of a source, whatever its type. */
#pragma once

#include "geometry/geometry.h"

/* In bytes. A list that the source lacks, or that its type does not use, has none. */
typedef struct tac_source_sizes {
    size_t points, heights, triangles, materials;
} tac_source_sizes;

/* The source with the fields that its type does not use set to zero. */
tac_geometry_source tac_trim_source(const tac_geometry_source *source);

/* `source` is trimmed. */
tac_source_sizes tac_size_source(const tac_geometry_source *source);
