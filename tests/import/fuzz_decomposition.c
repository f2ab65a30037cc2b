/* Any triangles on a coarse lattice, where they often touch, cross and lie in one plane. */
#include "fuzz/fuzz.h"

#include "import/convex/decompose.h"
#include "import/memory.h"

enum { MOST_TRIANGLES = 24 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    cli_mesh mesh = {0};
    for (uint32_t i = 0; i + 1 < size && i < 3 * MOST_TRIANGLES; i++) {
        uint8_t place = bytes[i + 1];
        APPEND(mesh.vertices, ((point){place & 3, (place >> 2 & 3) + (place >> 6) * 1e-5, place >> 4 & 3}));
        if (i % 3 == 2)
            APPEND(mesh.triangles, ((cli_triangle){{i - 2, i - 1, i}}));
    }
    cli_mesh_clean(&mesh, 0);
    if (mesh.triangles.count > 0) {
        double longest = longest_side(box_around(mesh.vertices.items, mesh.vertices.count));
        cli_decomposing settings = {1U + (bytes[0] & 3), 4U + (bytes[0] >> 3), longest / 20, longest / 1000,
                                    .hollow = bytes[0] & 4};
        cli_decomposition result = cli_decompose(&mesh, &settings);
        REQUIRE(result.hulls.count >= 1 && result.hulls.count <= settings.most_hulls);
        for (size_t i = 0; i < result.hulls.count; i++) {
            const cli_hull *hull = &result.hulls.items[i];
            REQUIRE(hull->volume > 0 && hull->mesh.vertices.count <= settings.most_points);
        }
        cli_decomposition_free(&result);
    }
    cli_mesh_free(&mesh);
    return 0;
}
