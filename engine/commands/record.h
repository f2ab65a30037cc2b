#pragma once

#include <tactus/internal/schema.h>
#include <tactus/query.h>

/* Whether an optional or required field has been left out. */
bool tac_field_is_absent(const tac_field *field, const void *record);

/* Copies a struct of this build into the caller's, whose size it keeps and does not pass. */
void tac_hand_out(void *theirs, const void *ours, size_t our_size);

/* Copies a host of any release, or NULL for the default, into one of this build. */
tac_status tac_read_host(const tac_host *given, tac_host *host, tac_error *error);
