/* A mesh's triangles, and the tree over them. */
#pragma once

#include "base/array.h"
#include "geometry/probe.h"

enum { TAC_MESH_WIDTH = 4, TAC_MESH_DEPTH = 48 };

/* What a node's `second` may hold in place of a triangle: `first` is then a node of boxes, a frame, or a
 * triangle with no partner. */
#define TAC_BRANCH UINT32_MAX
#define TAC_TURNED (UINT32_MAX - 1)
#define TAC_LONE (UINT32_MAX - 2)

/* The axes in which a subtree keeps its boxes, where those of the mesh would fit it badly. */
typedef struct tac_mesh_frame {
    tac_axes axes;
    tac_vec3 centre; /* along them */
    tac_grid grid;
} tac_mesh_frame;

/* Two cache lines. A missing child has a box turned inside out. A frame's subtree starts at the next node. */
typedef union tac_mesh_node {
    struct {
        int32_t side[2][3][TAC_MESH_WIDTH];
        uint32_t first[TAC_MESH_WIDTH], second[TAC_MESH_WIDTH];
    };
    tac_mesh_frame frame;
} tac_mesh_node;

typedef struct tac_mesh_item {
    tac_grid_box box;
    uint32_t triangle;
} tac_mesh_item;

typedef TAC_ARRAY(tac_mesh_node) tac_mesh_nodes;

/* Reorders the items, and sets the kind of the root, which is node 0. False: out of memory. */
bool tac_build_mesh_tree(tac_built *built, tac_mesh_item *items, uint32_t count, tac_mesh_nodes *nodes);

/* Whether the items, whose boxes are on `grid`, have much smaller ones along other axes, and if so which. */
bool tac_find_better_axes(const tac_geometry *mesh, const tac_grid *grid, const tac_mesh_item *items,
                          uint32_t count, tac_axes *axes);

/* Makes a frame with these axes around the items, and gives them their boxes in it. */
tac_mesh_frame tac_frame_items(const tac_geometry *mesh, const tac_axes *axes, tac_mesh_item *items,
                               uint32_t count);

static inline tac_triangle mesh_triangle(const tac_geometry *mesh, uint32_t index)
{
    const tac_geometry_source *source = &mesh->source;
    const uint32_t *corners = source->triangles + 3 * (size_t)index;
    return (tac_triangle){{subtract(source->points[corners[0]], mesh->centre),
                           subtract(source->points[corners[1]], mesh->centre),
                           subtract(source->points[corners[2]], mesh->centre)},
                          index,
                          source->materials ? source->materials[index] : 0};
}

static inline int64_t half_area(const tac_grid_box *box)
{
    int64_t x = box->side[1][0] - box->side[0][0] + 1;
    int64_t y = box->side[1][1] - box->side[0][1] + 1;
    int64_t z = box->side[1][2] - box->side[0][2] + 1;
    return x * y + y * z + z * x;
}
