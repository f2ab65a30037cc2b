/* Signing a token as a game's backend would. */
#pragma once

#include <tactus/internal/token.h>

/* Each text but the room may be NULL. */
typedef struct cli_token_request {
    const tac_keyring *ring;
    const char *key_id, *room, *player, *audience, *server_key;
    const char *grants; /* JSON */
    uint64_t seconds;
} cli_token_request;

/* Appends the token and a NUL. Each has a random "jti". */
tac_status cli_make_token(const cli_token_request *request, tac_buffer *token, tac_error *error);
