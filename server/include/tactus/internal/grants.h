/* What a client has been allowed to do and to see. docs/tokens.md names each in a token. */
#pragma once

#include <tactus/base.h>
#include <tactus/grants.h>

/* The value of a bound that is not set. */
#define TAC_UNBOUNDED INT64_MAX

/* A box along the world's axes. It holds every point unless `set`. */
typedef struct tac_grant_region {
    bool set;
    tac_vec3 min, max;
} tac_grant_region;

enum { TAC_GRANT_OP_WORDS = 4 };

typedef struct tac_grants {
    uint32_t size;
    uint32_t flags;                          /* TAC_GRANT_ */
    uint64_t denied_ops[TAC_GRANT_OP_WORDS]; /* a bit for each op's number */

    /* On the length of what one command asks for: N, N·m, N·s and m/s. */
    tac_fixed max_force, max_torque, max_impulse, max_speed;

    /* On a body that it spawns: kg, and metres from the body's origin to its farthest point. */
    tac_fixed max_mass, max_reach;
    tac_grant_region spawn_region; /* of the origin */

    /* Each takes the place of the server's limit for a player, unless it is TAC_UNBOUNDED. */
    uint64_t command_rate, command_burst, max_bodies;

    /* It sees what is both within this many metres of a body of its own, and in the region. */
    tac_fixed view_radius;
    tac_grant_region view_region;
} tac_grants;

/* These flags, every op and no bounds. */
static inline tac_grants tac_grants_of(uint32_t flags)
{
    const tac_fixed none = TAC_UNBOUNDED;
    const tac_grant_region anywhere = {false, {0, 0, 0}, {0, 0, 0}};
    tac_grants grants = {sizeof grants, flags,         {0},           none, none,
                         none,          none,          none,          none, anywhere,
                         TAC_UNBOUNDED, TAC_UNBOUNDED, TAC_UNBOUNDED, none, anywhere};
    return grants;
}

/* Ask it of each part of a batch, and not of the batch. */
static inline bool tac_grants_allow_op(const tac_grants *grants, uint32_t op)
{
    return op < 64 * TAC_GRANT_OP_WORDS && !(grants->denied_ops[op / 64] >> op % 64 & 1);
}

/* The grant if it is set, and otherwise the server's limit. */
static inline uint64_t tac_grant_or(uint64_t grant, uint64_t limit)
{
    return grant == TAC_UNBOUNDED ? limit : grant;
}

static inline bool tac_grant_region_holds(const tac_grant_region *region, tac_vec3 point)
{
    return !region->set ||
           (point.x >= region->min.x && point.y >= region->min.y && point.z >= region->min.z &&
            point.x <= region->max.x && point.y <= region->max.y && point.z <= region->max.z);
}

static inline bool tac_grants_limit_view(const tac_grants *grants)
{
    return grants->view_radius != TAC_UNBOUNDED || grants->view_region.set;
}
