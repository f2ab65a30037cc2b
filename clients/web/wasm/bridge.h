/* How the module talks to JavaScript; src/engine/module.ts is the other side.
 *
 * A call takes numbers, and at most one run of bytes, which the host has put in the inbox. What it returns
 * beyond a number is MessagePack in the outbox. One that fails returns 0, and the outbox says why. Ids and
 * ticks cross as doubles, which hold them exactly. */
#pragma once

#include <tactus/internal/codec.h>
#include <tactus/internal/wire.h>
#include <tactus/world.h>

#define WEB_EXPORT __attribute__((used, visibility("default")))

#ifdef __wasm__
#define WEB_IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#else
#define WEB_IMPORT(name)
#endif

tac_bytes web_inbox(void);

/* Parses the inbox. The tree, and what is decoded into `web_arena`, last until the host next fills the inbox.
 */
bool web_parse(tac_node *root);
tac_arena *web_arena(void);

/* Empties the outbox and returns it. */
tac_buffer *web_outbox(void);

/* For every call that can fail. */
tac_error *web_error(void);

/* Returns whether the status is TAC_OK, and otherwise puts `web_error` in the outbox. */
bool web_check(tac_status status);

void web_pack_error(tac_buffer *out, const tac_error *error);
void web_pack_checksum(tac_buffer *out, uint64_t checksum);
void web_pack_rotation(tac_buffer *out, tac_quat rotation);

/* 0 for what is no id or tick. */
uint64_t web_whole(double number);

/* For every world, so that the host can time its steps. */
const tac_host *web_host(void);
