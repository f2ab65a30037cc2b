/* Local spaces: frames that go with a host body. docs/spaces.md explains them. */
#pragma once

#include <tactus/defaults.h>

/* A rectangle in the host's frame, through which dynamic bodies come and go. */
typedef struct tac_portal {
    uint32_t size;
    tac_vec3 position;
    tac_vec3 facing;        /* out of the space */
    tac_fixed half_size[2]; /* across, and along the host's y, or its z if the portal faces along y */
} tac_portal;

static inline tac_portal tac_portal_default(void)
{
    tac_portal portal;
    tac_schema_init(tac_portal_schema(), 0, &portal, sizeof portal);
    return portal;
}

/* Gives the command's body a space, or replaces the gravity and the portals of the one that it has. */
typedef struct tac_set_space {
    tac_vec3 gravity; /* in the host's frame; absent: the world's, as if the host stood unturned */
    const tac_portal *portals;
    uint32_t portal_count;
} tac_set_space;
