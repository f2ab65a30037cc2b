/* The message "interest" of docs/snapshots.md. */
#pragma once

#include <tactus/interest.h>
#include <tactus/internal/wire.h>

TAC_API tac_status tac_interest_check(const tac_interest *interest, tac_error *error);

/* Reads and checks an `interest` message. */
TAC_API tac_status tac_interest_read(const tac_message *message, tac_interest *interest, tac_error *error);

/* Appends the frame of a compact one. */
TAC_API void tac_interest_write(tac_buffer *out, const tac_interest *interest);
