/* The settings of a world. */
#pragma once

#include <tactus/defaults.h>
#include <tactus/error.h>

/* How a body with no contact and no joint moves through a substep. */
typedef enum tac_integrator {
    TAC_SAME_INTEGRATOR = 0,
    TAC_SYMPLECTIC = 1, /* at its new velocity */
    TAC_EXPLICIT = 2,   /* at its old one */
    TAC_AVERAGED = 3    /* at their mean */
} tac_integrator;

/* The plane that all dynamic bodies keep to. */
typedef enum tac_plane { TAC_SAME_PLANE = 0, TAC_NO_PLANE = 1, TAC_SIDE_ON = 2, TAC_TOP_DOWN = 3 } tac_plane;

/* Part of the state: saved and hashed. docs/commands.md gives each field's range and default. */
typedef struct tac_settings {
    uint32_t size;
    uint32_t tick_rate;
    uint32_t substeps; /* 0: four, or as many as give 120 a second */
    bool sleep;
    tac_vec3 gravity;
    tac_fixed sleep_speed;
    tac_fixed bounce_speed;
    tac_fixed max_speed;
    tac_fixed max_position;
    uint32_t max_bodies;
    uint32_t max_shapes_per_body;
    uint32_t max_crowding;
    uint32_t max_contacts;
    uint32_t max_forces_per_body;
    uint32_t max_keys_per_owner;
    uint32_t max_hull_points;
    uint32_t max_mesh_triangles;
    uint32_t max_heights;
    uint32_t max_named_geometries;
    uint32_t max_enters_per_tick;
    tac_fixed hit_speed;
    tac_integrator integrator;
    tac_plane plane;
    uint32_t max_joints, max_fields;
    tac_fixed hard_mass_ratio, hard_speed, mass_decay;
    uint32_t max_hard_contacts, hard_iterations;
    uint32_t max_media, max_points, max_cells;
} tac_settings;

/* The settings that can change while a world runs. Each is left alone if absent. */
typedef struct tac_set_world {
    tac_vec3 gravity;
    tac_fixed sleep_speed, bounce_speed, hit_speed, max_speed;
    tac_fixed hard_mass_ratio, hard_speed, mass_decay;
    uint32_t substeps, max_hard_contacts, hard_iterations;
    tac_switch sleep;
    tac_integrator integrator;
    tac_plane plane;
} tac_set_world;

static inline tac_settings tac_settings_default(void)
{
    tac_settings settings;
    tac_schema_init(tac_settings_schema(), 0, &settings, sizeof settings);
    return settings;
}

TAC_API tac_status tac_settings_check(const tac_settings *settings, tac_error *error);
