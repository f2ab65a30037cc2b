/* A game's rules, as hooks. The server runs them on every tick, and a predicting client may run the same
 * functions on the ticks that it guesses. docs/server.md and docs/netcode.md are the manuals. */
#pragma once

#include <tactus/room.h>
#include <tactus/world.h>

/* The issuer of what hooks submit, and of the despawns that clear up after a player. */
#define TAC_SERVER_ISSUER UINT32_C(1)

/* Takes a hook's commands. It is valid only during the call that it is passed to. */
typedef struct tac_rules tac_rules;

/* Each may be NULL. They run on the room's worker thread, one at a time, and the tick waits for them.
 * A client calls only the first two, and may call them many times for one tick. */
typedef struct tac_hooks {
    uint32_t size;
    void *context;

    /* After the scene's commands and before the clients'. */
    void (*before_step)(void *context, const tac_world *world, tac_rules *rules);

    /* With the step's events. What it submits runs in the next tick. */
    void (*after_step)(void *context, const tac_world *world, tac_rules *rules);

    /* Before a client's first command, and after its last. `name` may be NULL. */
    void (*joined)(void *context, uint32_t issuer, tac_role role, const char *name, tac_rules *rules);
    void (*left)(void *context, uint32_t issuer, tac_rules *rules);

    /* The world has refused a command that a hook submitted. Read its lists with tac_item_at. */
    void (*refused)(void *context, const tac_command *command, const tac_error *error);

    /* A client has sent a game message to the backends, or to all. */
    void (*message)(void *context, uint32_t issuer, tac_bytes payload, tac_rules *rules);
} tac_hooks;

static inline tac_hooks tac_hooks_default(void)
{
    tac_hooks hooks = {sizeof hooks, NULL, NULL, NULL, NULL, NULL, NULL, NULL};
    return hooks;
}

/* Checks and copies a command, which runs once the hook has returned. It may touch any body, and is
 * recorded and sent to lockstep clients like any other. `spawned`, if not NULL, gets the id of its first
 * spawn, or TAC_NO_ID. Geometry is built within the tick, unless tac_shape_build has built it before. */
TAC_API tac_status tac_rules_submit(tac_rules *rules, const tac_command *command, tac_id *spawned,
                                    tac_error *error);

/* Sends a game message, as tac_session_say. On a predicted tick this and the next do nothing. */
TAC_API tac_status tac_rules_say(tac_rules *rules, uint32_t to, tac_bytes payload, tac_error *error);

/* Lends a body to a player, or with `to` 0 to every player. TAC_ACCESS_NONE takes it back. */
TAC_API tac_status tac_rules_lend(tac_rules *rules, tac_id body, uint32_t to, tac_access access,
                                  tac_error *error);
