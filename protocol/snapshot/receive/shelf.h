/* The geometry that a snapshot client has been sent. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/internal/wire.h>

typedef struct tac_shelved {
    const char *name;
    tac_shape shape;
    uint64_t tick;   /* it is kept at least until this tick's snapshot */
    uint64_t users;  /* shapes */
    tac_arena arena; /* holds the name and the arrays */
} tac_shelved;

/* Sorted by name. Starts zeroed. */
typedef TAC_LIST(tac_shelved) tac_shelf;

void tac_shelf_free(tac_shelf *shelf);

/* Takes a compact `geometry` message. */
tac_status tac_shelf_add(tac_shelf *shelf, const tac_message *message, tac_error *error);

/* Whether a compact shape names geometry that has not come. */
bool tac_shelf_lacks(const tac_shelf *shelf, const tac_node *shape);

/* Turns the shapes that name geometry into the hulls, meshes or height fields that they are, and counts
 * them as its users. TAC_ERROR_DESYNC, with nothing counted, if one has not been sent. */
tac_status tac_shelf_lend(tac_shelf *shelf, tac_shape *shapes, uint32_t count, tac_error *error);
void tac_shelf_take_back(tac_shelf *shelf, const tac_shape *shapes, uint32_t count);

/* Forgets what has no user once the snapshot of this tick has been applied. */
void tac_shelf_tidy(tac_shelf *shelf, uint64_t tick);
