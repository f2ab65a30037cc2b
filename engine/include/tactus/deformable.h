/* Ropes, cloth and soft bodies, and the pins that hold them. See docs/deformables.md. */
#pragma once

#include <tactus/medium.h>

/* For spawn_rope, spawn_cloth and spawn_soft_body. docs/commands.md says which fields each reads. */
typedef struct tac_spawn_deformable {
    tac_medium_head head;
    tac_quat rotation;
    tac_vec3 velocity;

    /* Its form is either one of these three, cut up by `spacing`, */
    tac_fixed length;
    tac_fixed size[2];
    tac_vec3 half_extents;
    tac_fixed spacing;

    /* or points, with the triangles or tetrahedra between them. */
    const tac_vec3 *points;
    uint32_t point_count;
    const uint32_t *elements;
    uint32_t element_count;

    const tac_vec3 *skin;
    uint32_t skin_count;
    const uint32_t *skin_triangles;
    uint32_t skin_triangle_count;
    const uint32_t *pinned;
    uint32_t pinned_count;

    tac_fixed mass, radius, friction, damping;
    tac_fixed compliance, bend_compliance, volume_compliance;
    tac_fixed tear;
    uint32_t substeps;
    tac_switch tethers;
    bool self_collision;
} tac_spawn_deformable;

/* Holds a point at a place in the world or on a body. It replaces any pin of the same point or key. */
typedef struct tac_pin {
    tac_ref medium;
    uint32_t point; /* TAC_NO_POINT: the one `nearest_to` a place, or else the one that `key` holds */
    tac_vec3 nearest_to;
    const char *key;
    tac_ref body;      /* that holds it; absent: the world */
    tac_vec3 position; /* in the world, as that body stands now; absent: where the point is */
} tac_pin;

#define TAC_NO_POINT UINT32_MAX

/* With neither a point nor a key, it removes every pin. */
typedef struct tac_unpin {
    tac_ref medium;
    uint32_t point;
    const char *key;
} tac_unpin;
