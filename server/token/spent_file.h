/* Spent tokens on disk, so that a restart lets none of them in again. Every call may wait for the disk. */
#pragma once

#include "token/spent.h"

/* Starts zeroed. */
typedef struct tac_spent_file {
    char *path; /* NULL unless it is open */
    int descriptor;
    uint64_t records;
} tac_spent_file;

/* Makes it if it is missing, locks it, and adds the tokens that are unexpired at `date`. It must be closed
 * even after a failure. */
tac_status tac_spent_file_open(tac_spent_file *file, const char *path, tac_spent *spent, uint64_t date,
                               tac_error *error);
void tac_spent_file_close(tac_spent_file *file);

void tac_spent_append_record(tac_buffer *records, const tac_spent_token *token);
void tac_spent_append_records(tac_buffer *records, const tac_spent *spent);

tac_status tac_spent_file_extend(tac_spent_file *file, const tac_buffer *records, tac_error *error);

/* In one step, so that a crash leaves the old records or the new. */
tac_status tac_spent_file_replace(tac_spent_file *file, const tac_buffer *records, tac_error *error);
