/* The inside of a world, for debug drawing. Nothing here is for a game's rules: the order may differ between
 * equal worlds. */
#pragma once

#include <tactus/world.h>

/* A point at which two shapes touch, or are about to. */
typedef struct tac_contact_info {
    tac_id body_a, body_b;
    tac_vec3 point, normal; /* in the world; the normal runs from A to B */
    tac_fixed gap;          /* when the point was found; below 0 is overlap */
} tac_contact_info;

/* In its host's frame. Its z points out of the space. */
typedef struct tac_portal_info {
    tac_id host;
    tac_vec3 position;
    tac_quat rotation;
    tac_fixed half_size[2];
} tac_portal_info;

/* Each call may be NULL. What it is given lasts only until it returns. */
typedef struct tac_inspector {
    uint32_t size;
    void *context;
    void (*contact)(void *context, const tac_contact_info *contact);
    /* Of each shape but planes, as swept through the coming tick. */
    void (*bounds)(void *context, tac_id body, tac_vec3 low, tac_vec3 high);
    void (*portal)(void *context, const tac_portal_info *portal);
    /* As the set_field command that would make it. */
    void (*field)(void *context, const tac_command *field);
} tac_inspector;

static inline tac_inspector tac_inspector_default(void)
{
    tac_inspector inspector = {sizeof inspector, NULL, NULL, NULL, NULL, NULL};
    return inspector;
}

TAC_API void tac_world_inspect(const tac_world *world, const tac_inspector *inspector);
