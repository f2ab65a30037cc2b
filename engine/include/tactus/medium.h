/* A medium is a thing made of many points or cells. docs/media.md says what all types share. */
#pragma once

#include <string.h>

#include <tactus/shape.h>

typedef enum tac_medium_type {
    TAC_MEDIUM_PARTICLES = 1,
    TAC_MEDIUM_ROPE = 2,
    TAC_MEDIUM_CLOTH = 3,
    TAC_MEDIUM_SOFT_BODY = 4,
    TAC_MEDIUM_SMOKE = 5,
    TAC_MEDIUM_LIQUID = 6,
    TAC_MEDIUM_WAVES = 7
} tac_medium_type;

/* What every command that spawns one begins with. */
typedef struct tac_medium_head {
    tac_id id;
    const char *name;
    tac_vec3 position;
    tac_filtering filtering;
} tac_medium_head;

typedef struct tac_despawn_medium {
    tac_ref medium;
} tac_despawn_medium;

/* Adds a velocity, whatever the mass. It falls evenly to nothing at the radius. */
typedef struct tac_push_medium {
    tac_ref medium;
    tac_vec3 position; /* absent, with the radius: all of it alike */
    tac_fixed radius;
    tac_vec3 velocity;
    tac_fixed outward_speed;
} tac_push_medium;

/* What it takes to draw one: points, faces between them, and a grid of values. Each may be empty. */
typedef struct tac_medium_info {
    uint32_t size;
    tac_medium_type type;
    tac_id id;
    const char *name;   /* NULL if it has none */
    tac_vec3 low, high; /* a box that holds it; a grid's first cell is at `low` */
    uint32_t revision;  /* changes when its faces do */

    uint32_t point_count;
    uint64_t points_gone; /* points join at the end of the list and leave from its start: so many have left */
    tac_fixed radius;     /* of a point */

    uint32_t face_count;
    uint32_t corners; /* of a face: 2 for a rope, and 3, counter-clockwise from outside, for a surface */

    uint32_t cells[3]; /* along x, y and z, or all 0; x runs fastest */
    tac_fixed spacing; /* the side of a cell */
} tac_medium_info;

static inline tac_medium_info tac_medium_info_default(void)
{
    tac_medium_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}

/* Such as "soft_body", or NULL for a type that this release does not know. */
TAC_API const char *tac_medium_type_name(tac_medium_type type);

/* Media are listed by rising id. The calls that return bool give false for no such item. */
TAC_API uint32_t tac_world_medium_count(const tac_world *world);
TAC_API bool tac_world_medium_at(const tac_world *world, uint32_t index, tac_medium_info *info);
TAC_API bool tac_world_find_medium(const tac_world *world, tac_ref medium, tac_medium_info *info);

/* Each copies up to `count` items from number `first` on, and returns how many there were. */

/* In the world. A point whose x is TAC_ABSENT has gone ahead of its turn. */
TAC_API uint32_t tac_world_medium_points(const tac_world *world, tac_id medium, uint32_t first,
                                         uint32_t count, tac_vec3 *points);

/* `corners` indices of points for each face. */
TAC_API uint32_t tac_world_medium_faces(const tac_world *world, tac_id medium, uint32_t first, uint32_t count,
                                        uint32_t *indices);

/* Of smoke, its density from 0 to 1. Of waves, the surface's height over `low`, in m. */
TAC_API uint32_t tac_world_medium_cells(const tac_world *world, tac_id medium, uint32_t first, uint32_t count,
                                        tac_fixed *values);
