/* A line that names the format, and then for each token its ticket and its expiry as eight bytes, big-endian.
 */
#include "token/spent_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "token/key_files.h"

static const char heading[] = "tactus spent tokens 1\n";

enum { HEADING_SIZE = sizeof heading - 1, RECORD_SIZE = TAC_TOKEN_TICKET_SIZE + 8 };

void tac_spent_append_record(tac_buffer *records, const tac_spent_token *token)
{
    uint8_t record[RECORD_SIZE];
    memcpy(record, token->ticket, TAC_TOKEN_TICKET_SIZE);
    for (unsigned i = 0; i < 8; i++)
        record[RECORD_SIZE - 1 - i] = (uint8_t)(token->expires >> 8 * i);
    tac_buffer_append(records, record, sizeof record);
}

void tac_spent_append_records(tac_buffer *records, const tac_spent *spent)
{
    for (size_t i = 0; i < spent->capacity; i++)
        if (spent->slots[i].expires != 0)
            tac_spent_append_record(records, &spent->slots[i]);
}

static tac_status fail(const tac_spent_file *file, const char *action, tac_error *error)
{
    return tac_error_in_file(error, tac_fail_errno(error, errno, action), file->path);
}

static bool write_at(int descriptor, const void *bytes, size_t size, uint64_t offset)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pwrite(descriptor, (const uint8_t *)bytes + done, size - done, (off_t)(offset + done));
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return false;
    }
    return true;
}

tac_status tac_spent_file_extend(tac_spent_file *file, const tac_buffer *records, tac_error *error)
{
    if (records->failed)
        return tac_out_of_memory(error);
    if (!write_at(file->descriptor, records->bytes, records->size,
                  HEADING_SIZE + file->records * RECORD_SIZE) ||
        fsync(file->descriptor) != 0)
        return fail(file, "write", error);
    file->records += records->size / RECORD_SIZE;
    return TAC_OK;
}

tac_status tac_spent_file_replace(tac_spent_file *file, const tac_buffer *records, tac_error *error)
{
    if (records->failed)
        return tac_out_of_memory(error);
    char draft[PATH_MAX + 8];
    (void)snprintf(draft, sizeof draft, "%s.XXXXXX", file->path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return fail(file, "make a file beside it", error);
    if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0 || flock(descriptor, LOCK_EX | LOCK_NB) != 0 ||
        !write_at(descriptor, heading, HEADING_SIZE, 0) ||
        !write_at(descriptor, records->bytes, records->size, HEADING_SIZE) || fsync(descriptor) != 0 ||
        rename(draft, file->path) != 0) {
        tac_status status = fail(file, "write", error);
        close(descriptor);
        (void)unlink(draft);
        return status;
    }
    close(file->descriptor);
    file->descriptor = descriptor;
    file->records = records->size / RECORD_SIZE;
    return TAC_OK;
}

/* A record that a crash cut short is left out. */
static tac_status read_records(const tac_spent_file *file, FILE *stream, tac_spent *spent, uint64_t date,
                               tac_error *error)
{
    uint8_t bytes[RECORD_SIZE];
    size_t size = fread(bytes, 1, HEADING_SIZE, stream);
    if (size > 0 && (size < HEADING_SIZE || memcmp(bytes, heading, size) != 0))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "%s: is not a file of spent tokens, and was left as it is", file->path);
    tac_status status = TAC_OK;
    while (status == TAC_OK && fread(bytes, RECORD_SIZE, 1, stream) == 1) {
        tac_spent_token token = {0};
        memcpy(token.ticket, bytes, sizeof token.ticket);
        for (size_t i = sizeof token.ticket; i < RECORD_SIZE; i++)
            token.expires = token.expires << 8 | bytes[i];
        if (token.expires > date)
            status = tac_spent_add(spent, token, date, UINT64_MAX, error);
    }
    return ferror(stream) ? fail(file, "read", error) : status;
}

static tac_status load(const tac_spent_file *file, tac_spent *spent, uint64_t date, tac_error *error)
{
    struct stat facts;
    if (fstat(file->descriptor, &facts) != 0 || !S_ISREG(facts.st_mode))
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "%s: is not a plain file", file->path);
    if (flock(file->descriptor, LOCK_EX | LOCK_NB) != 0)
        return fail(file, "lock it, as each server needs its own", error);
    FILE *stream = fopen(file->path, "rbe");
    if (!stream)
        return fail(file, "read", error);
    tac_status status = read_records(file, stream, spent, date, error);
    (void)fclose(stream);
    return status;
}

tac_status tac_spent_file_open(tac_spent_file *file, const char *path, tac_spent *spent, uint64_t date,
                               tac_error *error)
{
    *file = (tac_spent_file){.path = strdup(path), .descriptor = -1};
    if (!file->path)
        return tac_out_of_memory(error);
    file->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    tac_status status = file->descriptor < 0 ? fail(file, "open", error) : load(file, spent, date, error);
    if (status != TAC_OK)
        return status;
    tac_buffer records = {0};
    tac_spent_append_records(&records, spent);
    status = tac_spent_file_replace(file, &records, error);
    tac_buffer_free(&records);
    return status;
}

void tac_spent_file_close(tac_spent_file *file)
{
    if (file->path && file->descriptor >= 0)
        close(file->descriptor);
    free(file->path);
    *file = (tac_spent_file){0};
}
