#include "token/key_files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <sodium.h>

#include "token/base64url.h"
#include "token/keyring.h"

enum { LARGEST_FILE = 256 * 1024 };

tac_status tac_fail_errno(tac_error *error, int code, const char *action)
{
    char meaning[128] = "unknown error";
    (void)strerror_r(code, meaning, sizeof meaning);
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot %s: %s", action, meaning);
}

tac_status tac_error_in_file(tac_error *error, tac_status status, const char *path)
{
    if (status == TAC_OK || !error)
        return status;
    tac_error cause = *error;
    return tac_fail(error, status, NULL, "%s: %s%s%s", path, cause.field, cause.field[0] ? ": " : "",
                    cause.message);
}

tac_status tac_read_key_file(const char *path, tac_buffer *bytes, tac_error *error)
{
    uint8_t *place = tac_buffer_reserve(bytes, LARGEST_FILE + 1);
    if (!place)
        return tac_out_of_memory(error);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return tac_fail_errno(error, errno, "open");
    size_t size = fread(place, 1, LARGEST_FILE + 1, file);
    int code = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (code != 0)
        return tac_fail_errno(error, code, "read");
    if (size > LARGEST_FILE)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "is larger than %u bytes, so it is no key",
                        (uint32_t)LARGEST_FILE);
    bytes->size += size;
    return TAC_OK;
}

static tac_status add_file(tac_keyring *ring, const char *path, tac_error *error)
{
    tac_buffer file = {0};
    tac_status status = tac_read_key_file(path, &file, error);
    if (status == TAC_OK) {
        status = tac_keyring_add_file(ring, file.bytes, file.size, error);
        sodium_memzero(file.bytes, file.size);
    }
    tac_buffer_free(&file);
    return tac_error_in_file(error, status, path);
}

static bool has_type(const char *path, mode_t type)
{
    struct stat facts;
    return stat(path, &facts) == 0 && (facts.st_mode & S_IFMT) == type;
}

/* Kubernetes keeps a mounted secret's own files under names that start with dots. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static tac_status add_folder(tac_keyring *ring, const char *folder, tac_error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return tac_error_in_file(error, tac_fail_errno(error, errno, "list"), folder);
    tac_status status = TAC_OK;
    for (int i = 0; i < count; i++) {
        char path[2 * PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        if (status == TAC_OK && has_type(path, S_IFREG))
            status = add_file(ring, path, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

tac_status tac_keyring_load(const char *path, tac_keyring **ring, tac_error *error)
{
    *ring = tac_keyring_create();
    if (!*ring)
        return tac_out_of_memory(error);
    tac_status status =
        has_type(path, S_IFDIR) ? add_folder(*ring, path, error) : add_file(*ring, path, error);
    if (status != TAC_OK) {
        tac_keyring_destroy(*ring);
        *ring = NULL;
    }
    return status;
}

tac_status tac_identity_load(const char *path, tac_token_key *key, tac_error *error)
{
    tac_keyring *ring = NULL;
    tac_status status = tac_keyring_load(path, &ring, error);
    if (!ring)
        return status;
    if (ring->count == 1 && ring->keys[0].kind == TAC_KEY_KIND_X25519)
        *key = ring->keys[0];
    else
        status =
            tac_fail(error, TAC_ERROR_INVALID, NULL,
                     "%s: expected one X25519 key; \"tactus token --new-identity FILE\" makes one", path);
    tac_keyring_destroy(ring);
    return status;
}

tac_status tac_server_key_load(const char *path, char text[TAC_SERVER_KEY_TEXT_SIZE], tac_error *error)
{
    tac_token_key key;
    tac_status status = tac_identity_load(path, &key, error);
    if (status == TAC_OK)
        tac_server_key_format(key.public_key, text);
    sodium_memzero(&key, sizeof key);
    return status;
}
