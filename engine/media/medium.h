/* What all types of medium share. A medium is its row, a row of its type's own kind, and some flat arrays of
 * 32-bit numbers. These are saved, hashed, copied and compared with no code of the type's own. */
#pragma once

#include "commands/limits.h"
#include "state/rows.h"

typedef struct tac_medium_state {
    tac_id id;
    tac_vec3 origin;    /* that its arrays measure from; its type may move it */
    tac_vec3 low, high; /* in the world; its type keeps them about it */
    uint32_t type, revision;
    uint32_t points, cells; /* that it has room for, which count against the world's limits */
    tac_responses responses;
    tac_text name;
} tac_medium_state;

/* A medium that is being worked on. What is changed here joins the world in tac_commit_medium. */
typedef struct tac_medium {
    tac_medium_state state;
    const struct tac_medium_rules *rules;
    tac_buffer *arrays; /* by number */
} tac_medium;

typedef enum tac_array_role {
    TAC_MOVING, /* state that any step or push may change */
    TAC_STILL,  /* state that changes seldom */
    TAC_DERIVED /* an exact function of the still arrays and the medium's rows; copied, but not saved or
                   hashed */
} tac_array_role;

typedef struct tac_array_spec {
    const char *name;
    tac_array_role role;
    int32_t min, max; /* of each number. A step must keep to them, or its world would not load. */
} tac_array_spec;

#define TAC_ANY_NUMBER INT32_MIN, INT32_MAX

typedef struct tac_medium_rules {
    tac_kind_number kind;         /* of its own row, which is `of_medium` */
    const tac_array_spec *arrays; /* their places here are stored, and never reused */
    uint32_t array_count;

    /* For a medium that has been loaded, and may come from anyone. Its own row is there, and all numbers are
     * in range. Checks lengths, indices, `points` and `cells`, and fills the derived arrays. */
    tac_status (*complete)(tac_world *world, tac_medium *medium, tac_error *error);

    /* Lays its working memory out on a carver that only measures. */
    void (*measure)(const tac_world *world, const tac_medium *medium, tac_carver *carver);

    /* Takes it through the tick that the bodies have just taken. It cannot fail, and so cannot lengthen an
     * array past its capacity. Returns whether it changed a still or derived array. */
    bool (*step)(tac_world *world, tac_medium *medium, tac_carver scratch);

    /* See tac_push_felt_at. It has no scratch. */
    void (*push)(tac_world *world, tac_medium *medium, const tac_push_medium *push);

    /* Before it is despawned. May be NULL. */
    void (*leave)(tac_world *world, const tac_medium *medium);

    /* Fills in what follows `revision`. */
    void (*describe)(const tac_world *world, const tac_medium *medium, tac_medium_info *info);

    /* As tactus/medium.h has them, for a run that exists. NULL if it has none. */
    void (*read_points)(const tac_world *world, const tac_medium *medium, tac_run run, tac_vec3 *points);
    void (*read_faces)(const tac_world *world, const tac_medium *medium, tac_run run, uint32_t *indices);
    void (*read_cells)(const tac_world *world, const tac_medium *medium, tac_run run, tac_fixed *values);
} tac_medium_rules;

extern const tac_kind tac_medium_kind;

/* NULL for a type that there is not. */
const tac_medium_rules *tac_rules_of_medium(uint32_t type);

static inline uint32_t medium_count(const tac_world *world)
{
    return row_count(world, TAC_KIND_MEDIUM);
}

/* Good until a medium is spawned or despawned. */
tac_medium tac_medium_at(const tac_world *world, uint32_t index);
tac_medium tac_living_medium(const tac_world *world, tac_id id);

/* TAC_NO_ID if there is none. */
tac_id tac_resolve_medium(const tac_world *world, tac_ref ref);

/* Its row of its type's kind. tac_put_row changes it. */
static inline const void *own_row_of(const tac_world *world, const tac_medium *medium)
{
    return tac_row_of(world, medium->rules->kind, medium->state.id);
}

/* Sets an array's length, and makes room for `capacity` numbers if that is more. New numbers are 0. */
bool tac_size_array(const tac_world *world, tac_medium *medium, uint32_t number, uint64_t count,
                    uint64_t capacity);

/* Hashes its moving arrays, and if `whole` the others too, and writes its row back. */
void tac_commit_medium(tac_world *world, const tac_medium *changed, bool whole);

/* The velocity that a push adds at a point of the world. Under 2 * TAC_MAX_SPEED on each axis. */
tac_vec3 tac_push_felt_at(const tac_push_medium *push, tac_vec3 point);
