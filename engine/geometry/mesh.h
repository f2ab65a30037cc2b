/* A mesh's triangles, and the tree over them. */
#pragma once

#include "base/array.h"
#include "geometry/probe.h"

enum { TAC_MESH_WIDTH = 4, TAC_MESH_DEPTH = 48 };

/* In a node's `second`: `first` is a node, or is a triangle with no partner. */
#define TAC_BRANCH UINT32_MAX
#define TAC_LONE (UINT32_MAX - 1)

/* Two cache lines. A child is a node, or one or two triangles; a missing one has a box turned inside out. */
typedef struct tac_mesh_node {
    int32_t side[2][3][TAC_MESH_WIDTH];
    uint32_t first[TAC_MESH_WIDTH], second[TAC_MESH_WIDTH];
} tac_mesh_node;

typedef struct tac_mesh_item {
    tac_grid_box box;
    uint32_t triangle;
} tac_mesh_item;

typedef TAC_ARRAY(tac_mesh_node) tac_mesh_nodes;

/* Reorders the items. The root is node 0. False: out of memory. */
bool tac_build_mesh_tree(const tac_host *host, tac_mesh_item *items, uint32_t count, tac_mesh_nodes *nodes);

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
